"""Raw rows as Arrow tables, typed from their named tuples."""

from array import array
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import pyarrow as pa

from codekb_extract.api.facts import Row, Table

SCALARS = {
    int: pa.int32(),
    float: pa.float64(),
    str: pa.string(),
    bool: pa.bool_(),
    bytes: pa.binary(),
    datetime: pa.timestamp("us"),
}


@cache
def schema_of(table: Table) -> pa.Schema:
    key = [("blob_key", pa.int64())] if table.cached else []
    return pa.schema(key + _fields(table.row_type))


def to_arrow(table: Table, rows: Sequence[Row], keys: Sequence[int] = ()) -> pa.Table:
    schema = schema_of(table)
    if not rows:
        return schema.empty_table()
    columns = _array(rows, _arrow_type(table.row_type)).flatten()
    if table.cached:
        buffers = [None, pa.py_buffer(array("q", keys))]
        columns.insert(0, pa.Array.from_buffers(pa.int64(), len(keys), buffers))
    return pa.Table.from_batches([pa.RecordBatch.from_arrays(columns, schema=schema)])


def to_stream(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue())


def from_stream(stream: bytes) -> pa.Table:
    return pa.ipc.open_stream(stream).read_all()


def _array(values: Sequence[Any], arrow_type: pa.DataType) -> pa.Array:
    try:
        return pa.array(values, arrow_type)
    except UnicodeError:
        # An escape in a literal can give half a surrogate pair, which UTF-8 cannot hold.
        return pa.array(_encodable(values), arrow_type)


def _encodable(value: Any) -> Any:
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    return tuple(map(_encodable, value)) if isinstance(value, list | tuple) else value


def _fields(row_type: type) -> list[tuple[str, pa.DataType]]:
    hints = get_type_hints(row_type, include_extras=True)
    return [(name, _arrow_type(hint)) for name, hint in hints.items()]


@cache
def _arrow_type(hint: Any) -> pa.DataType:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return pa.type_for_alias(arguments[1])
    if origin in (Union, UnionType):
        return _arrow_type(next(a for a in arguments if a is not NoneType))
    if origin is not None:
        return pa.list_(_arrow_type(arguments[0]))
    return SCALARS[hint] if hint in SCALARS else pa.struct(_fields(hint))
