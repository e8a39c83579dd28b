"""One table as it would be if some files held other content. Nothing is saved or published."""

import tempfile
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

from codekb.build import previous
from codekb.build.compiled import compiled_project
from codekb.build.session import Session
from codekb.build.sources import basis_of, start_extraction
from codekb.build.updating import is_worth_updating, last_basis, make_executor
from codekb.errors import BuildError
from codekb.request import Request
from codekb.runner.changes import SCRATCH
from codekb.runner.executor import Executor
from codekb.runner.schedule import Schedule, Task
from codekb.runner.steps import WORK, Step, relation
from codekb_extract.engine.pool import usable_cores
from codekb_extract.engine.survey import Survey, survey
from codekb_extract.files.fileset import make_entry

Contents = Mapping[tuple[str, str], bytes | None]
"""By repository and path. None stands for no file."""


def rows_with(request: Request, contents: Contents, table: str) -> list[dict[str, Any]]:
    """The rows that `table` would have. It costs about as much as a build after that edit."""
    with Session(request) as session, tempfile.TemporaryDirectory(dir=session.folder.work) as name:
        plan = replace(request.plan(), scratch=Path(name, "raw"))
        seen = _with_stand_ins(survey(plan), contents, Path(name))
        with closing(start_extraction(plan, lambda _: None, seen)) as extraction:
            project = compiled_project(lambda _: None)
            last = last_basis(session, project)
            extracted = extraction.result()
        last = last if is_worth_updating(extracted) else None
        executor = make_executor(project, extracted, basis_of(extracted, plan), last)
        database = session.database()
        try:
            database.execute(f"attach ':memory:' as {SCRATCH} (block_size 16384)")
            columns = {name: project.steps[name].columns for name in previous.TABLES}
            previous.declare_previous(database, {}, columns)
            _run(database, executor, project.upstream(table))
            rows = database.sql(f"from {relation(table)}")
            found = [dict(zip(rows.columns, row, strict=True)) for row in rows.fetchall()]
        except duckdb.Error as error:
            raise BuildError(str(error)) from None
        session.roll_back()
    return found


def _with_stand_ins(seen: Survey, contents: Contents, folder: Path) -> Survey:
    entries = {
        (repo, entry.path): entry
        for repo, file_set in seen.file_sets.items()
        for entry in file_set.entries
    }
    for number, (place, content) in enumerate(contents.items()):
        replaced = entries.pop(place, None)
        if content is not None:
            (file := folder / str(number)).write_bytes(content)
            is_ignored = bool(replaced and replaced.ignored)
            entry = make_entry(place[1], file.stat(), is_ignored)
            entries[place] = entry._replace(stand_in=str(file))
    file_sets = {repo: replace(files, entries=[]) for repo, files in seen.file_sets.items()}
    for place in sorted(entries):
        file_sets[place[0]].entries.append(entries[place])
    return replace(seen, file_sets=file_sets)


def _run(database: duckdb.DuckDBPyConnection, executor: Executor, steps: list[Step]) -> None:
    def perform(step: Step) -> None:
        with database.cursor() as cursor:
            executor.run(cursor.execute(f"use {WORK}"), step)

    schedule = Schedule([Task(step.name, step.needs, partial(perform, step)) for step in steps])
    schedule.run(usable_cores())
    for name, error in schedule.failures.items():
        raise BuildError(f"{name}: {error}")
