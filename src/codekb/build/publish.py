"""Copy the public models into a new generation, and make it current in one step."""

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

from codekb.build import releases
from codekb.build.checksums import Checksums
from codekb.errors import BuildError
from codekb.folder import DATABASE, GraphFolder, flush_to_disk
from codekb.quoting import identifier, literal

PARQUET = "format parquet, compression zstd, compression_level 1, dictionary_size_limit 2000"
WRITERS = 2
"""DuckDB gives a table of under 120,000 rows one core, so several are copied at once."""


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
    remove_old_generations(folder)
    # DuckDB caches open databases by path, so a name is never used twice.
    generation = folder.generations / f"{datetime.now(UTC):%Y%m%dT%H%M%S}-{uuid.uuid4().hex[:8]}"
    (generation / "parquet").mkdir(parents=True)
    link = folder.path / "next"
    try:
        yield generation
        releases.mark(generation)
        Checksums(generation).record(file for file in generation.rglob("*") if file.is_file())
        for file in (*generation.rglob("*"), generation):
            flush_to_disk(file)
        link.unlink(missing_ok=True)
        link.symlink_to(generation.relative_to(folder.path))
    except BaseException:
        shutil.rmtree(generation, ignore_errors=True)
        raise
    if not folder.current.is_symlink() and folder.current.is_dir():
        shutil.rmtree(folder.current)  # A copy of the graph's folder can turn the link into one.
    link.replace(folder.current)
    releases.clear_generations(folder)


def remove_old_generations(folder: GraphFolder) -> None:
    """One that was replaced stays until the next build, for a reader that has just found it."""
    for generation in folder.replaced_generations():
        shutil.rmtree(generation, ignore_errors=True)


def declare_exports(work: DuckDBPyConnection, exports: Path) -> None:
    """Give the marts' post-hook an empty folder for their Parquet files."""
    shutil.rmtree(exports, ignore_errors=True)
    exports.mkdir()
    file = f"{literal(exports)} || '/' || name || '.parquet'"
    work.execute(f"create or replace macro export_file(name) as {file}")


def write_graph(
    work: DuckDBPyConnection, models: Sequence[PublicModel], exports: Path, generation: Path
) -> None:
    """Write the database, and the Parquet files that are not in `exports` already.

    `models` come in the order of building.
    """
    try:
        for model in models:
            file = generation / "parquet" / f"{model.name}.parquet"
            if (exports / file.name).exists():
                shutil.move(exports / file.name, file)
            elif model.has_parquet and model.materialized != "table_function":
                work.execute(f"copy {model.relation} to {literal(file)} ({PARQUET})")
        _write_database(work, models, generation / DATABASE)
    except duckdb.Error as error:
        raise BuildError(f"publishing failed: {error}") from None


def _write_database(work: DuckDBPyConnection, models: Sequence[PublicModel], file: Path) -> None:
    ((work_name,),) = work.sql("select current_database()").fetchall()
    creations = [_creation(model, models, work_name) for model in models]

    def create(statements: str) -> None:
        with work.cursor() as cursor:
            cursor.execute(f"use published; {statements}")

    # Nothing reads a generation that was cut short, so it needs no log to recover from.
    options = "storage_version 'v1.2.0', recovery_mode no_wal_writes"
    work.execute(f"attach {literal(file)} as published ({options})")
    try:
        with ThreadPoolExecutor(WRITERS) as writers:
            list(writers.map(create, [sql for kind, sql in creations if kind == "table"]))
        create(";".join(sql for kind, sql in creations if kind != "table"))
        work.execute("checkpoint published")
    finally:
        work.execute("detach published")


def _creation(model: PublicModel, models: Sequence[PublicModel], work_name: str) -> tuple[str, str]:
    """What kind of object the model becomes, and the statements that make it."""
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
    return kind, ";".join(statements)
