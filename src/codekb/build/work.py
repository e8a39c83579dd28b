"""The work database: where the models are built, and stay for the next build to update."""

import threading
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from codekb.build.changes import last_basis
from codekb.build.cores import Cores
from codekb.quoting import literal


class WorkDatabase:
    def __init__(self, file: Path) -> None:
        self.file, self.name = file, file.stem
        self.is_held = False
        """Whether it outlasts dbt's run, to be saved by `close`. Only whole builds hold it."""
        self._connection: DuckDBPyConnection | None = None
        self._saving: threading.Thread | None = None
        self._cores: Cores | None = None

    def host(self, config: dict[str, Any]) -> str:
        """The database for dbt to connect to. Only a file that is attached can do without a log."""
        path = f":memory:{uuid.uuid4().hex}"
        if self.is_held:
            self._connection = duckdb.connect(path, config=config)
            self._cores = Cores(self._connection)
        return path

    def attach_to(self, host: DuckDBPyConnection) -> None:
        """Open it, or an empty one where it is damaged or of no use."""
        try:
            self._attach(host)
            is_usable = not self.is_held or bool(last_basis(host))
        except (duckdb.IOException, duckdb.SerializationException) as error:
            if "Could not set lock" in str(error) and not self.is_held:
                raise
            is_usable = False
        if not is_usable:
            host.execute(f"use memory; detach database if exists {self.name}")
            self._unlink()
            self._attach(host)
        if self.is_held:
            host.execute("use memory")  # dbt saves the current database as it ends.

    def share_cores(self, queries: int, *, at_once: bool = False) -> None:
        if self._cores:
            self._cores.share(queries, at_once=at_once)

    def start_saving(self) -> None:
        """Where the tables cannot be saved, the file keeps those of an earlier build."""

        def save(connection: DuckDBPyConnection) -> None:
            with suppress(duckdb.Error):
                connection.execute(f"checkpoint {self.name}")

        if self._connection and not self._saving:
            self._saving = threading.Thread(target=save, args=(self._connection,))
            self._saving.start()

    def close(self) -> None:
        if self._cores:
            self._cores.close()
        if self._saving:
            self._saving.join()
        if self._connection:
            self._connection.close()  # DuckDB saves what is left.
        self._connection = self._saving = self._cores = None

    def remove(self) -> None:
        self.close()
        self._unlink()

    def _unlink(self) -> None:
        for file in (self.file, Path(f"{self.file}.wal")):
            file.unlink(missing_ok=True)

    def _attach(self, host: DuckDBPyConnection) -> None:
        # With no log, a build that is killed leaves the file as the last one did.
        options = "recovery_mode no_wal_writes"
        host.execute(f"attach {literal(self.file)} as {self.name} ({options}); use {self.name}")
