"""The nodes and edges of the graph that a build replaces, from which it takes their dates."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import duckdb

from codekb.folder import DATABASE, GraphFolder
from codekb.publishing.checksums import Checksums
from codekb.quoting import definitions, exact_file, literal
from codekb.search.export import parquet_file

TABLES = ("kb_nodes", "kb_edges")
Columns = Mapping[str, Mapping[str, str]]
"""By table, the type of each column."""


def find_previous(folder: GraphFolder) -> dict[str, Path]:
    """A sound Parquet file for each table that has any sound copy."""
    known, found = Checksums(folder.current), {}
    for table in TABLES:
        file, salvaged = parquet_file(folder.current, table), _salvage(folder) / f"{table}.parquet"
        if known.matches(file):
            found[table] = file
        elif any(_read_out(copy, table, salvaged) for copy in _copies(folder, table)):
            found[table] = salvaged
    return found


def declare_previous(
    database: duckdb.DuckDBPyConnection, files: Mapping[str, Path] | None, columns: Columns
) -> None:
    """With None for `files`, the work database's own tables are those of the published graph."""
    database.execute("drop schema if exists previous cascade; create schema previous")
    for table in TABLES:
        if files is None:
            database.execute(f"create view previous.{table} as from main.{table}")
        elif file := files.get(table):
            rows = f"read_parquet({exact_file(file)})"
            database.execute(f"create view previous.{table} as from {rows}")
        else:
            database.execute(f"create table previous.{table} ({definitions(columns[table])})")


def forget_previous(
    database: duckdb.DuckDBPyConnection, folder: GraphFolder, columns: Columns
) -> None:
    """Its files may hold another release's text, and must be free to go."""
    declare_previous(database, {}, columns)
    shutil.rmtree(_salvage(folder), ignore_errors=True)


def _copies(folder: GraphFolder, table: str) -> Iterator[Path]:
    """The files that may hold the table, latest first. A database checks its own blocks."""
    for generation in (folder.current, *folder.replaced_generations()):
        yield generation / DATABASE
        known, file = Checksums(generation), parquet_file(generation, table)
        if file not in known or known.matches(file):
            yield file
        if generation == folder.current:
            yield folder.work_database


def _read_out(copy: Path, table: str, target: Path) -> bool:
    if not copy.is_file():
        return False
    target.parent.mkdir(exist_ok=True)
    # A database of its own, since DuckDB gives up one that has met some kinds of damage.
    with suppress(duckdb.Error, UnicodeError), duckdb.connect() as database:
        database.execute("pragma disable_progress_bar")
        rows = f"read_parquet({exact_file(copy)})"
        if copy.suffix != ".parquet":
            database.execute(f"attach {literal(copy)} as old (read_only)")
            rows = f"old.{table}"
        database.execute(f"copy (select distinct on (id) * from {rows}) to {literal(target)}")
        return True
    return False


def _salvage(folder: GraphFolder) -> Path:
    return folder.work / "previous"
