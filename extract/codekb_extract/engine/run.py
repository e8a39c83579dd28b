"""One extraction: what collectors add to, and what it leaves for dbt."""

import hashlib
import io
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from codekb_extract.api import symbols  # noqa: F401  Its table exists even where no reader fills it.
from codekb_extract.api.facts import TABLES, Row
from codekb_extract.engine.arrow import to_arrow
from codekb_extract.engine.cache import FactCache
from codekb_extract.engine.cluster import cluster_reader
from codekb_extract.engine.pool import Executor, LocalExecutor
from codekb_extract.engine.reading import Job
from codekb_extract.files.plan import Plan
from codekb_extract.files.settings import Settings
from codekb_extract.files.worktrees import neighbouring_graphs

BATCH_BYTES = 400_000
BATCH_FILES = 200


class Run:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.cache = FactCache(plan.kb_dir)
        for neighbour in neighbouring_graphs(plan):
            if not self.cache.keys:
                self.cache.borrow(neighbour)
        self.parsed = 0
        """How many contents of the user's were not in the cache."""
        self.readers: set[str] = set()
        """The names of the readers that this build's content has needed so far."""
        self.met_changes = False
        """Whether a file was no longer as the survey had seen it."""
        self._rows: dict[type[Row], list[Row]] = defaultdict(list)
        self._used: set[int] = set()
        self._jobs: list[Job] = []
        self._job_bytes = 0
        self._executor: Executor = (
            cluster_reader(plan.scheduler, self.cache.add)
            if plan.scheduler
            else LocalExecutor(self.cache.add)
        )

    def add(self, row: Row) -> None:
        """Add a row to a table that describes this build."""
        self._rows[type(row)].append(row)

    def read(
        self,
        blob_id: str,
        readers: Sequence[str],
        load: Callable[[], bytes],
        seconds: int = Settings.parse_seconds,
        encoding: str | None = None,
        *,
        is_stub: bool = False,
    ) -> int:
        """Have a blob's facts in the cache, calling `load` only if they are not. Gives its key."""
        key = blob_key(blob_id, tuple(readers), seconds, encoding)
        if readers and key not in self._used and key not in self.cache.keys:
            self._jobs.append(Job(key, tuple(readers), load(), seconds, encoding))
            self.parsed += not is_stub
            self._job_bytes += len(self._jobs[-1].content)
            if self._job_bytes > BATCH_BYTES or len(self._jobs) >= BATCH_FILES:
                self._submit()
        self._use(key, readers)
        return key

    def use_cached(self, key: int, readers: Sequence[str]) -> bool:
        """Count a blob among those of this build. False where the cache lacks its facts."""
        if readers and key not in self.cache.keys:
            return False
        self._use(key, readers)
        return True

    def present(self) -> list[str]:
        """The readers that were given content, and the tables that have rows."""
        collected = (TABLES[row_type].name for row_type, rows in self._rows.items() if rows)
        cached = (table for segment in self.cache.segments for table in segment.tables)
        return sorted({*self.readers, *collected, *cached})

    def finish(self) -> dict[str, list[Path]]:
        """Write all that is left, and give the Parquet files of each raw table."""
        self._submit()
        self._executor.finish()
        self.cache.compact(self._used)
        folder = self.plan.raw_folder
        folder.mkdir(parents=True, exist_ok=True)
        files = {}
        for table in TABLES.values():
            files[table.name] = self.cache.files(table.name, self._used)
            if not files[table.name]:
                files[table.name] = [folder / f"{table.name}.parquet"]
                _write(to_arrow(table, self._rows[table.row_type]), files[table.name][0])
        return files

    def _use(self, key: int, readers: Sequence[str]) -> None:
        if readers:
            self._used.add(key)
            self.readers.update(readers)

    def _submit(self) -> None:
        if self._jobs:
            self._executor.submit(self._jobs)
            self._jobs, self._job_bytes = [], 0


def _write(table: pa.Table, file: Path) -> None:
    """Most of these are as they were, and reading a file is quicker than replacing it."""
    pq.write_table(table, content := io.BytesIO())
    if not file.is_file() or file.read_bytes() != content.getvalue():
        file.write_bytes(content.getvalue())


def blob_key(
    blob_id: str,
    readers: tuple[str, ...],
    seconds: int = Settings.parse_seconds,
    encoding: str | None = None,
) -> int:
    """The time limit is part of the key, so that raising it gives a slow file another try."""
    identity = " ".join([blob_id, str(seconds), *readers, *filter(None, [encoding])]).encode()
    return int.from_bytes(hashlib.blake2b(identity, digest_size=8).digest(), signed=True)
