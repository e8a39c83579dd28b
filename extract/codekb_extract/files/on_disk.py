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
    found, built_ns = {}, indexed.built_at * 1e9
    for entry in file_set.entries:
        if entry.changed_ns < built_ns and (known := indexed.blob_ids.get(entry.path)):
            found[entry.path] = known
        else:
            with suppress(OSError):
                found[entry.path] = file_blob_id(root / entry.path)
    return found
