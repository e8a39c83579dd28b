"""Run the user's projects on a generation that is about to be published, and add their models."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from codekb import selects
from codekb.build.rules.compiled import MOST_SECONDS, compiled_steps
from codekb.build.rules.projects import Entry, OwnProject
from codekb.build.work import relation_kinds
from codekb.errors import BuildError
from codekb.folder import DATABASE
from codekb.publishing import database as published
from codekb.publishing.draft import Draft
from codekb.quoting import identifier
from codekb.request import Request
from codekb.runner.executor import judge
from codekb.runner.steps import WORK, Step, relation
from codekb.search.export import parquet_file

OPT_OUT = "`--no-rules` builds the graph without that project."


class Audit:
    """It sees the public models alone, in a database of its own that can reach nothing else."""

    def __init__(
        self, request: Request, projects: Sequence[OwnProject], on_progress: Callable[[str], None]
    ) -> None:
        self.warnings: list[str] = []
        self.seconds: dict[str, float] = {}
        self._request, self._projects, self._on_progress = request, projects, on_progress
        self._steps: dict[OwnProject, list[Step]] = {}
        for project in projects if request.runs_rules else ():
            try:
                self._steps[project] = compiled_steps(project, request.folder, on_progress)
            except BuildError as error:
                raise _failure(project, str(error), "it cannot be run") from None

    def run(self, generation: Path, inherited: Sequence[Entry] = ()) -> list[Entry]:
        """Gives the record's entries. `inherited` has those of the graph that it is a copy of."""
        entries = [p.entry(self._request, has_run=p in self._steps) for p in self._projects]
        stale = [name for entry in inherited for name in entry["published"]]
        if not self._steps and not stale:
            return entries
        started = time.monotonic()
        with self._database(generation) as database:
            _drop(database, stale)
            for project, entry in zip(self._projects, entries, strict=True):
                if project in self._steps:
                    self._on_progress(f"Checking {project.folder.name}")
                    entry["published"] = self._run_project(database, project, generation)
            database.execute("use memory")
            published.save(database)
        self.seconds["rules"] = time.monotonic() - started
        return entries

    @contextmanager
    def _database(self, generation: Path) -> Iterator[DuckDBPyConnection]:
        config = {"temp_directory": str(self._request.folder.work / "rules.tmp")}
        if limit := self._request.options.get("memory_limit"):
            config["memory_limit"] = limit
        steps = [step for own in self._steps.values() for step in own if step.has_parquet]
        with duckdb.connect(config=dict(config)) as database:
            published.attach(database, generation / DATABASE)
            database.execute(f"use {published.PUBLISHED}")
            selects.lock(database, [parquet_file(generation, step.name) for step in steps])
            timer = threading.Timer(MOST_SECONDS, database.interrupt)
            timer.start()
            try:
                yield database
            finally:
                timer.cancel()

    def _run_project(
        self, database: DuckDBPyConnection, project: OwnProject, generation: Path
    ) -> list[str]:
        """Gives the names that it has published."""
        steps, failures = self._steps[project], {}
        database.execute(f"attach or replace ':memory:' as {WORK}")
        for step in steps:
            with _blamed(project, step.name):
                if step.kind != "test":
                    _create(database, step)
                    continue
                _, verdict = judge(database, step, f"({step.sql}\n)")
            if verdict and verdict.status == "fail":
                failures[step.name] = verdict.message
            elif verdict:
                self.warnings.append(verdict.message)
        if failures:
            raise _failure(project, "\n".join(failures.values()), f"{', '.join(failures)} failed")
        draft = Draft(generation, [step for step in steps if step.is_public])
        with _blamed(project, "publishing"):
            published.declare(database, draft.public)
        for step in draft.public:
            with _blamed(project, step.name):
                if published.holds_rows(step, draft.public):
                    draft.fill(database, step)
                if step.has_parquet:
                    draft.export(database, step)
        return [step.name for step in draft.public]


def _create(database: DuckDBPyConnection, step: Step) -> None:
    name = relation(step.name)
    if step.kind == "table_function":
        database.execute(f"create macro {name}({step.parameters}) as table ({step.sql}\n)")
        return
    database.execute(f"create {step.kind} {name} as ({step.sql}\n)")
    described = database.execute(f"describe {name}").fetchall()
    step.columns = {column: type_ for column, type_, *_ in described}


def _drop(database: DuckDBPyConnection, names: Sequence[str]) -> None:
    kinds = relation_kinds(database) if names else {}
    for name in names:
        database.execute(f"drop {kinds.get(name, 'macro table')} {identifier(name)}")


@contextmanager
def _blamed(project: OwnProject, name: str) -> Iterator[None]:
    try:
        yield
    except duckdb.InterruptException:
        raise _failure(project, f"{name} was stopped", f"it ran for {MOST_SECONDS} s") from None
    except duckdb.Error as error:
        raise _failure(project, f"{name}: {error}", f"{name} failed") from None


def _failure(project: OwnProject, cause: str, summary: str) -> BuildError:
    return BuildError(f"{project.folder}: {cause}\nNothing was published: {summary}. {OPT_OUT}")
