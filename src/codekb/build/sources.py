"""Make what the project's sources name exist in the work database."""

from collections.abc import Mapping, Sequence

import duckdb

from codekb.quoting import exact_file, literal

# What a build copies from the last one's tables, before the models replace them.
REUSABLE = {
    "nodes": {"id": "uuid", "short_name": "text"},
    "passages": {"passage": "integer", "node_id": "uuid", "text_hash": "uuid"},
    "terms": {"term": "text", "passages": "integer[]"},
}


def declare_segments(
    database: duckdb.DuckDBPyConnection, tables: Mapping[str, Sequence[str]]
) -> None:
    cases = " ".join(
        f"when {literal(name)} then [{', '.join(map(exact_file, files))}]"
        for name, files in tables.items()
    )
    database.execute(f"create or replace macro segments(name) as case name {cases} end")


def declare_reusable(database: duckdb.DuckDBPyConnection, *, is_empty: bool) -> None:
    database.execute("drop schema if exists reusable cascade; create schema reusable")
    for name, types in REUSABLE.items():
        columns = ", ".join(f"{column} {type_}" for column, type_ in types.items())
        database.execute(f"create table reusable.{name} ({columns})")
        if not is_empty:
            database.execute(
                f"insert into reusable.{name} select {', '.join(types)} from kb_{name}"
            )
