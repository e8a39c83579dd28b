"""What has changed on disk since a commit."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from codekb_extract.files import git
from codekb_extract.files.fileset import SUBMODULE_MODE, FileSet, find_files
from codekb_extract.files.on_disk import Indexed, blob_ids_on_disk
from codekb_extract.files.plan import Repository
from codekb_extract.subjects.history import objects
from codekb_extract.subjects.history.declarations import (
    Contents,
    Part,
    Removed,
    module_names,
    read_contents,
)


class Change(NamedTuple):
    change: str
    type: str
    kind: str | None
    path: str
    name: str
    short_name: str


class Blob(NamedTuple):
    clone: str
    """The repository or submodule whose objects hold it."""
    id: str


@dataclass
class Changes:
    commit: str
    parts: list[Change] = field(default_factory=list)
    removed: list[Removed] = field(default_factory=list)
    """The names that other files can no longer find."""
    unseen: list[str] = field(default_factory=list)
    """Changed files and submodules whose earlier or present content is not at hand."""
    unfetched: list[str] = field(default_factory=list)
    """Those of `unseen` that git has only to fetch."""
    old_parts: list[Part] = field(default_factory=list)
    new_parts: list[Part] = field(default_factory=list)
    """The two states of what is in `parts`."""
    earlier: dict[str, bytes | None] = field(default_factory=dict)
    """What each changed file held at the commit. None where it is new."""


def changes_since(repository: Repository, kb_dir: Path, commit: str, indexed: Indexed) -> Changes:
    root, settings, changes = repository.root, repository.settings, Changes(commit)
    file_set = find_files(repository, kb_dir)
    is_wanted = objects.wanted_paths(settings)
    before = {
        path: blob
        for path, blob in _files_at(root, "", commit, file_set, changes.unseen)
        if is_wanted(path)
    }
    on_disk = blob_ids_on_disk(root, file_set, indexed)
    now = on_disk | file_set.left_out
    # Of a clone that git does not pin, only what is not committed there counts as a change.
    unpinned = set(filter(None, file_set.clones)) - {blob.clone for blob in before.values()}
    for clone in unpinned.difference(changes.unseen):
        if head := git.commit_named(root / clone, "HEAD"):
            before |= _files_at(root, clone, head, file_set, changes.unseen)
    changes.unfetched += [clone for clone in changes.unseen if clone in file_set.clones]
    unseen_folders = tuple(f"{clone}/" for clone in changes.unseen)
    changed = [
        path
        for path in sorted({*before, *now})
        if (path in before and before[path].id) != now.get(path, False)
        and is_wanted(path)
        and not path.startswith(unseen_folders)
    ]

    families: dict[str, str | None] = {}
    with ExitStack() as readers:

        @cache
        def reader(clone: str) -> Callable[[str], bytes]:
            return readers.enter_context(objects.blob_reader(root / clone))

        for path in changed:
            try:
                old = reader(before[path].clone)(before[path].id) if path in before else None
                new = (root / path).read_bytes() if path in on_disk else None
                if path in file_set.left_out:
                    new = reader("")(now[path])
            except git.GitError:
                # A partial clone lacks the blob, and its git may have ended on being asked.
                reader.cache_clear()
                changes.unseen.append(path)
                changes.unfetched.append(path)
                continue
            changes.earlier[path] = old
            contents = read_contents(path, old, settings)
            families[path] = contents.family
            _compare(contents, read_contents(path, new, settings), changes)

    folders_left = _folders(now)
    gone = [path for path in changed if path not in now]
    names = [(name, families.get(path)) for path in gone for name in module_names(path)]
    names += [
        (posixpath.basename(folder), families.get(path))
        for path in gone
        for folder in sorted(_folders([path]) - folders_left)
    ]
    changes.removed += [Removed(name, "module", family) for name, family in dict.fromkeys(names)]
    return changes


def _files_at(
    root: Path, clone: str, commit: str, file_set: FileSet, unseen: list[str]
) -> Iterator[tuple[str, Blob]]:
    """The files of a commit, with those of its submodules at the commits that it pins."""
    for path, (mode, object_id) in objects.tree_entries(root / clone, commit).items():
        path = posixpath.join(clone, path)
        if mode.startswith(objects.FILE_MODE):
            yield path, Blob(clone, object_id)
        elif mode == SUBMODULE_MODE:
            if path in file_set.clones and git.commit_named(root / path, object_id):
                yield from _files_at(root, path, object_id, file_set, unseen)
            elif path in file_set.clones or object_id != _pinned_now(root, path):
                unseen.append(path)


def _pinned_now(root: Path, submodule: str) -> str | None:
    return git.ask(root, "rev-parse", "--verify", "-q", f":./{submodule}")


def _folders(paths: Iterable[str]) -> set[str]:
    parents = {posixpath.dirname(path) for path in paths} - {""}
    return parents | _folders(parents) if parents else parents


def _compare(old: Contents, new: Contents, changes: Changes) -> None:
    for key, part in (old.parts | new.parts).items():
        was, now = old.parts.get(key), new.parts.get(key)
        if not (was and now and was.own_text == now.own_text):
            change = "changed" if was and now else "added" if now else "removed"
            changes.parts.append(
                Change(change, part.type, part.kind, part.path, part.name, part.short_name)
            )
            changes.old_parts += [was] if was else []
            changes.new_parts += [now] if now else []
    changes.removed += [name for key, name in old.names.items() if key not in new.names]
