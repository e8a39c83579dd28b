"""Where the user's cache of vectors is, and how it is kept small."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from codekb.search.hub import cache_home

MODEL, SEGMENT = "[0-9a-f]" * 20, "[0-9a-f]" * 24 + ".parquet"
"""Globs that match the cache's own names only, since a user can put it in any folder."""
UNMASKED_MODEL = "[0-9a-f]" * 16
"""The folders of a release that embedded texts with their secrets."""
MOST_BYTES = 2_000_000_000


def cache_root(fallback: Path) -> Path:
    """The user's cache, or `fallback` where that cannot be written, as in some containers."""
    given = os.environ.get("CODEKB_VECTOR_CACHE")
    shared = Path(given).expanduser() if given else cache_home() / "codekb" / "vectors"
    with suppress(OSError):
        shared.mkdir(parents=True, exist_ok=True)
    return shared if os.access(shared, os.W_OK) else fallback


def evict(root: Path, most_bytes: int = MOST_BYTES) -> None:
    """Remove the segments, of any model, that have gone unused for longest."""
    total = 0
    for _, size, file in sorted(segments_in(root, f"{MODEL}/{SEGMENT}"), reverse=True):
        total += size
        if total > most_bytes:
            remove([file])


def remove_unmasked(root: Path) -> None:
    """Nothing tells which of those vectors were made from secrets, so all of them go."""
    remove(list(root.glob(f"{UNMASKED_MODEL}/{SEGMENT}")))


def segments_in(folder: Path, pattern: str) -> Iterator[tuple[float, int, Path]]:
    """The last use, size and path of each segment."""
    for file in folder.glob(pattern):
        with suppress(OSError):
            status = file.stat()
            yield status.st_mtime, status.st_size, file


def remove(files: Sequence[Path]) -> None:
    for file in files:
        with suppress(OSError):
            file.unlink()
