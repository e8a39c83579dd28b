"""Which content each file has on disk now, for a question that cannot wait for a build."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from codekb_extract.files.fileset import FileSet
from codekb_extract.files.git import file_blob_id


class Indexed(NamedTuple):
    """What a graph knows of the files, which saves hashing those that are older than it."""

    blob_ids: dict[str, str]
    built_at: float


def blob_ids_on_disk(root: Path, file_set: FileSet, indexed: Indexed) -> dict[str, str]:
    """By path. A file that cannot be read is left out, as a build leaves it out."""
    found = {}
    for path, status, *_ in file_set.entries:
        # On Windows, `st_ctime` is when the file was made.
        changed_at = max(status.st_ctime, status.st_mtime)
        known = indexed.blob_ids.get(path) if changed_at < indexed.built_at else None
        with suppress(OSError):
            found[path] = known or file_blob_id(root / path)
    return found
