"""Add each repository's history to a build, reading only what differs from commit to commit."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING

from codekb_extract.engine.policy import language_of, readers_among, reading_with, size_limit
from codekb_extract.files.plan import Plan, Repository
from codekb_extract.subjects.history import objects
from codekb_extract.subjects.history.ancestry import read_ancestry, select
from codekb_extract.subjects.history.objects import Difference
from codekb_extract.subjects.history.tables import Commit, FileChange, HistoryProblem, TreeUpdate

if TYPE_CHECKING:
    from codekb_extract.engine.run import Run

Update = tuple[int, str, str | None]
"""A position, a path, and the id of the blob that it holds from then on."""


def state(plan: Plan) -> str:
    return ascii(
        [
            (select(repository, setting), objects.staged_renames(repository.root))
            for repository, setting in _with_history(plan)
            if repository.in_git
        ]
    )


def collect(run: "Run") -> None:
    for repository, setting in _with_history(run.plan):
        if repository.in_git:
            _collect_one(run, repository, setting)
        else:
            _report(run, repository, "has no history: it is not in git")


def _with_history(plan: Plan) -> Iterator[tuple[Repository, str]]:
    for repository in plan.repositories:
        setting = (repository.settings.history or "none").strip()
        if setting.lower() != "none":
            yield repository, setting


def _report(run: "Run", repository: Repository, what: str) -> None:
    run.add(HistoryProblem(repository.name, ".", f"{repository.name} {what}"))


def _collect_one(run: "Run", repository: Repository, setting: str) -> None:
    repo = repository.name
    commits, versions = read_ancestry(repository, select(repository, setting))
    if not commits:
        _report(run, repository, "has no history: it has no commits yet")
        return
    for row in (*commits, *versions):
        run.add(row)
    if any(commit.is_cut_short for commit in commits):
        _report(run, repository, "is shallow, so its history is cut short; git fetch --unshallow")

    ids = [commit.commit_id for commit in commits if commit.commit_id]
    differences = _differences(repository, commits, ids)
    is_wanted = cache(objects.wanted_paths(repository.settings))
    for commit in commits:
        for parent in commit.parents:
            for old_path, path, _ in differences[parent, commit.position]:
                old, new = (p if p and is_wanted(p) else None for p in (old_path, path))
                if old or new:
                    run.add(FileChange(repo, parent, commit.position, old, new))

    updates: list[Update] = [
        (0, *file) for file in objects.list_tree(repository.root, ids[0]).items()
    ]
    for before, position in pairwise(range(len(ids))):
        for old_path, path, blob_id in differences[before, position]:
            updates += [(position, old_path, None)] if old_path and old_path != path else []
            updates += [(position, path, blob_id)] if path else []
    _add_updates(run, repository, ids, [update for update in updates if is_wanted(update[1])])


def _differences(
    repository: Repository, commits: Sequence[Commit], ids: Sequence[str]
) -> dict[tuple[int, int], list[Difference]]:
    """By pair of positions: each commit against its parents, and against the one before it."""
    *past, working_tree = commits
    pairs = {(parent, commit.position) for commit in past for parent in commit.parents}
    ordered = sorted(pairs.union(pairwise(range(len(ids)))))
    found = objects.compare_commits(repository.root, [(ids[old], ids[new]) for old, new in ordered])
    # SQL compares the working tree's files with HEAD's, and needs only git's word on renames.
    renames = objects.staged_renames(repository.root)
    staged = {(head, working_tree.position): renames for head in working_tree.parents}
    return dict(zip(ordered, found, strict=True)) | staged


def _add_updates(
    run: "Run", repository: Repository, commit_ids: Sequence[str], updates: Sequence[Update]
) -> None:
    blob_ids = [blob_id for _, _, blob_id in updates if blob_id]
    sizes = objects.blob_sizes(repository.root, commit_ids, blob_ids)
    with objects.blob_reader(repository.root) as read_blob:
        for position, path, blob_id in updates:
            key = language = None
            if blob_id:
                load = partial(read_blob, blob_id)
                key, language = _read(run, repository, path, blob_id, sizes.get(blob_id), load)
            run.add(TreeUpdate(repository.name, position, path, blob_id, key, language))


def _read(
    run: "Run",
    repository: Repository,
    path: str,
    blob_id: str,
    size: int | None,
    load: Callable[[], bytes],
) -> tuple[int, str | None]:
    """Have a past blob read as a live file would be. Gives its key and language."""
    settings = repository.settings
    is_readable = size is not None and size <= settings.max_file_bytes
    names = reading_with(path, load if is_readable else bytes)
    readers = readers_among(names)
    if size is None or size > size_limit(readers, settings.max_file_bytes):
        names = ()
        if readers:
            cause = "the clone lacks it" if size is None else "it is over limits.max_file_bytes"
            run.add(HistoryProblem(repository.name, path, f"a past state was not read: {cause}"))
    key = run.read(blob_id, names, load, settings.parse_seconds, settings.encoding_of(path))
    return key, language_of(readers)
