"""The raw tables of history. A `position` numbers a repository's commits, ancestors first."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from codekb_extract.api.facts import Long, table


@table("commits", cached=False)
class Commit(NamedTuple):
    """A commit whose files are indexed. The last row, with no id, is the working tree."""

    repo: str
    position: int
    commit_id: str | None
    short_id: str | None
    committed_at: datetime | None
    parents: Sequence[int]
    """The nearest indexed commits among its ancestors."""
    replaces: Sequence[int]
    """The same, with the heads of side branches left out."""
    is_cut_short: bool
    """Whether a shallow clone lacks some of its ancestors."""


@table("versions", cached=False)
class Version(NamedTuple):
    """A name for an indexed commit."""

    repo: str
    position: int
    name: str
    kind: str
    """`tag`, `default_branch`, `branch` or `commit`."""
    released_at: datetime
    branch_point: str | None = None
    """The last commit that a branch shares with the default branch."""
    branched_from: int | None = None
    """The last indexed commit up to there."""


@table("tree_updates", cached=False)
class TreeUpdate(NamedTuple):
    """What a path holds from this position on. A null blob is a deletion."""

    repo: str
    position: int
    path: str
    blob_id: str | None
    blob_key: Long | None
    language: str | None


@table("file_changes", cached=False)
class FileChange(NamedTuple):
    """A file that differs between a commit and one of its parents."""

    repo: str
    parent: int
    position: int
    old_path: str | None
    path: str | None


@table("history_problems", cached=False)
class HistoryProblem(NamedTuple):
    repo: str
    path: str
    reason: str
