"""The generations of a graph: making one, and letting readers see it in one step."""

import json
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from codekb.folder import GraphFolder, flush_to_disk, write_atomically
from codekb.publishing import releases
from codekb.publishing.checksums import Checksums

RECORD = "build.json"
"""In each generation: what it was built from, and the manifests of its repositories."""
Record = dict[str, Any]


@contextmanager
def new_generation(folder: GraphFolder) -> Iterator[Path]:
    """An empty generation, which is deleted again unless the block publishes it."""
    # DuckDB caches open databases by path, so a name is never used twice.
    generation = folder.generations / f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{uuid.uuid4().hex[:8]}"
    (generation / "parquet").mkdir(parents=True)
    try:
        yield generation
    finally:
        if folder.generation() != generation:
            shutil.rmtree(generation, ignore_errors=True)


def publish(folder: GraphFolder, generation: Path, record: Record, *, is_whole: bool) -> None:
    """Make it `current`, or only `latest` where it still lacks its Parquet files."""
    write_atomically(generation / RECORD, json.dumps(record, indent=2))
    releases.mark(generation)
    files = [file for file in generation.rglob("*") if file.is_file()]
    if is_whole:
        Checksums(generation).record_changed(files)
    else:
        Checksums(generation).record_unread(files)
    for file in (*generation.rglob("*"), generation):
        flush_to_disk(file)
    link, draft = folder.current if is_whole else folder.latest, folder.next
    for old in (link, folder.latest):
        if old.is_dir() and old.resolve() == old:
            shutil.rmtree(old)  # A copy of the graph's folder can turn a link into one.
    draft.unlink(missing_ok=True)
    if sys.platform == "win32":
        import _winapi

        # Unlike a symbolic link, a junction needs no privilege.
        _winapi.CreateJunction(str(generation), str(draft))
        link.unlink(missing_ok=True)
    else:
        draft.symlink_to(generation.relative_to(folder.path))
    draft.replace(link)
    if is_whole:
        folder.latest.unlink(missing_ok=True)
        releases.clear_generations(folder)


@contextmanager
def removing_old_generations(folder: GraphFolder) -> Iterator[None]:
    """Delete them while the block runs.

    One that was replaced stays until the next build, for a reader that has just found it.
    """
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as background:
        for generation in list(folder.replaced_generations()):
            background.submit(shutil.rmtree, generation, ignore_errors=True)
        yield


def read_record(generation: Path | None) -> Record:
    try:
        return dict(json.loads((generation / RECORD).read_bytes())) if generation else {}
    except (OSError, ValueError, TypeError):
        return {}
