"""Find the damaged files of a graph's folder, and remove those that a build would read."""

import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from codekb.folder import GraphFolder, holds, signature, write_atomically
from codekb.publishing import checksums
from codekb.publishing.checksums import Checksums
from codekb.quoting import identifier, literal

REMADE_BY_FORCE = ("raw", "target", "logs", "rules")
"""The folders in `work` that no other process uses while a build holds the lock."""


def is_undamaged(generation: Path) -> bool:
    known = Checksums(generation)
    return bool(known) and not known.damaged()


def is_sound(folder: GraphFolder, *, is_work_open: bool = False) -> bool:
    """Whether all is as the last build left it. Only files that were written since are read."""
    generation = folder.generation() or folder.current
    published = Checksums(generation)
    damaged = published.damaged() if published else [generation / checksums.NAME]
    if [file.stem for file in damaged] == ["kb_vectors"] and _is_being_embedded(folder):
        damaged = []  # The new file comes a moment before its checksum.
    damaged += Checksums(folder.work / "raw").damaged()
    damaged += _remove_damaged_vectors(folder)
    damaged += [] if is_work_open else _remove_damaged_work(folder)
    if damaged:
        print(f"{damaged[0]} is damaged or gone, so the graph is built again", file=sys.stderr)
    return not damaged


def prepare(folder: GraphFolder) -> None:
    _remove_damaged_work(folder)
    _stamp(folder).unlink(missing_ok=True)  # If this build fails, the next one looks again.
    _remove_damaged_vectors(folder)
    if not Checksums(folder.vectors):
        check_every_vector(folder)


def remove_work_folders(folder: GraphFolder) -> None:
    for name in REMADE_BY_FORCE:
        shutil.rmtree(folder.work / name, ignore_errors=True)
        (folder.work / name).unlink(missing_ok=True)


def mark_work_sound(folder: GraphFolder) -> None:
    """Call it once the database is closed. Without the mark, the next build reads all of it."""
    with suppress(OSError):
        write_atomically(_stamp(folder), str(signature(folder.work_database)))


def check_every_vector(folder: GraphFolder) -> None:
    """A disk can change a file and leave its times, and an old folder has no checksums."""
    from codekb.search.layer import part_file, read_layer

    known = Checksums(folder.vectors)
    for store in read_layer(folder).values():
        files = (part_file(folder, part) for part in store.parts)
        _remove(f for f in files if not (known.matches(f) if f in known else _reads_whole(f)))


def _is_being_embedded(folder: GraphFolder) -> bool:
    with suppress(BlockingIOError), folder.lock("vectors", waits=False):
        return False
    return True


def _remove_damaged_vectors(folder: GraphFolder) -> list[Path]:
    """The embedding step takes a missing file's vectors from its cache."""
    damaged = Checksums(folder.vectors).damaged()
    return _remove(file for file in folder.vectors.glob("*.duckdb") if file in damaged)


def _remove_damaged_work(folder: GraphFolder) -> list[Path]:
    """Any dbt command may write to the database, so DuckDB's own checksums are the judge."""
    file = folder.work_database
    if not file.exists() or holds(_stamp(folder), str(signature(file))):
        return []
    if not _reads_whole(file):
        return _remove([file])
    mark_work_sound(folder)
    return []


def _reads_whole(file: Path) -> bool:
    import duckdb

    try:
        with duckdb.connect() as database:
            database.execute("pragma disable_progress_bar")
            database.execute(f"attach {literal(file)} as checked (read_only); use checked")
            for name in database.sql(
                "select schema_name, table_name from duckdb_tables"
            ).fetchall():
                table = ".".join(map(identifier, name))
                database.execute(f"select max(hash(*columns(*))) from {table}")
    except (duckdb.Error, UnicodeError) as error:
        return "Could not set lock" in str(error)  # Somebody has it open, so it cannot be judged.
    return True


def _remove(files: Iterable[Path]) -> list[Path]:
    removed = list(files)
    for file in removed:
        file.unlink(missing_ok=True)
    return removed


def _stamp(folder: GraphFolder) -> Path:
    """Holds the work database's signature from when it was last known to be sound."""
    return folder.work_database.with_suffix(".sound")
