"""A result as a text table, JSON or CSV."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import PurePosixPath
from typing import Any, Protocol

CELL_WIDTH = 100
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
"""What steers a terminal, or changes the order in which it shows text."""
FORMULA = re.compile(r"\s*[-+=@－＋＝＠]")
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?")
# Spreadsheets may also split at semicolons and tabs, where a formula could then start.
NEEDS_QUOTES = re.compile(r'[",;\t\n]')


class Rows(Protocol):
    """As much of a query's result as is needed to show it."""

    columns: list[str]

    @property
    def rows(self) -> list[tuple[Any, ...]]: ...

    def json_columns(self) -> list[bool]: ...


def plain_rows(result: Rows) -> list[dict[str, Any]]:
    is_json = result.json_columns()
    names = _distinct(result.columns)
    return [
        {
            name: json.loads(value) if parse and value is not None else _plain(value)
            for name, parse, value in zip(names, is_json, row, strict=True)
        }
        for row in result.rows
    ]


def as_json(value: Any) -> str:
    return json_text(_plain(value), indent=2)


def json_text(value: Any, indent: int | None = None) -> str:
    """JSON that loses nothing, and is safe to print."""
    return _printable_json(json.dumps(value, indent=indent, ensure_ascii=False))


def as_csv(result: Rows) -> str:
    is_json = result.json_columns()
    rows = [map(_csv_cell, result.columns), *(map(_csv_cell, row, is_json) for row in result.rows)]
    # Readers skip a blank line, so a row of one empty cell has quotes.
    return "\n".join(",".join(row) or '""' for row in rows)


def as_table(result: Rows, most_rows: int | None = None) -> str:
    shown = result.rows[:most_rows]
    table = text_table(result.columns, shown)
    more = len(result.rows) - len(shown)
    return f"{table}\n... and {more:,} more rows" if more else table


def text_table(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    """Aligned columns, one line per row. Only the last column is never cut short."""
    cells = [
        [cell_text(value, cut=i < len(row) - 1) for i, value in enumerate(row)]
        for row in (columns, *rows)
    ]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    numeric = [any(type(row[i]) in (int, float) for row in rows) for i in range(len(columns))]
    cells.insert(1, ["-" * min(width, CELL_WIDTH) for width in widths])
    return "\n".join("  ".join(map(_padded, row, widths, numeric)).rstrip() for row in cells)


def own_name(row: Mapping[str, Any]) -> str:
    """A full name less its module, for where the file is shown beside it."""
    if row.get("kind") in ("Directory", "File", "Route", "Section", "section"):
        return str(row["name"])
    stem = PurePosixPath(row.get("path") or "").stem
    own_module = rf"[^\s(]*?[./:]{re.escape(stem)}(\.|::)|" if stem.islower() else ""
    return re.sub(rf"^({own_module}[^\s(]*/)", "", row["name"])


def outline_lines(rows: Sequence[Mapping[str, Any]], margin: int = 11) -> Iterator[str]:
    """The rows of `outline` as a tree, with each range of lines in a margin of that width."""
    top = min((row["depth"] for row in rows), default=0)
    for row in rows:
        lines = "" if row["type"] in ("Directory", "File") else f"{row['line']}-{row['line_end']}"
        label = " ".join((row["signature"] or row["short_name"]).split())
        label += "/" if row["type"] == "Directory" else ""
        yield f"{lines:>{margin}}  {'  ' * (row['depth'] - top)}{label}"


def printable(text: str) -> str:
    """Indexed text must not be able to steer a terminal."""
    return CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def _printable_json(text: str) -> str:
    return CONTROL.sub(lambda match: json.dumps(match[0])[1:-1], text)


def _csv_cell(value: Any, is_json: bool = False) -> str:
    """An apostrophe makes a spreadsheet show as text what it would otherwise run."""
    text = (_printable_json if is_json else printable)(_text(value))
    if FORMULA.match(text) and not (isinstance(value, float) or NUMBER.fullmatch(text)):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else str(value)
    return value if value is None or isinstance(value, str | int) else str(value)


def _distinct(names: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        distinct.append(f"{name}_{seen[name]}" if seen[name] else name)
        seen[name] += 1
    return distinct


def _text(value: Any) -> str:
    if isinstance(value, bool | list | dict):
        return json_text(_plain(value))
    return "" if value is None else str(value)


def cell_text(value: Any, cut: bool) -> str:
    text = printable(_text(value)).replace("\n", "\\n").replace("\t", " ")
    return text[: CELL_WIDTH - 1] + "…" if cut and len(text) > CELL_WIDTH else text


def _width(text: str) -> int:
    if text.removesuffix("…").isascii():
        return len(text)
    from wcwidth import wcswidth  # It takes a tenth as long to import as a command takes to run.

    return wcswidth(text)


def _padded(text: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if to_the_right else text + padding
