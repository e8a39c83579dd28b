"""Check SQL that others wrote, and lock the database that runs it.

DuckDB's settings are not enough: with external access off, COPY can still overwrite the database,
and some table functions change the process. So a query must be one SELECT that calls known ones.
"""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from codekb.errors import InputError
from codekb.quoting import literal

HARMLESS_TABLE_FUNCTIONS = (
    *("generate_series", "json_each", "json_tree", "range", "unnest"),
    *("duckdb_columns", "duckdb_functions", "duckdb_tables", "duckdb_views"),
)
Node = dict[str, Any]


def lock(database: DuckDBPyConnection, allowed: Sequence[Path]) -> None:
    """From now on it can reach no network, no extension, and no file but these."""
    database.execute(f"""
        pragma disable_progress_bar;
        set autoinstall_known_extensions = false;
        set autoload_known_extensions = false;
        set python_enable_replacements = false;
        set allowed_paths = {literal(allowed)};
        set enable_external_access = false;
        set lock_configuration = true;
    """)


def parse_select(database: DuckDBPyConnection, query: str) -> list[Node]:
    """Every node of the query's syntax tree."""
    ((serialised,),) = database.sql(f"select json_serialize_sql({literal(query)})").fetchall()
    tree = json.loads(serialised)
    if tree["error"] and tree["error_type"] == "parser":
        raise InputError(cypher_pointer(query) or f"Parser Error: {tree['error_message']}")
    if tree["error"] or len(tree["statements"]) != 1 or "\0" in query:
        raise InputError("only one SELECT statement is allowed")
    return list(nodes_of(tree))


def cypher_pointer(failed_query: str) -> str | None:
    if re.match(r"\s*(OPTIONAL\s+)?MATCH\b", failed_query, re.I):
        return "this is Cypher, not SQL; give it to codekb cypher"
    return None


def table_functions(nodes: Sequence[Node]) -> set[str]:
    calls = (node["function"] for node in nodes if node.get("type") == "TABLE_FUNCTION")
    return {call.get("function_name", "").lower() for call in calls}


def check_table_functions(nodes: Sequence[Node], own: Collection[str]) -> None:
    """`own` has those that the graph defines."""
    allowed = [*sorted(own), *HARMLESS_TABLE_FUNCTIONS]
    if refused := table_functions(nodes) - set(allowed):
        raise InputError(
            f"the table function {min(refused)} is not allowed; there are {', '.join(allowed)}"
        )


def nodes_of(tree: Node) -> Iterator[Node]:
    pending: list[Any] = [tree]
    while pending:
        if isinstance(part := pending.pop(), dict):
            yield part
            pending += part.values()
        elif isinstance(part, list):
            pending += part
