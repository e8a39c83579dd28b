"""What dbt's start and end hooks do, in a build that dbt itself runs. It builds every table."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar

import duckdb
from duckdb import DuckDBPyConnection

from codekb.build import previous, repair
from codekb.build.extraction import Extraction
from codekb.build.rules.audit import Audit
from codekb.build.rules.projects import RULES, Entry, OwnProject, find_projects
from codekb.build.session import Session
from codekb.build.sources import basis_of, start_extraction
from codekb.build.work import Basis
from codekb.errors import BuildError, InputError
from codekb.project import contract_columns, project_version
from codekb.publishing import completion, generations
from codekb.publishing import database as published
from codekb.publishing.draft import Draft
from codekb.runner.facts import declare_segments
from codekb.runner.manifest import Node, step_of
from codekb.runner.steps import Step, relation
from codekb.search.progress import now_and_then
from codekb.search.step import EmbeddingStep
from codekb_extract.engine.pool import usable_cores
from codekb_extract.engine.survey import Survey, survey
from codekb_extract.files.plan import Plan


class DbtBuild:
    active: ClassVar["DbtBuild | None"] = None
    """The one that the `kb_vectors` model belongs to."""

    def __init__(self, session: Session, project: Path) -> None:
        """`project` is the one that dbt runs: codekb's, or a user's that has it as a package."""
        self._project = project
        self._session, self._request, self._folder = session, session.request, session.folder
        self._on_progress = now_and_then()
        self._is_plain = False
        DbtBuild.active = self

    @cached_property
    def vectors(self) -> EmbeddingStep:
        return self._session.exits.enter_context(EmbeddingStep(self._request, self._on_progress))

    @cached_property
    def _plan(self) -> Plan:
        """Made once the lock is held, since HEAD may move while a build waits for it."""
        return self._request.plan()

    @cached_property
    def _seen(self) -> Survey:
        return survey(self._plan)

    @cached_property
    def _extraction(self) -> Extraction:
        extraction = start_extraction(self._plan, self._on_progress, self._seen)
        return self._session.exits.enter_context(closing(extraction))

    @cached_property
    def _dates(self) -> dict[str, Path]:
        return previous.find_previous(self._folder)

    @cached_property
    def _own_entries(self) -> list[Entry]:
        """What the record says of the project that dbt runs, where that is a user's."""
        if not self._plan.repositories:
            return []
        own = OwnProject(self._project, self._plan.repositories[0].root)
        with suppress(InputError):  # dbt can read more than `codekb build` may.
            is_codekb = own.config.get("name") == "codekb"
            return [] if is_codekb else [own.entry(self._request, has_run=True)]
        return [own.entry(self._request, has_run=False)]

    def _check_other_projects(self, generation: Path) -> list[Entry]:
        """Their rules hold too, whichever project dbt was started in."""
        others = [p for p in find_projects(self._request, self._seen) if p.folder != self._project]
        audit = Audit(self._request, others, self._on_progress)
        entries = audit.run(generation)
        for warning in audit.warnings:
            print(warning, file=sys.stderr)
        return entries

    def prepare(self) -> None:
        """Secure the last graph's dates and clear damage away, before the work database opens."""
        _ = self._extraction, self._dates, self._own_entries
        repair.prepare(self._folder)

    def extract(self, database: DuckDBPyConnection, is_plain: bool) -> None:
        """Point the sources at the facts. `is_plain` is false where the tables get another form."""
        self._is_plain = is_plain
        Basis.forget(database)
        if all(file.is_relative_to(self._folder.current) for file in self._dates.values()):
            # Otherwise an old generation holds the only dates.
            self._session.exits.enter_context(generations.removing_old_generations(self._folder))
        declare_segments(database, self._extraction.result().tables)
        previous.declare_previous(database, self._dates, contract_columns())

    def publish(self, database: DuckDBPyConnection, built: dict[str, Any]) -> None:
        """Make the public models the current graph. `built` has those, and the tests' names."""
        extracted, public = self._extraction.result(), [step_of(n, []) for n in built["public"]]
        previous.forget_previous(database, self._folder, contract_columns())
        with generations.new_generation(self._folder) as generation:
            try:
                _gather_in_main(database, built["public"])
                _write(database, Draft(generation, public))
            except duckdb.Error as error:
                raise BuildError(f"publishing failed: {error}") from None
            rules = self._own_entries + self._check_other_projects(generation)
            completion.write_vectors(database, self._folder, generation, self.vectors)
            record: generations.Record = {
                "fingerprint": extracted.fingerprint,
                "project_version": project_version(),
                RULES: rules,
            }
            record |= completion.write_manifests(database, generation, self._plan)
            generations.publish(self._folder, generation, record, is_whole=True)
        self._request.remember()
        completion.write_reports(self._folder, self._plan)
        if self._is_plain:
            basis = basis_of(extracted, self._plan)
            basis.offended = built["offended"]
            basis.store(database)
        self._session.is_work_sound = True


def _gather_in_main(database: DuckDBPyConnection, public: list[Node]) -> None:
    """A user's project can put a model in any schema, and the graph has only one."""
    for node in public:
        if node["schema"] != "main" and node["config"]["materialized"] != "table_function":
            view, rows = relation(node["alias"]), node["relation_name"]
            database.execute(f"create or replace view {view} as from {rows}")


def _write(database: DuckDBPyConnection, draft: Draft) -> None:
    def on_a_cursor(write: Callable[[DuckDBPyConnection], None]) -> None:
        with database.cursor() as cursor:
            write(cursor)

    relations: list[Step] = [step for step in draft.public if step.kind != "table_function"]
    for step in relations:
        described = database.execute(f"describe {relation(step.name)}").fetchall()
        step.columns = {column: type_ for column, type_, *_ in described}
    writes = [partial(draft.export, step=step) for step in relations if step.has_parquet]
    writes += [
        partial(draft.fill, step=s) for s in relations if published.holds_rows(s, draft.public)
    ]
    try:
        draft.open(database)
        # DuckDB gives a small table one core, so several are written at once.
        with ThreadPoolExecutor(usable_cores()) as writers:
            list(writers.map(on_a_cursor, writes))
        published.save(database)
    finally:
        database.execute(f"detach database if exists {published.PUBLISHED}")
