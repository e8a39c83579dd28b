"""Bring a list of files up to date without git, where the system has said which were written."""

import os
import stat
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from codekb_extract.files.fileset import FileSet, make_entry


def revisited(file_set: FileSet, root: Path, written: Iterable[str]) -> FileSet | None:
    """The same files, as they are now. None where the writes may have added or removed one."""
    entries = list(file_set.entries)
    for path in written:
        place = bisect_left(entries, path, key=lambda entry: entry.path)
        if place < len(entries) and entries[place].path == path:
            status = _status_of_file(root / path)
            if not status or path.rpartition("/")[2].startswith(".git"):
                return None
            entries[place] = make_entry(path, status, entries[place].ignored)
        elif not _has_come_and_gone(file_set, root, path):
            return None
    return replace(file_set, entries=entries)


def _status_of_file(file: Path) -> os.stat_result | None:
    try:
        status = file.lstat()
    except OSError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def _has_come_and_gone(file_set: FileSet, root: Path, path: str) -> bool:
    """As the copy does through which an editor saves a file."""
    if os.path.lexists(root / path) or "/.git" in f"/{path}":
        return False
    known = [entry.path for entry in file_set.entries] + [other for other, _ in file_set.problems]
    known += [*file_set.clones, *file_set.left_out, *file_set.passed_over]
    return not any(other.startswith(path) for other in known)
