"""Run a query on the engine's database, and give its rows as any other result."""

import json
import re
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import duckdb
import ladybug
import pyarrow as pa

from codekb.cypher.guard import check_query
from codekb.errors import InputError
from codekb.query.result import Result
from codekb.quoting import identifier

NESTED_TYPE = re.compile("NODE|REL|STRUCT|MAP|UNION|INTERNAL_ID")
UNKNOWN_TABLE = re.compile(r"Table (.*) does not exist")
ENGINE_KEYS = ("_ID", "_SRC", "_DST")
"""Row numbers in the engine's tables, which mean nothing outside it."""


def run(
    file: Path, query: str, parameters: Mapping[str, Any] | None = None, memory_bytes: int = 0
) -> Result:
    check_query(query)
    try:
        database = ladybug.Database(file, read_only=True, buffer_pool_size=memory_bytes)
    except RuntimeError as error:
        raise InputError(f"cannot open {file} ({error}); delete it, and ask again") from None
    with closing(database), ladybug.Connection(database) as connection:
        try:
            found: Any = connection.execute(query, dict(parameters or {}))
            return _as_result(
                found.get_column_names(), found.get_column_data_types(), found.get_all()
            )
        except RuntimeError as error:
            raise InputError(_explained(str(error), connection)) from None


def _explained(message: str, connection: ladybug.Connection) -> str:
    if not (unknown := UNKNOWN_TABLE.search(message)):
        return message
    tables: Any = connection.execute("call show_tables() return type, name order by name")
    rows = tables.get_all()
    labels, types = (", ".join(n for k, n in rows if k == kind) for kind in ("NODE", "REL"))
    return f"there is no label or edge type {unknown[1]}.\nLabels: {labels}\nEdge types: {types}"


def _as_result(names: list[str], types: list[str], rows: list[list[Any]]) -> Result:
    columns, selected = {}, []
    for number, (name, type_) in enumerate(zip(names, types, strict=True)):
        values = [row[number] for row in rows]
        if is_nested := bool(NESTED_TYPE.search(type_)):
            values = [None if v is None else json.dumps(_plain(v), default=str) for v in values]
        columns[f"c{number}"] = pa.array(values)
        selected.append(f"c{number}{'::json' * is_nested} as {identifier(name)}")
    return Result(duckdb.connect().from_arrow(pa.table(columns)).select(", ".join(selected)))


def _plain(value: Any) -> Any:
    """A node or an edge has only the properties that are set, and its `label`."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "_LABEL" not in value and "_RELS" not in value:
        return {str(key): _plain(item) for key, item in value.items()}
    return {
        key.removeprefix("_").lower(): json.loads(item) if key == "attrs" else _plain(item)
        for key, item in value.items()
        if item is not None and key not in ENGINE_KEYS
    }
