"""How many threads DuckDB has while dbt runs several queries at once."""

import threading
from contextlib import suppress

import duckdb
from duckdb import DuckDBPyConnection

PATIENCE_SECONDS = 0.1
"""At each change DuckDB frees its spare memory, so a gap between two queries must not make one."""


class Cores:
    """Each query's caller works beside DuckDB's threads, and spins while it waits for them."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._connection = connection.cursor()
        ((self._cores,),) = connection.sql("select current_setting('threads')").fetchall()
        self._threads = self._cores
        self._timer: threading.Timer | None = None
        self._lock = threading.Lock()

    def share(self, queries: int, *, at_once: bool = False) -> None:
        """Take threads away at once, and give them back if the cores stay free."""
        threads = max(self._cores - max(queries - 1, 0), 1)
        with self._lock:
            self._cancel()
            if at_once or threads <= self._threads:
                self._set(threads)
            else:
                self._timer = threading.Timer(PATIENCE_SECONDS, self._set_if_due, [threads])
                self._timer.start()

    def close(self) -> None:
        with self._lock:
            self._cancel()
            self._connection.close()

    def _cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _set_if_due(self, threads: int) -> None:
        with self._lock:
            if self._timer is threading.current_thread():
                self._set(threads)

    def _set(self, threads: int) -> None:
        # A database that has failed says so in the next query.
        with suppress(duckdb.Error):
            if threads != self._threads:
                self._connection.execute(f"set threads = {threads}")
                self._threads = threads
