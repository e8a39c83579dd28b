"""What changed since a commit, by symbol, with a rename or a move as one row."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from codekb.errors import InputError
from codekb.query.base import Queries
from codekb.query.blind_spots import some
from codekb.quoting import literal
from codekb_extract.api.masking import mask_text
from codekb_extract.api.symbols import text_hash
from codekb_extract.files import git
from codekb_extract.files.plan import Repository
from codekb_extract.subjects.history.objects import staged_renames
from codekb_extract.subjects.history.working_tree import Changes

DEFAULT_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")


def checked_ref(repositories: Sequence[Repository], given: str | None) -> str:
    """What to compare with. A wrong one is reported before anything is built."""
    roots = [repository.root for repository in repositories if repository.in_git]
    if not roots:
        raise InputError("a review compares with a commit, and no source of this graph is in git")
    for ref in (*DEFAULT_BRANCHES, "HEAD") if given is None else (given,):
        if any(git.fork_point(root, ref) for root in roots):
            return ref
    advice = "name a branch, a tag or a commit that git has fetched"
    if any(map(git.is_shallow, roots)):
        advice = f"the clone is shallow, so {git.DEEPEN}"
    raise InputError(f"git knows no commit {ref!r}; {advice}")


def earlier_contents(by_repo: Mapping[str, Changes]) -> dict[tuple[str, str], bytes | None]:
    """What each changed file held. Without all of it, a new fault could pass for an old one."""
    if lacking := [path for changes in by_repo.values() for path in changes.unfetched]:
        raise InputError(
            f"git lacks the earlier content of {some(lacking)}; run git fetch --unshallow in a "
            "submodule, or git fetch --refetch --no-filter in a partial clone"
        )
    return {
        (repo, path): content
        for repo, changes in by_repo.items()
        for path, content in changes.earlier.items()
    }


def paired(
    graph: Queries, by_repo: Mapping[str, Changes], roots: Mapping[str, Path]
) -> list[dict[str, Any]]:
    sides = [side for repo in by_repo for side in _sides(repo, roots[repo], by_repo[repo])]
    return graph.sql(f"from paired_changes({literal(json.dumps(sides))})").dicts()


def _sides(repo: str, root: Path, changes: Changes) -> Iterator[dict[str, Any]]:
    new_paths = {moved.old_path: moved.path for moved in staged_renames(root, changes.commit)}
    for is_old, parts in ((True, changes.old_parts), (False, changes.new_parts)):
        for part in parts:
            side = part._asdict()
            text, own_text = side.pop("text"), side.pop("own_text")
            yield side | {
                "repo": repo,
                "is_old": is_old,
                "file_pair": new_paths.get(part.path, part.path) if is_old else part.path,
                "signature": part.signature and mask_text(part.signature),
                "hash": text_hash(text),
                "own_hash": text_hash(own_text),
                "content": text.decode(errors="replace") if part.type == "Symbol" else None,
            }
