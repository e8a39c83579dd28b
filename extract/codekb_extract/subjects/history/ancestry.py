"""Which commits a history covers, what they are called, and how they descend from each other."""

from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from codekb_extract.api.errors import InputError
from codekb_extract.files import git
from codekb_extract.files.plan import Repository
from codekb_extract.subjects.history.tables import Commit, Version
from codekb_extract.subjects.packages.remotes import default_branch

LAST_SECOND = 253_402_300_799
"""Of the year 9999. Git accepts later dates, and Python does not."""


class Ref(NamedTuple):
    name: str
    kind: str
    commit_id: str
    created: int


class Logged(NamedTuple):
    short_id: str
    committed: int
    parents: list[str]


class Selection(NamedTuple):
    """All that a repository's history depends on."""

    head: str | None
    refs: list[Ref]
    revisions: list[str] | None
    """The setting's range as commit ids, or None for tags."""
    shallow_ends: list[str]


def select(repository: Repository, setting: str) -> Selection:
    root = repository.root
    shallow = root / (git.ask(root, "rev-parse", "--git-path", "shallow") or "")
    return Selection(
        head=git.ask(root, "rev-parse", "--verify", "-q", "HEAD^{commit}"),
        refs=list(_refs(root, default_branch(repository))),
        revisions=None if setting.lower() == "tags" else _revisions(repository, setting),
        shallow_ends=sorted(shallow.read_text().split()) if shallow.is_file() else [],
    )


def read_ancestry(
    repository: Repository, selection: Selection
) -> tuple[list[Commit], list[Version]]:
    """The indexed commits, ancestors first and then the working tree, and their names."""
    repo, root = repository.name, repository.root
    if selection.revisions is None:
        chosen = {ref.commit_id for ref in selection.refs}
        released = {ref.commit_id for ref in selection.refs if ref.kind != "branch"}
    else:
        # The boundary is the state that the range's first changes were made to.
        listed = git.git(root, "rev-list", "--boundary", *selection.revisions, "--").decode()
        chosen = {line.lstrip("-") for line in listed.split()}
        released = chosen.copy()
    chosen.update(filter(None, [selection.head]))
    log = _log(root, chosen)
    positions = {commit: i for i, commit in enumerate(c for c in log if c in chosen)}
    parents = _nearest(log, positions, chosen)
    replaces = parents if released == chosen else _nearest(log, positions, released)
    cut_short = _descendants(log, selection.shallow_ends)

    commits = [
        Commit(
            repo=repo,
            position=position,
            commit_id=commit,
            short_id=log[commit].short_id,
            committed_at=_time(log[commit].committed),
            parents=parents[commit],
            replaces=replaces[commit],
            is_cut_short=commit in cut_short,
        )
        for commit, position in positions.items()
    ]
    if commits:
        head = [commits[positions[selection.head]]] if selection.head else []
        is_cut = any(commit.is_cut_short for commit in head)
        commits.append(
            Commit(repo, len(commits), None, None, None, [c.position for c in head], [], is_cut)
        )

    refs = [ref for ref in selection.refs if ref.commit_id in positions]
    trunk = next((ref for ref in selection.refs if ref.kind == "default_branch"), None)
    versions = []
    for ref in refs:
        version = Version(repo, positions[ref.commit_id], ref.name, ref.kind, _time(ref.created))
        if trunk and ref.kind == "branch":
            point = git.ask(root, "merge-base", ref.commit_id, trunk.commit_id)
            before = [positions[point]] if point in released else replaces.get(point or "", [])
            version = version._replace(branch_point=point, branched_from=max(before, default=None))
        versions.append(version)
    named = {ref.commit_id for ref in refs if ref.kind != "branch" or ref.commit_id not in released}
    for commit in sorted(chosen - named):
        short_id, committed, _ = log[commit]
        versions.append(Version(repo, positions[commit], short_id, "commit", _time(committed)))
    return commits, versions


def _refs(root: Path, trunk: str | None) -> Iterator[Ref]:
    """Tags and local branches, and the default branch even where only the remote has it."""
    remote_trunk = f"refs/remotes/origin/{trunk}"
    listing = ("for-each-ref", "--format=%(objectname) %(creatordate:unix) %(refname)")
    output = git.git(root, *listing, "refs/tags", "refs/heads", remote_trunk)
    rows = [line.split(" ", 2) for line in output.decode(errors="replace").split("\n")[:-1]]
    request = "".join(f"{object_id}^{{commit}}\n" for object_id, _, _ in rows).encode()
    peeled = git.git(root, "cat-file", "--batch-check", stdin=request).decode().splitlines()
    names = {name for _, _, name in rows}
    for (_, created, full_name), answer in zip(rows, peeled, strict=True):
        _, space, name = full_name.split("/", 2)
        if space == "tags":
            kind = "tag"
        elif space == "heads":
            kind = "default_branch" if name == trunk else "branch"
        elif full_name == remote_trunk and f"refs/heads/{trunk}" not in names:
            kind = "default_branch"
        else:
            continue
        if space != "tags" and f"refs/tags/{name}" in names:
            name = f"{space}/{name}"
        # A tag may name a tree or a blob, which has no place in a history.
        if " commit " in answer:
            yield Ref(name, kind, answer.split()[0], int(created or 0))


def _revisions(repository: Repository, setting: str) -> list[str]:
    # The setting may come with the repository, so it must not be able to pass git an option.
    words = setting.split()
    is_safe = not any(word.startswith("-") for word in words)
    parsed = git.ask(repository.root, "rev-parse", *words, "--") if is_safe else None
    if not parsed or parsed == "--":
        raise InputError(
            f'history must be "tags", "none" or a revision range such as v1.0..main; '
            f"{setting!r} names no commits in {repository.name}"
        )
    return parsed.split()[:-1]


def _log(root: Path, tips: Collection[str]) -> dict[str, Logged]:
    """Every commit that `tips` reach, after its parents, with each line of work kept together."""
    walk = ("rev-list", "--topo-order", "--reverse", "--format=%H %h %ct %P", "--stdin")
    output = git.git(root, *walk, stdin="\n".join(sorted(tips)).encode()) if tips else b""
    rows = (line.split(" ") for line in output.decode().splitlines()[1::2])
    return {row[0]: Logged(row[1], int(row[2] or 0), list(filter(None, row[3:]))) for row in rows}


def _nearest(
    log: dict[str, Logged], positions: dict[str, int], among: set[str]
) -> dict[str, list[int]]:
    """For each commit, the positions of its ancestors in `among` that have no later one."""
    ancestors: dict[int, int] = {}  # By position, as a set of bits.
    nearest: dict[str, list[int]] = {}
    for commit, logged in log.items():
        found = {
            position
            for parent in logged.parents
            for position in ([positions[parent]] if parent in among else nearest[parent])
        }
        behind = 0
        for position in found:
            behind |= ancestors[position]
        nearest[commit] = sorted(position for position in found if not behind >> position & 1)
        if commit in among:
            ancestors[positions[commit]] = behind | sum(1 << position for position in found)
    return nearest


def _descendants(log: dict[str, Logged], commits: list[str]) -> set[str]:
    found = set(commits)
    for commit, logged in log.items():
        if not found.isdisjoint(logged.parents):
            found.add(commit)
    return found


def _time(seconds: int) -> datetime:
    return datetime.fromtimestamp(min(seconds, LAST_SECOND), UTC).replace(tzinfo=None)
