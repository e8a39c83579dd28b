"""The hold that one process has on a graph's folder: its lock, and its work database."""

import os
import shutil
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from codekb.build import repair
from codekb.folder import DATABASE
from codekb.publishing import releases
from codekb.request import Request
from codekb.web.backup import reconcile

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


class Session:
    """It may last for one build or, under `watch`, for many."""

    active: ClassVar["Session | None"] = None
    """The session that dbt's plugin works for in this process."""

    def __init__(self, request: Request) -> None:
        self.request, self.folder = request, request.folder
        self.is_work_sound = False
        """Whether a build has run to its end, so that the work database is worth saving."""
        self.is_small = False
        """Whether the repositories are known to have few files."""
        self._database: DuckDBPyConnection | None = None
        self.work_descriptor: int | None = None
        """The work database's file. Closing it any sooner would also drop DuckDB's lock on it."""
        self._spare_of: Path | None = None
        self._copying = threading.Lock()
        self.exits = ExitStack()

    def __enter__(self) -> "Session":
        self.request.plan()  # Wrong input is reported before anything is made.
        self.folder.create()
        reconcile(self.folder)
        with ExitStack() as opened:
            opened.enter_context(self.folder.lock())
            releases.clear_work(self.folder)
            releases.clear_generations(self.folder)  # The last build may have been killed first.
            self.exits = opened.pop_all()
        self.exits.callback(self._close)
        Session.active = self
        return self

    def __exit__(self, *_: object) -> None:
        Session.active = None
        self.exits.close()

    @property
    def is_open(self) -> bool:
        return self._database is not None

    def database(self) -> "DuckDBPyConnection":
        """The work database. What is written to it is saved when the session ends."""
        if not self._database:
            import duckdb

            from codekb.build import work

            file = self.folder.work_database
            config = work.settings(file, self.request.options.get("memory_limit"))
            host = duckdb.connect(work.host_path(), config=config)
            host.execute("pragma disable_progress_bar")
            try:
                work.attach(host, file, is_small=self.is_small)
            except duckdb.IOException:
                work.remove(file)  # Some other program has it open, and may keep that one.
                work.attach(host, file)
            self._database = host
            if sys.platform != "win32":  # There, DuckDB does not share the file.
                self.work_descriptor = os.open(file, os.O_RDONLY)
        return self._database

    def discard_work(self) -> None:
        """Trust nothing that the last build left for this one."""
        from codekb.build import work

        self._close_database()
        work.remove(self.folder.work_database)

    def roll_back(self) -> None:
        """Leave the work database as it was when it was last saved."""
        self._close_database()
        repair.mark_work_sound(self.folder)

    def save(self) -> None:
        """Where the tables cannot be saved, the file keeps those of an earlier build."""
        if self._database and self.is_work_sound:
            import duckdb

            with suppress(duckdb.Error):
                self._database.execute("checkpoint")

    def _close_database(self) -> None:
        if database := self._database:
            import duckdb

            self._database = None
            with suppress(duckdb.Error):
                database.execute("pragma disable_checkpoint_on_shutdown")
            database.close()
            if self.work_descriptor is not None:
                os.close(self.work_descriptor)

    def spare_copy(self, generation: Path) -> Path:
        """A copy of the generation's database, for the next one to start from."""
        spare = self.folder.work / "next.duckdb"
        with self._copying:
            if self._spare_of != generation or not spare.exists():
                self._spare_of = None
                shutil.copyfile(generation / DATABASE, spare)
                self._spare_of = generation
        return spare

    def _close(self) -> None:
        self.save()
        self._close_database()
        (self.folder.work / "next.duckdb").unlink(missing_ok=True)
        if self.is_work_sound:
            repair.mark_work_sound(self.folder)
