"""Tell the nodes that are gone from those that this graph could not see."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import duckdb

from codekb.errors import InputError
from codekb.folder import GraphFolder
from codekb.quoting import literal
from codekb_extract.engine.policy import NEEDS_EXTRA
from codekb_extract.files import git
from codekb_extract.files.fileset import NOT_CHECKED_OUT, NOT_IN_SPARSE_CHECKOUT
from codekb_extract.subjects.web.store import store_path

UNSEEN = (
    NEEDS_EXTRA,
    NOT_CHECKED_OUT,
    NOT_IN_SPARSE_CHECKOUT,
    "cannot be read",
    "nested repository was skipped",
    "a link stands where git expects a folder",
    "the parser crashed or ran past",
)
"""How the problems start that leave out what another checkout or machine would have read."""
NOT_CLONED = "lies in an ignored clone that is not there; clone it"
NOT_ADDED = "this graph's folder has none; add them with codekb add"
ADDED_TYPES = ("Domain", "Page", "Paper")
MOST_NAMED = 5

Node = tuple[str, str | None]
"""Its type and its path."""


def refuse_gaps(
    graph: duckdb.DuckDBPyConnection, folder: GraphFolder, repo: str, gone: Sequence[Node]
) -> None:
    """Raise where publishing would delete nodes only because the graph is incomplete."""
    problems = graph.sql(f"select path, reason from kb_problems where repo = {literal(repo)}")
    gaps = {path: reason for path, reason in problems.fetchall() if reason.startswith(UNSEEN)}
    modules = [path for kind, path in gone if kind == "OdooModule" and path]
    roots = graph.sql(f"select workspace_path from kb_repositories where repo = {literal(repo)}")
    for (root,) in roots.fetchall():
        gaps |= dict.fromkeys(_in_absent_clones(Path(root), modules), NOT_CLONED)
    lost = Counter(
        f"{gap}: {gaps[gap]}" for _, path in gone if path and (gap := _gap_over(path, gaps))
    )
    if not store_path(folder.path).exists():
        added = (kind for kind, path in gone if kind in ADDED_TYPES and not path)
        lost.update(f"added pages and papers: {NOT_ADDED}" for _ in added)
    if lost:
        named = [f"  {gap}" for gap, _ in lost.most_common(MOST_NAMED)]
        named += [f"  and {len(lost) - MOST_NAMED:,} more"] * (len(lost) > MOST_NAMED)
        raise InputError(
            f"nothing was published: the graph is incomplete, and {lost.total():,} nodes would be "
            "deleted with all that refers to them. Complete it and build again, or pass "
            "--accept-loss to delete them.\n" + "\n".join(named)
        )


def _gap_over(path: str, gaps: dict[str, str]) -> str | None:
    while path and path not in gaps:
        path = path.rpartition("/")[0]
    return path or None


def _in_absent_clones(root: Path, modules: Sequence[str]) -> list[str]:
    """Odoo modules are indexed in ignored clones too, and nothing records that one is missing."""
    absent = [
        module
        for module in modules
        if not os.path.exists(root / module)
        and not any(os.path.exists(root / above / ".git") for above in Path(module).parents[:-1])
    ]
    # With a slash, git takes a path that does not exist for a folder.
    paths = os.fsencode("".join(f"{module}/\0" for module in absent))
    with suppress(git.GitError):  # It fails where it ignores none of them.
        ignored = git.git(root, "check-ignore", "--no-index", "--stdin", "-z", stdin=paths)
        return os.fsdecode(ignored).split("/\0")[:-1]
    return []
