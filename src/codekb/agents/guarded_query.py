"""Run an agent's SQL or Cypher so that it can only read the graph, and only for a while.

An interrupt does not stop one long function call, so the query runs in a child that can be killed.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any, Literal

import duckdb

from codekb import selects
from codekb.agents.paging import page
from codekb.errors import InputError
from codekb.folder import DATABASE
from codekb.query.result import Result
from codekb.search.export import declare_vectors, parquet_file
from codekb_extract.engine.processes import end_after

MEMORY_BYTES = 2 * 10**9
OWN_FUNCTIONS = """
    select function_name from duckdb_functions()
    where function_type = 'table_macro' and not internal
"""


def run_guarded(
    language: Literal["sql", "cypher"],
    source: Path,
    query: str,
    limit: int,
    offset: int,
    seconds: int,
) -> dict[str, Any]:
    """One page of the query's rows. `source` is a generation, or the Cypher engine's file."""
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=json.dumps([language, str(source), query, limit, offset, seconds]),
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
    graph.execute(f"set memory_limit = '{MEMORY_BYTES}B'; set temp_directory = ''")
    selects.lock(graph, [parquet_file(generation)])
    return graph


def _check(graph: duckdb.DuckDBPyConnection, query: str) -> None:
    nodes = selects.parse_select(graph, query)
    if selects.table_functions(nodes):  # Listing the graph's own takes longer than most queries.
        own = [name for (name,) in graph.sql(OWN_FUNCTIONS).fetchall()]
        selects.check_table_functions(nodes, own)


def _sql(generation: Path, query: str) -> Result:
    graph = _connect(generation)
    _check(graph, query)
    return Result(graph.sql(query))


def _cypher(file: Path, query: str) -> Result:
    from codekb.cypher.engine import run

    return run(file, query, memory_bytes=MEMORY_BYTES)


def _main() -> None:
    language, source, query, limit, offset, seconds = json.load(sys.stdin)
    # If the server is killed, nobody is left to enforce the time limit.
    end_after(seconds + 1)
    try:
        run = _sql if language == "sql" else _cypher
        answer = page(run(Path(source), query), limit, offset)
    except (duckdb.Error, InputError, RecursionError) as error:
        answer = {"error": str(error)[:2000]}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    _main()
