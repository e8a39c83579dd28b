"""Read-only access to whichever generation of a graph is current."""

import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import duckdb

from codekb.errors import InputError
from codekb.folder import DATABASE, GraphFolder
from codekb.query.result import Result
from codekb.quoting import Value, literal
from codekb.search.export import declare_vectors
from codekb.selects import cypher_pointer


def connect(generation: Path) -> duckdb.DuckDBPyConnection:
    """A read-only connection that downloads nothing and spills outside the generation."""
    try:
        # Options given to connect() would clash with the user's own connection to this file.
        connection = duckdb.connect(str(generation / DATABASE), read_only=True)
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"cannot open the graph ({cause}); run codekb build") from None
    connection.execute("set autoinstall_known_extensions = false")
    spill = str(Path(tempfile.gettempdir(), f"codekb-{generation.name}"))
    if connection.sql("select current_setting('temp_directory')").fetchall() != [(spill,)]:
        connection.execute(f"set temp_directory = {literal(spill)}")
    return connection


def depth_literal(depth: int | None) -> str:
    if depth is not None and (not isinstance(depth, int) or depth < 1):
        raise InputError(f"depth must be a whole number above 0, not {depth!r}")
    return literal(depth)


class Queries:
    """The base of each subject's queries. Every call sees the graph that is current then."""

    def __init__(self, folder: GraphFolder) -> None:
        self.folder = folder
        self._open: tuple[Path, duckdb.DuckDBPyConnection] | None = None
        self._lock = threading.Lock()

    def cursor(self) -> duckdb.DuckDBPyConnection:
        """A DuckDB connection of the caller's own, on the current generation."""
        with self._lock:
            generation = self.folder.require_generation()
            if not self._open or self._open[0] != generation:
                self._open = generation, connect(generation)
            return self._open[1].cursor()

    def sql(
        self, query: str, parameters: Sequence[Any] | Mapping[str, Any] | None = None
    ) -> Result:
        """Run SQL on the graph. `parameters` fill its `?` or `$name` marks."""
        cursor = self.cursor()
        try:
            if "kb_vectors" in query.lower():
                declare_vectors(cursor, self.folder.require_generation())
            relation = cursor.sql(query, params=parameters)
        except (duckdb.Error, UnicodeError) as error:
            raise InputError(cypher_pointer(query) or str(error)) from None
        return Result(cursor.sql("select true as success") if relation is None else relation)

    def _stored(self, query: str) -> duckdb.DuckDBPyRelation:
        """The rows of a slow query, kept so that counting and paging do not repeat it."""
        cursor = self.cursor()
        try:
            return cursor.execute(f"create temp table stored as {query}").table("stored")
        except duckdb.Error as error:
            raise InputError(str(error)) from None

    def _call(self, function: str, *arguments: Value) -> Result:
        """The rows of one of the graph's table functions."""
        return self.sql(f"from {function}({', '.join(map(literal, arguments))})")

    def _require_table(self, name: str) -> None:
        if not self.sql(f"from duckdb_tables() where table_name = {literal(name)}"):
            raise InputError("this graph is from an earlier release; run codekb build")

    def close(self) -> None:
        self._open = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
