"""Run an agent's SQL so that it can only read the graph, and only for a while.

DuckDB's settings are not enough: with external access off, COPY can still overwrite the database,
some table functions change the process, and an interrupt does not stop one long function call. So
the statement must be one SELECT that calls known table functions, in a child that can be killed.
"""

import json
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb

from codekb.agents.paging import page
from codekb.errors import InputError
from codekb.folder import DATABASE
from codekb.query.result import Result
from codekb.quoting import literal
from codekb.search.export import declare_vectors, parquet_file

MEMORY_LIMIT = "2GB"
OWN_FUNCTIONS = """
    select function_name from duckdb_functions()
    where function_type = 'table_macro' and not internal
"""
HARMLESS_TABLE_FUNCTIONS = (
    *("generate_series", "json_each", "json_tree", "range", "unnest"),
    *("duckdb_columns", "duckdb_functions", "duckdb_tables", "duckdb_views"),
)


def run_guarded(
    generation: Path, query: str, limit: int, offset: int, seconds: int
) -> dict[str, Any]:
    """One page of the query's rows."""
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=json.dumps([str(generation), query, limit, offset, seconds]),
            capture_output=True,
            text=True,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"the query was stopped after {seconds} s") from None
    if child.returncode:
        raise InputError(f"the query ended its process, with status {child.returncode}")
    answer: dict[str, Any] = json.loads(child.stdout)
    if "error" in answer:
        raise InputError(answer["error"])
    return answer


def _connect(generation: Path) -> duckdb.DuckDBPyConnection:
    graph = duckdb.connect(generation / DATABASE, read_only=True)
    declare_vectors(graph, generation)
    graph.execute(f"""
        pragma disable_progress_bar;
        set memory_limit = '{MEMORY_LIMIT}';
        set temp_directory = '';
        set autoinstall_known_extensions = false;
        set autoload_known_extensions = false;
        set python_enable_replacements = false;
        set allowed_paths = [{literal(parquet_file(generation))}];
        set enable_external_access = false;
        set lock_configuration = true;
    """)
    return graph


def _check(graph: duckdb.DuckDBPyConnection, query: str) -> None:
    ((serialised,),) = graph.sql(f"select json_serialize_sql({literal(query)})").fetchall()
    tree = json.loads(serialised)
    if tree["error"] and tree["error_type"] == "parser":
        raise InputError(f"Parser Error: {tree['error_message']}")
    if tree["error"] or len(tree["statements"]) != 1 or "\0" in query:
        raise InputError("only one SELECT statement is allowed")
    if called := set(_table_functions(tree)) - set(HARMLESS_TABLE_FUNCTIONS):
        allowed = sorted(name for (name,) in graph.sql(OWN_FUNCTIONS).fetchall())
        if refused := called - set(allowed):
            raise InputError(
                f"the table function {min(refused)} is not allowed; "
                f"there are {', '.join([*allowed, *HARMLESS_TABLE_FUNCTIONS])}"
            )


def _table_functions(tree: Any) -> Iterator[str]:
    if isinstance(tree, dict):
        if tree.get("type") == "TABLE_FUNCTION":
            yield tree["function"].get("function_name", "").lower()
        tree = list(tree.values())
    if isinstance(tree, list):
        for branch in tree:
            yield from _table_functions(branch)


def _main() -> None:
    generation, query, limit, offset, seconds = json.load(sys.stdin)
    # If the server is killed, nobody is left to enforce the time limit.
    signal.alarm(seconds + 1)
    try:
        graph = _connect(Path(generation))
        _check(graph, query)
        answer = page(Result(graph.sql(query)), limit, offset)
    except (duckdb.Error, InputError, RecursionError) as error:
        answer = {"error": str(error)[:2000]}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    _main()
