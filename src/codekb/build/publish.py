"""Copy the public models into a new generation, and make it current in one step."""

import os
import shutil
import uuid
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from codekb.errors import BuildError
from codekb.folder import DATABASE, GraphFolder
from codekb.quoting import identifier, literal

PARQUET = "format parquet, compression zstd, compression_level 1"
WRITERS = 2


class PublicModel(NamedTuple):
    name: str
    relation: str
    materialized: str
    parameters: Sequence[str] | str | None
    has_parquet: bool
    sql: str
    description: str
    column_descriptions: Mapping[str, str]


@contextmanager
def new_generation(folder: GraphFolder) -> Iterator[Path]:
    """An empty generation, which becomes current if the block ends well."""
    previous = folder.generation()
    _remove_generations(folder, keep=previous)
    # DuckDB caches open databases by path, so a name is never used twice.
    generation = folder.generations / f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{uuid.uuid4().hex[:8]}"
    (generation / "parquet").mkdir(parents=True)
    link = folder.path / "next"
    try:
        yield generation
        for file in (*generation.rglob("*"), generation):
            _flush_to_disk(file)
        link.unlink(missing_ok=True)
        link.symlink_to(generation.relative_to(folder.path))
    except BaseException:
        shutil.rmtree(generation, ignore_errors=True)
        raise
    if not folder.current.is_symlink() and folder.current.is_dir():
        shutil.rmtree(folder.current)  # A copy of the graph's folder can turn the link into one.
    # `previous` stays until the next build, for a reader that has just resolved the link.
    link.replace(folder.current)


def write_graph(work: DuckDBPyConnection, models: Sequence[PublicModel], generation: Path) -> None:
    """Write the database and the Parquet files. `models` come in the order of building."""

    def write_parquet(model: PublicModel) -> None:
        file = literal(generation / "parquet" / f"{model.name}.parquet")
        with work.cursor() as cursor:
            cursor.execute(f"copy {model.relation} to {file} ({PARQUET})")

    exported = [m for m in models if m.has_parquet and m.materialized != "table_function"]
    # DuckDB gives a table of under 120,000 rows one core, so several are written at once.
    with ThreadPoolExecutor(WRITERS) as writers:
        database = writers.submit(_write_database, work.cursor(), models, generation / DATABASE)
        try:
            list(writers.map(write_parquet, exported))
            database.result()
        except duckdb.Error as error:
            raise BuildError(f"publishing failed: {error}") from None


def _write_database(work: DuckDBPyConnection, models: Sequence[PublicModel], file: Path) -> None:
    ((work_name,),) = work.sql("select current_database()").fetchall()
    # Nothing reads a generation that was cut short, so it needs no log to recover from.
    options = "storage_version 'v1.2.0', recovery_mode no_wal_writes"
    work.execute(f"attach {literal(file)} as published ({options})")
    try:
        work.execute("use published")
        for model in models:
            work.execute(_creation(model, models, work_name))
        work.execute("checkpoint published")
    finally:
        work.execute(f"use {identifier(work_name)}; detach published")
        work.close()


def _creation(model: PublicModel, models: Sequence[PublicModel], work_name: str) -> str:
    name = identifier(model.name)
    # ref() spells out the work database, but the file must work under any name.
    body = model.sql
    for other in models:
        body = body.replace(other.relation, identifier(other.name))
    if model.materialized == "table_function":
        given = model.parameters or ()
        parameters = given if isinstance(given, str) else ", ".join(given)
        kind, statements = "macro table", [f"create macro {name}({parameters}) as table ({body}\n)"]
    else:
        # A view of a model that is not public has nothing to stand on, so its rows are copied.
        is_view = model.materialized == "view" and f"{identifier(work_name)}." not in body
        kind, query = ("view", body) if is_view else ("table", f"from {model.relation}")
        statements = [f"create {kind} {name} as {query}\n"]
        statements += [
            f"comment on column {name}.{identifier(column)} is {literal(text.strip())}"
            for column, text in model.column_descriptions.items()
        ]
    statements.append(f"comment on {kind} {name} is {literal(model.description.strip())}")
    return ";".join(statements)


def _remove_generations(folder: GraphFolder, keep: Path | None) -> None:
    for generation in folder.generations.glob("*"):
        if generation != keep:
            shutil.rmtree(generation, ignore_errors=True)


def _flush_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
