"""One build of one graph, from taking its lock to publishing. dbt's hooks call into it."""

import json
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from codekb.build import releases, repair
from codekb.build.checksums import Checksums
from codekb.build.extraction import Extraction
from codekb.build.flushing import Flusher
from codekb.build.project import project_version
from codekb.build.request import Request
from codekb.folder import DATABASE
from codekb.web.backup import reconcile
from codekb_extract.pipeline import Extracted
from codekb_extract.plan import Plan
from codekb_extract.survey import Survey, survey

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from codekb.build.work import WorkDatabase
    from codekb.search.step import EmbeddingStep

RECORD = "build.json"
"""In each generation: what it was built from, and the manifests of its repositories."""


class Session:
    active: ClassVar["Session | None"] = None
    """The session that dbt's plugin works for in this process."""

    def __init__(
        self, request: Request, on_progress: Callable[[str], None] = lambda _: None
    ) -> None:
        self.request, self.folder = request, request.folder
        self.on_progress = on_progress
        self.extracted: Extracted | None = None
        self.published: Path | None = None
        self.error: BaseException | None = None
        """What a hook raised, before DuckDB and dbt wrapped it."""
        self.seconds: dict[str, float] = {}
        self.is_thrifty = False
        """Whether DuckDB is held to what the input should need, where the user sets no limit."""
        self.is_incremental = False
        """Whether the models update the tables of the last build."""
        self._exports = self.folder.work / "exports"
        self._is_prepared = False
        self._seen: Survey | None = None
        self._extraction: Extraction | None = None
        self._flusher = Flusher(self.folder.path)
        self._exit = ExitStack()

    def __enter__(self) -> "Session":
        self.request.plan()  # Wrong input is reported before anything is made.
        self.folder.create()
        reconcile(self.folder)
        with ExitStack() as opened:
            opened.enter_context(self.folder.lock())
            releases.clear_work(self.folder)
            releases.clear_generations(self.folder)  # The last build may have been killed first.
            self._exit = opened.pop_all()
        self._exit.callback(self._flusher.close)
        self._exit.callback(self._mark_work)
        Session.active = self
        return self

    def __exit__(self, *_: object) -> None:
        Session.active = None
        self._exit.close()

    def _mark_work(self) -> None:
        if self.published:
            repair.mark_work_sound(self.folder)

    @cached_property
    def plan(self) -> Plan:
        """Made once the lock is held, since HEAD may move while a build waits for it."""
        return self.request.plan()

    @cached_property
    def vectors(self) -> "EmbeddingStep":
        """What the `kb_vectors` model runs."""
        from codekb.search.step import EmbeddingStep

        return self._exit.enter_context(EmbeddingStep(self.request, self.on_progress))

    @property
    def database(self) -> Path:
        return self.folder.work_database

    @cached_property
    def work(self) -> "WorkDatabase":
        from codekb.build.work import WorkDatabase

        work = WorkDatabase(self.database)
        self._exit.callback(work.close)
        return work

    def is_up_to_date(self, seen: Survey | None = None) -> bool:
        """Whether the files, HEADs, settings and codekb are those of a sound current graph."""
        record = read_record(self.folder.current)
        if record.get("project_version") != project_version() or not self.folder.generation():
            return False
        self._seen = seen if seen and seen.plan == self.plan else survey(self.plan)
        return record.get("fingerprint") == self._seen.fingerprint and repair.is_sound(self.folder)

    def prepare(self) -> None:
        """Secure the last graph's dates and clear damage away, before the work database opens."""
        if not self._is_prepared:
            self._is_prepared = True
            _ = self._previous
            repair.prepare(self.folder)

    @cached_property
    def _previous(self) -> dict[str, Path]:
        from codekb.build.previous import find_previous

        return find_previous(self.folder)

    def discard_work(self) -> None:
        """Trust nothing that the last build left for this one."""
        self.work.remove()
        repair.check_every_vector(self.folder)

    def start_extraction(self) -> Extraction:
        if not self._extraction:
            self._extraction = Extraction(
                self.plan,
                lambda done, total: self.on_progress(f"Reading files {done:,}/{total:,}"),
                self._seen,
            )
            self._exit.callback(self._extraction.stop)
        return self._extraction

    def extract(self, database: "DuckDBPyConnection", target: str, *, afresh: bool) -> None:
        """Bring the raw tables up to date, point the sources at them, and note what changed."""
        from codekb.build import changes
        from codekb.build.memory import limit_memory
        from codekb.build.previous import declare_previous
        from codekb.build.publish import declare_exports, remove_old_generations
        from codekb.build.sources import declare_reusable, declare_segments

        extraction = self.start_extraction()
        last = None if afresh else changes.last_basis(database, target)
        declare_reusable(database, is_empty=not last)
        if all(file.is_relative_to(self.folder.current) for file in self._previous.values()):
            remove_old_generations(self.folder)  # Otherwise one may hold the only sound dates.
        self.extracted = extraction.result()
        self.seconds["extract"] = self.extracted.seconds
        if self.is_thrifty and "memory_limit" not in self.request.options:
            limit_memory(database, self.extracted.tables)
        Checksums(self.folder.work / "raw").record(self.folder.work.glob("raw/*.parquet"))
        declare_segments(database, self.extracted.tables)
        declare_previous(database, self._previous)
        declare_exports(database, self._exports)
        basis = changes.basis_of(self.extracted.tables, target, self.plan.kb_dir / "work")
        changes.replace_basis(database, basis)
        self.is_incremental = bool(last and changes.find_changes(database, last, basis))
        # An update saves its tables only after it has published.
        tables = [] if self.is_incremental else [f"work/{self.database.name}"]
        self._flusher.start(["work/exports/*", f"generations/*/{DATABASE}", *tables])

    def publish(self, database: "DuckDBPyConnection", models: list[dict[str, Any]]) -> None:
        """Make the public models the current graph."""
        from codekb import manifest
        from codekb.build.previous import forget_previous
        from codekb.build.publish import PublicModel, new_generation, write_graph

        assert self.extracted, "publishing follows extraction"
        started = time.monotonic()
        self.on_progress("Publishing")
        forget_previous(database, self.folder)
        del self._previous
        self.work.share_cores(queries=1, at_once=True)
        if not self.is_incremental:
            self.work.start_saving()  # All of it is new, and the disk takes long.
        with new_generation(self.folder) as generation:
            public = [PublicModel(**model) for model in models]
            write_graph(database, public, self._exports, generation)
            self.publish_vectors(database, generation)
            own, reports = manifest.make_manifests(database, self.plan)
            (generation / manifest.NAME).write_text(manifest.render(own))
            record = {
                "fingerprint": self.extracted.fingerprint,
                "project_version": project_version(),
                "reports": reports,
            }
            (generation / RECORD).write_text(json.dumps(record, indent=2))
            self._flusher.finish()
        self.published = generation
        self.request.remember()
        self.write_reports()
        self.seconds["publish"] = time.monotonic() - started

    def publish_vectors(self, database: "DuckDBPyConnection", generation: Path) -> None:
        from codekb.search.layer import part_file

        self.vectors.publish(database, generation)
        parts = (part for store in self.vectors.layer.values() for part in store.parts)
        if files := [file for part in parts if (file := part_file(self.folder, part)).exists()]:
            Checksums(self.folder.vectors).record_only(files)

    def write_reports(self) -> None:
        """Put the current graph's manifests into their repositories."""
        if reports := read_record(self.folder.current).get("reports"):
            from codekb.manifest import write_report

            for repository in self.plan.repositories:
                try:
                    if repository.name in reports:
                        write_report(repository, reports[repository.name])
                except OSError as error:
                    print(
                        f"The manifest of {repository.name} was not written ({error}); "
                        "--manifest-out can put it elsewhere",
                        file=sys.stderr,
                    )


def read_record(generation: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((generation / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
