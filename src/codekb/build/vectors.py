"""The second half of `codekb build`: embed a graph that is published already.

It runs the `kb_vectors` model and its tests in a database of its own, and takes no build lock, so
the graph can be read and rebuilt meanwhile.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb

from codekb.build.compiled import compiled_project
from codekb.errors import BuildError
from codekb.publishing.checksums import Checksums
from codekb.publishing.completion import write_vectors
from codekb.request import Request
from codekb.runner.changes import Changes
from codekb.runner.executor import Executor
from codekb.runner.facts import RawTables
from codekb.runner.steps import WORK
from codekb.search import choice
from codekb.search.export import parquet_file, parquet_rows
from codekb.search.layer import attach, read_layer
from codekb.search.step import EmbeddingStep


@dataclass
class Embedded:
    texts: int = 0
    """How many went through a model. The others were stored or cached."""
    failures: list[str] = field(default_factory=list)
    """Why a model was not to be had. The graph and keyword search work without it."""


def embed_graph(request: Request, on_progress: Callable[[str], None] = lambda _: None) -> Embedded:
    """Give the current graph its vectors, unless the request says not to."""
    if not request.embeds or _has_all_vectors(request):
        return Embedded()
    folder = request.folder
    spill: dict[str, Any] = {"temp_directory": str(folder.work / "vectors.tmp")}
    with EmbeddingStep(request, on_progress) as step, duckdb.connect(config=spill) as database:
        generation = _current(request)
        database.execute(f"""
            pragma disable_progress_bar; attach ':memory:' as {WORK}; use {WORK};
            create table kb_passages as from {parquet_rows(generation, "kb_passages")}
        """)
        vectors = step.run(database, "kb_passages")
        if len(step.failures) < len(choice.chosen_models(folder, request.options)):
            vectors.create_view("kb_vectors")
            _test(database)
            write_vectors(database, folder, generation, step)
            with suppress(FileNotFoundError):  # Later builds may have removed the generation.
                if known := Checksums(generation):
                    known.record([parquet_file(generation)])
        return Embedded(step.embedded, list(step.failures.values()))


def _current(request: Request) -> Path:
    """Only this generation is sure to have its Parquet files."""
    request.folder.require_generation()
    return Path(os.path.realpath(request.folder.current))


def _test(database: duckdb.DuckDBPyConnection) -> None:
    project = compiled_project()
    tests = [step for step in project.steps.values() if "kb_vectors" in step.needs]
    executor = Executor(Changes(project, RawTables({}, (), {}), None), project.steps, ())
    for test in tests:
        executor.run(database, test)
    if failed := [v.message for v in executor.verdicts.values() if v.status == "fail"]:
        raise BuildError("\n".join(["The graph was published, but not its vectors:", *failed]))


def _has_all_vectors(request: Request) -> bool:
    """Told without loading a model, so that a build with nothing to do stays quick."""
    folder, layer = request.folder, read_layer(request.folder)
    named = any(option in request.options for option in choice.OPTIONS.values())
    # A model that is named again may have new weights under its old name.
    if named or {s.model for s in layer.values()} != set(choice.chosen_models(folder, {})):
        return False
    generation = _current(request)
    with duckdb.connect() as database:
        if not all(attach(database, folder, store) for store in layer.values()):
            return False
        holders = [parquet_rows(generation, "kb_vectors"), *(s.rows for s in layer.values())]
        lacking = " or ".join(f"text_hash not in (select text_hash from {h})" for h in holders)
        query = f"select 1 from {parquet_rows(generation, 'kb_passages')} where {lacking} limit 1"
        try:
            return not database.sql(query).fetchall()
        except duckdb.Error:
            return False
