"""One segment of the fact cache: a folder of Parquet files that never changes."""

import json
import shutil
import uuid
import zlib
from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from codekb_extract.engine.reading import Batch

INDEX = "index.json"
ROWS_PER_GROUP = 120_000


@dataclass(frozen=True)
class Segment:
    folder: Path
    keys: frozenset[int]
    tables: Sequence[str]

    def file(self, table: str) -> Path:
        return self.folder / f"{table}.parquet"

    @property
    def size(self) -> int:
        return sum(self.file(table).stat().st_size for table in self.tables)

    def read(self, keys: Set[int]) -> Batch:
        """The rows of those of `keys` that it holds."""
        wanted = sorted(self.keys & keys)
        only = [("blob_key", "in", wanted)] if len(wanted) < len(self.keys) else None
        tables = {
            t: pq.read_table(self.file(t), filters=only, partitioning=None) for t in self.tables
        }
        return Batch(wanted, tables)

    def retire(self) -> None:
        """Take it out of the cache. Its files stay until the cache is next opened."""
        (self.folder / INDEX).unlink()

    def remove(self) -> None:
        self.retire()
        shutil.rmtree(self.folder)


def write_segment(parent: Path, batches: Sequence[Batch]) -> Segment:
    parts: dict[str, list[pa.Table]] = defaultdict(list)
    for batch in batches:
        for name, table in batch.tables.items():
            parts[name].append(table)
    keys = sorted(key for batch in batches for key in batch.keys)
    segment = Segment(parent / uuid.uuid4().hex, frozenset(keys), sorted(parts))
    segment.folder.mkdir(parents=True)
    for name, tables in parts.items():
        pq.write_table(
            pa.concat_tables(tables), segment.file(name), ROWS_PER_GROUP, write_statistics=False
        )
    # The index is written last, so a segment that was cut short has none.
    index = {"keys": keys, "tables": segment.tables, "checksum": _checksum(segment)}
    (segment.folder / INDEX).write_text(json.dumps(index))
    return segment


def open_segment(folder: Path) -> Segment | None:
    """The segment in `folder`, or None where it is incomplete or damaged."""
    try:
        index = json.loads((folder / INDEX).read_bytes())
        segment = Segment(folder, frozenset(index["keys"]), index["tables"])
        return segment if _checksum(segment) == index["checksum"] else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _checksum(segment: Segment) -> int:
    """Parquet reads most flipped bits back as other data, with no error."""
    checksum = zlib.crc32(json.dumps([sorted(segment.keys), segment.tables]).encode())
    for table in segment.tables:
        checksum = zlib.crc32(segment.file(table).read_bytes(), checksum)
    return checksum
