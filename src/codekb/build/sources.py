"""Make what the project's sources name exist in the work database."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import duckdb

from codekb.quoting import exact_file, literal

# The columns that a build reads from the graph that it replaces.
PREVIOUS = {
    "kb_nodes": """
        id uuid, created_at timestamp, updated_at timestamp, module text, addon_kind text,
        edit_policy text, attrs json, short_name text, full_name text, kind text, language text,
        line_start integer, line_end integer
    """,
    "kb_edges": "id uuid, created_at timestamp",
}
# What it copies from the last build's tables, before the models replace them.
REUSABLE = {
    "nodes": {"id": "uuid", "short_name": "text"},
    "passages": {"passage": "integer", "node_id": "uuid", "text_hash": "uuid"},
    "terms": {"term": "text", "passages": "integer[]"},
}


def declare_sources(
    database: duckdb.DuckDBPyConnection, tables: Mapping[str, Sequence[str]], previous: Path | None
) -> None:
    cases = " ".join(
        f"when {literal(name)} then [{', '.join(map(exact_file, files))}]"
        for name, files in tables.items()
    )
    database.execute(f"create or replace macro segments(name) as case name {cases} end")
    database.execute("drop schema if exists previous cascade; create schema previous")
    for name, columns in PREVIOUS.items():
        file = previous / "parquet" / f"{name}.parquet" if previous else None
        if not (file and _view_parquet(database, f"previous.{name}", file)):
            database.execute(f"create table previous.{name} ({columns})")


def declare_reusable(database: duckdb.DuckDBPyConnection, *, is_empty: bool) -> None:
    database.execute("drop schema if exists reusable cascade; create schema reusable")
    for name, types in REUSABLE.items():
        columns = ", ".join(f"{column} {type_}" for column, type_ in types.items())
        database.execute(f"create table reusable.{name} ({columns})")
        if not is_empty:
            database.execute(
                f"insert into reusable.{name} select {', '.join(types)} from kb_{name}"
            )


def _view_parquet(database: duckdb.DuckDBPyConnection, name: str, file: Path) -> bool:
    """A file that is gone or cut short costs the old timestamps, and must not stop every build."""
    try:
        database.execute(f"create view {name} as from read_parquet({exact_file(file)})")
    except duckdb.Error:
        return False
    return True
