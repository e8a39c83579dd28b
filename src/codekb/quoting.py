"""Python values as DuckDB SQL.

Queries quote values and do not bind them, because the first bound parameter makes DuckDB import
pandas where it is installed, which takes longer than all the rest of a command.
"""

import re
from collections.abc import Mapping, Sequence
from os import PathLike
from uuid import UUID

Value = str | int | float | UUID | PathLike[str] | Sequence["Value"] | None


def literal(value: Value) -> str:
    if value is None:
        return "null"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return f"'{value!r}'::double"
    if isinstance(value, str | UUID | PathLike):
        text = str(value).encode(errors="replace").decode().replace("'", "''")
        return "('" + text.replace("\0", "' || chr(0) || '") + "')" if "\0" in text else f"'{text}'"
    return f"[{', '.join(map(literal, value))}]"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def definitions(columns: Mapping[str, str]) -> str:
    """Columns with their types, as `create table` takes them."""
    return ", ".join(f"{identifier(name)} {type_}" for name, type_ in columns.items())


def exact_file(path: str | PathLike[str]) -> str:
    """A literal for a reading function, which would take `*`, `?` and `[` in it as a glob."""
    return literal(re.sub(r"[*?\[]", r"[\g<0>]", str(path)))
