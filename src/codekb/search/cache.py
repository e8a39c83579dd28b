"""Vectors by model and text, shared by all of a user's graphs. Losing any of it costs only time."""

import hashlib
import os
from collections.abc import Iterator, Set
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from codekb.folder import write_atomically
from codekb.search.cache_folder import SEGMENT, remove, segments_in
from codekb.search.models import Model

SCHEMA = pa.schema(
    {"text_hash": pa.string(), "vector": pa.list_(pa.float32()), "indices": pa.list_(pa.int32())}
)
SMALL_SEGMENT_BYTES = 1_000_000
MOST_SMALL_SEGMENTS = 32


class VectorCache:
    """Parquet segments that never change, each named by its checksum, so it needs no lock."""

    def __init__(self, root: Path, model: Model, revision: str) -> None:
        key = hashlib.sha256(repr((*model, revision)).encode()).hexdigest()[:20]
        self.folder = root / key

    def add(self, vectors: pa.Table) -> None:
        sink = pa.BufferOutputStream()
        pq.write_table(vectors, sink, compression="none", use_dictionary=False)
        content = sink.getvalue().to_pybytes()
        self.folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self.folder / _name_of(content), content)

    def read(self, hashes: Set[str]) -> Iterator[pa.Table]:
        """The vectors of those texts that it holds, each text in one table only."""
        left = set(hashes)
        for segment in sorted(self.folder.glob(SEGMENT)) if left else ():
            held = _hashes_in(segment)
            if not left.isdisjoint(held) and (table := _verified(segment)):
                yield table.filter(pa.array([text_hash in left for text_hash in held]))
                left.difference_update(held)

    def compact(self) -> None:
        """Merge the small segments that edits leave."""
        small = [
            file
            for _, size, file in segments_in(self.folder, SEGMENT)
            if size < SMALL_SEGMENT_BYTES
        ]
        if len(small) <= MOST_SMALL_SEGMENTS:
            return
        seen: set[str] = set()
        tables = [SCHEMA.empty_table()]
        for table in filter(None, map(_verified, small)):
            held = table["text_hash"].to_pylist()
            tables.append(table.filter(pa.array([text_hash not in seen for text_hash in held])))
            seen.update(held)
        remove(small)
        self.add(pa.concat_tables(tables))


def _name_of(content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()[:24]}.parquet"


def _hashes_in(segment: Path) -> list[str]:
    try:
        with pq.ParquetFile(segment) as file:
            return list(file.read(["text_hash"])["text_hash"].to_pylist())
    except (OSError, KeyError, ValueError, pa.ArrowException):
        remove([segment])
        return []


def _verified(segment: Path) -> pa.Table | None:
    """None where the segment is damaged, or another process has just removed it."""
    with suppress(OSError):
        content = segment.read_bytes()
        if _name_of(content) == segment.name:
            os.utime(segment)
            return pq.ParquetFile(pa.BufferReader(content)).read().cast(SCHEMA)
    remove([segment])
    return None
