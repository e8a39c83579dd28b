"""Write a table as Parquet: whole, or by replacing only the row groups that an edit touches."""

import os
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO

from duckdb import DuckDBPyConnection

from codekb.publishing import thrift
from codekb.quoting import exact_file, literal

# A bloom filter lies outside its row group, and so could not move with it.
OPTIONS = """
    format parquet, compression zstd, compression_level 1, dictionary_size_limit 2000,
    write_bloom_filter false
"""
ROWS_PER_GROUP = 8192
TEXTS_PER_GROUP = 2048
"""A text is a whole file, and DuckDB makes no group smaller than this."""
MAGIC = b"PAR1"
MOST_SMALL_GROUPS = 50
"""Each update adds one. Past this many, the file is written whole."""
SMALL_GROUP_ROWS = 2000
SMALL_FILE_BYTES = 100_000
# The numbers of the footer's fields, from parquet.thrift.
SCHEMA, FILE_ROWS, ROW_GROUPS = 2, 3, 4
COLUMNS, GROUP_ROWS, GROUP_OFFSET, ORDINAL = 1, 3, 5, 7
CHUNK_OFFSET, CHUNK_METADATA = 2, 3
COMPRESSED_SIZE, PAGE_OFFSETS = 7, (9, 10, 11)


class ParquetFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as stream:
            stream.seek(-8, os.SEEK_END)
            size = int.from_bytes(stream.read(4), "little")
            stream.seek(-8 - size, os.SEEK_END)
            self.footer = thrift.Reader(stream.read(size)).struct()
        self.groups: list[thrift.Struct] = self.footer[ROW_GROUPS][1][1]
        self.sizes: list[int] = [group[GROUP_ROWS][1] for group in self.groups]


def write_whole(database: DuckDBPyConnection, rows: str, file: Path) -> None:
    size = TEXTS_PER_GROUP if file.name.startswith("kb_texts.") else ROWS_PER_GROUP
    database.execute(f"copy ({rows}) to {literal(file)} ({OPTIONS}, row_group_size {size})")


def is_worth_updating(file: Path) -> bool:
    return file.stat().st_size > SMALL_FILE_BYTES


def write_updated(
    database: DuckDBPyConnection, old_file: Path, replaced: str, rows: str, file: Path
) -> bool:
    """Write `old_file` with `rows` in place of those for which `replaced` holds.

    False, with nothing written, where writing it whole would be better.
    """
    old = ParquetFile(old_file)
    starts = list(accumulate(old.sizes, initial=0))
    numbered = f"read_parquet({exact_file(old_file)}, file_row_number = true)"
    found = database.execute(f"select file_row_number from {numbered} where {replaced}").fetchall()
    touched = {bisect_right(starts, number) - 1 for (number,) in found}
    is_scattered = sum(size < SMALL_GROUP_ROWS for size in old.sizes) > MOST_SMALL_GROUPS
    if is_scattered or 2 * len(found) > starts[-1]:
        return False

    cut, rest, added = (file.with_suffix(f".{name}") for name in ("cut", "rest", "added"))
    try:
        new = []
        if len(found) < sum(old.sizes[number] for number in touched):
            _join([(old, sorted(touched))], cut)
            kept = f"from read_parquet({exact_file(cut)}) where ({replaced}) is not true"
            write_whole(database, kept, rest)
            new.append(ParquetFile(rest))
        # These get a group of their own, so the next edit of the same file rewrites only that.
        write_whole(database, rows, added)
        new.append(ParquetFile(added))
        if any(part.footer[SCHEMA] != old.footer[SCHEMA] for part in new):
            return False
        untouched = [number for number in range(len(old.groups)) if number not in touched]
        _join([(old, untouched), *((part, range(len(part.groups))) for part in new)], file)
    finally:
        for part_file in (cut, rest, added):
            part_file.unlink(missing_ok=True)
    return True


def _join(parts: list[tuple[ParquetFile, Iterable[int]]], file: Path) -> None:
    """Write a file of these row groups. Their descriptions are altered, so each is used once."""
    groups = []
    with file.open("wb") as out:
        out.write(MAGIC)
        for part, numbers in parts:
            with part.path.open("rb") as source:
                groups += [_move(part.groups[number], source, out) for number in numbers]
        footer = parts[0][0].footer | {
            FILE_ROWS: [thrift.I64, sum(group[GROUP_ROWS][1] for group in groups)],
            ROW_GROUPS: [thrift.LIST, (thrift.STRUCT, groups)],
        }
        thrift.write_struct(footer, encoded := bytearray())
        out.write(encoded + len(encoded).to_bytes(4, "little") + MAGIC)


def _move(group: thrift.Struct, source: BinaryIO, out: BinaryIO) -> thrift.Struct:
    """Copy a row group's bytes, and give its description with the offsets of its new place."""
    group.pop(ORDINAL, None)
    if GROUP_OFFSET in group:
        group[GROUP_OFFSET][1] = out.tell()
    for chunk in group[COLUMNS][1][1]:
        metadata = chunk[CHUNK_METADATA][1]
        offsets = [metadata[field] for field in PAGE_OFFSETS if field in metadata]
        start = min(offset for _, offset in offsets)
        for offset in offsets:
            offset[1] += out.tell() - start
        chunk[CHUNK_OFFSET][1] = 0  # Readers ignore it, and writers are told to put this.
        source.seek(start)
        out.write(source.read(metadata[COMPRESSED_SIZE][1]))
    return group
