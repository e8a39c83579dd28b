"""One build by the runner: update the work database, test it, and publish a generation."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from codekb.build import previous, repair
from codekb.build.cores import Cores
from codekb.build.memory import limit_memory
from codekb.build.outcome import Outcome
from codekb.build.rules.audit import Audit
from codekb.build.rules.projects import RULES
from codekb.build.session import Session
from codekb.build.sources import basis_of
from codekb.build.updating import is_worth_updating, last_basis, make_executor
from codekb.build.work import Basis
from codekb.errors import BuildError
from codekb.folder import DATABASE
from codekb.project import project_version
from codekb.publishing import completion, generations
from codekb.publishing import database as published
from codekb.publishing.draft import Draft, Revision, link_or_copy
from codekb.publishing.write_back import writing_back
from codekb.request import Request
from codekb.runner.changes import SCRATCH
from codekb.runner.executor import Executor
from codekb.runner.facts import declare_segments
from codekb.runner.schedule import Schedule, Task
from codekb.runner.steps import WORK, Project
from codekb.search.export import parquet_file
from codekb_extract.engine.pool import usable_cores
from codekb_extract.engine.survey import extractor_version
from codekb_extract.files.plan import Plan
from codekb_extract.pipeline import Extracted

MOST_THREADS = 4
MOST_GROWTH = 1.5
"""Updates leave dead rows in a database. It is written anew once it has grown by this factor."""


class Replay:
    def __init__(
        self,
        session: Session,
        request: Request,
        plan: Plan,
        project: Project,
        audit: Audit,
        on_progress: Callable[[str], None],
    ) -> None:
        self._session, self._request, self._plan, self._project = session, request, plan, project
        self._folder, self._audit, self._on_progress = session.folder, audit, on_progress
        self._outcome = Outcome()
        self._cursors: dict[int, DuckDBPyConnection] = {}
        self._running: set[str] = set()
        self._started = 0

    def run(
        self, extraction: Callable[[], Extracted], *, defers: bool, is_thrifty: bool
    ) -> Outcome:
        """With `defers`, the generation may be left for `complete_latest` to finish."""
        last = last_basis(self._session, self._project)
        base = self._base(last)
        with ExitStack() as stack:
            # All this happens while the files are read.
            database = self._database = self._session.database()
            dates = None if base else previous.find_previous(self._folder)
            if not dates or all(f.is_relative_to(self._folder.current) for f in dates.values()):
                # Otherwise an old generation holds the only dates.
                stack.enter_context(generations.removing_old_generations(self._folder))
            generation = stack.enter_context(generations.new_generation(self._folder))
            database.execute(f"attach ':memory:' as {SCRATCH} (block_size 16384)")
            stack.callback(self._tidy_up)
            draft = Draft(generation, self._project.public)
            if base:  # If the copy fails here, it fails again where it is needed.
                stack.enter_context(ThreadPoolExecutor(1)).submit(self._session.spare_copy, base)
            else:
                draft.open(database)

            extracted = self._outcome.extracted = extraction()
            self._outcome.seconds["extract"] = extracted.seconds
            basis = basis_of(extracted, self._plan)
            last = last if is_worth_updating(extracted) else None
            self._outcome.is_incremental = last is not None
            executor = make_executor(self._project, extracted, basis, last)
            columns = {name: self._project.steps[name].columns for name in previous.TABLES}
            previous.declare_previous(database, dates, columns)
            self._session.is_work_sound = False
            Basis.forget(database)
            if base and last:
                draft = Revision(generation, executor.changes, base, self._session.spare_copy)
            if is_thrifty:
                limit_memory(database, extracted.tables)
            # Parquet files can only be updated from those of the base.
            lacks_parquet = completion.UNEXPORTED in generations.read_record(base)
            defers = isinstance(draft, Revision) and (defers or lacks_parquet)
            schedule = self._run_tasks(executor, draft, exports=not defers)

            basis = replace(
                basis, unfinished=self._unfinished(schedule), offended=sorted(executor.offended)
            )
            try:
                self._judge(schedule, executor)
                self._publish(draft, base, defers=defers)
                basis.generation = generation.name
            finally:
                with suppress(duckdb.Error):
                    declare_segments(database, extracted.tables)  # For `codekb dbt` to use.
                    previous.forget_previous(database, self._folder, columns)
                    basis.store(database)
                    self._session.is_work_sound = True
        self._outcome.tables_run = executor.tables_run
        return self._outcome

    def _base(self, last: Basis | None) -> Path | None:
        """The published generation that holds the same rows as the work database."""
        generation = self._folder.generation()
        if not (last and generation and generation.name == last.generation):
            return None
        record = generations.read_record(generation)
        most_bytes = MOST_GROWTH * record.get("whole_bytes", 0) + 3 * 10**7
        is_usable = (
            record.get("settings") == self._settings()
            and (generation / DATABASE).stat().st_size < most_bytes
            and repair.is_undamaged(generation)
        )
        return generation if is_usable else None

    def _settings(self) -> str:
        """What a new `exclude` leaves out must not stay in the file as dead rows."""
        return ascii([repository.settings for repository in self._plan.repositories])

    def _run_tasks(self, executor: Executor, draft: Draft, *, exports: bool) -> Schedule:
        tasks = list(self._tasks(executor, draft, exports))
        self._total, self._cores = len(tasks), Cores(self._database)
        schedule = Schedule(tasks)
        try:
            with writing_back(draft.generation, self._session.work_descriptor):
                schedule.run(min(usable_cores(), MOST_THREADS), self._interrupt)
        finally:
            self._cores.share(1, at_once=True)
            self._cores.close()
        return schedule

    def _tasks(self, executor: Executor, draft: Draft, exports: bool) -> Iterator[Task]:
        def task(name: str, needs: list[str], run: Callable[[DuckDBPyConnection], None]) -> Task:
            return Task(name, needs, partial(self._perform, name, run))

        for step in self._project.steps.values():
            yield task(step.name, step.needs, partial(executor.run, step=step))
        yield task("publish:open", [], draft.open)
        filled = []
        for step in self._project.public:
            if published.holds_rows(step, draft.public):
                filled.append(name := f"publish:{step.name}")
                yield task(name, [step.name, "publish:open"], partial(draft.fill, step=step))
            if exports and step.has_parquet:
                yield task(f"export:{step.name}", [step.name], partial(draft.export, step=step))
        yield task("publish:save", filled, published.save)

    def _perform(self, name: str, run: Callable[[DuckDBPyConnection], None]) -> None:
        if not (cursor := self._cursors.get(threading.get_ident())):
            cursor = self._cursors[threading.get_ident()] = self._database.cursor()
            cursor.execute(f"use {WORK}")
        self._started += 1
        self._on_progress(f"Building {self._started}/{self._total} {name}")
        self._running.add(name)
        self._cores.share(len(self._running))
        started = time.monotonic()
        try:
            run(cursor)
        finally:
            self._running.discard(name)
            self._cores.share(len(self._running))
            step = self._project.steps.get(name)
            label = f"{'test' if step.kind == 'test' else 'model'}:{name}" if step else name
            self._outcome.seconds[label] = time.monotonic() - started

    def _interrupt(self) -> None:
        for cursor in self._cursors.values():
            cursor.interrupt()

    def _unfinished(self, schedule: Schedule) -> list[str]:
        return sorted(schedule.unfinished.intersection(self._project.steps))

    def _judge(self, schedule: Schedule, executor: Executor) -> None:
        """Raise unless every step ran and every test passed."""
        verdicts = dict(sorted(executor.verdicts.items()))
        self._outcome.warnings += [v.message for v in verdicts.values() if v.status == "warn"]
        causes = {name: f"{name}: {error}" for name, error in schedule.failures.items()}
        causes |= {name: v.message for name, v in verdicts.items() if v.status == "fail"}
        if causes:
            summary = f"Nothing was published: {', '.join(causes)} failed."
            raise BuildError("\n".join([*causes.values(), summary]))

    def _publish(self, draft: Draft, base: Path | None, *, defers: bool) -> None:
        earlier = generations.read_record(base) if isinstance(draft, Revision) else {}
        rules = self._audit.run(draft.generation, earlier.get(RULES, ()))
        self._outcome.warnings += self._audit.warnings
        self._outcome.seconds |= self._audit.seconds
        started, generation = time.monotonic(), draft.generation
        self._on_progress("Publishing")
        assert self._outcome.extracted
        record = {
            RULES: rules,
            "fingerprint": self._outcome.extracted.fingerprint,
            "project_version": project_version(),
            "extractor_version": extractor_version(),
            "settings": self._settings(),
            "whole_bytes": earlier.get("whole_bytes") or os.path.getsize(generation / DATABASE),
        }
        if defers:
            assert base and isinstance(draft, Revision)
            behind = earlier.get(completion.UNEXPORTED, {})
            record[completion.UNEXPORTED] = {
                step.name: behind.get(step.name, False) or draft.is_touched(step)
                for step in draft.public
                if step.has_parquet
            }
            link_or_copy(parquet_file(base), parquet_file(generation))
        else:
            completion.write_stored_vectors(self._database, self._request, generation)
            record |= completion.write_manifests(self._database, generation, self._plan)
        generations.publish(self._folder, generation, record, is_whole=not defers)
        self._request.remember()
        if not defers:
            completion.write_reports(self._folder, self._plan)
        self._outcome.seconds["publish"] = time.monotonic() - started

    def _tidy_up(self) -> None:
        for cursor in self._cursors.values():
            cursor.close()
        for name in (SCRATCH, published.PUBLISHED):
            with suppress(duckdb.Error):
                self._database.execute(f"detach database if exists {name}")
