"""Cut a result down to one page that fits an agent's context."""

import json
from typing import Any

import duckdb

from codekb.errors import InputError
from codekb.query.result import Result

MOST_ROWS = 500
MOST_PAGE_CHARACTERS = 40_000
SHORT_CELL_CHARACTERS = 200


def page(result: Result, limit: int, offset: int = 0) -> dict[str, Any]:
    """Up to `limit` rows from `offset`, with their total and where the next page starts."""
    if not 1 <= limit <= MOST_ROWS or offset < 0:
        raise InputError(f"limit must be from 1 to {MOST_ROWS}, and offset must not be negative")
    fetched = Result(result.relation.limit(limit, offset)).dicts()
    is_whole = len(fetched) < limit and (fetched or not offset)
    total = offset + len(fetched) if is_whole else _count(result)
    rows: list[dict[str, Any]] = []
    size = 0
    for row in fetched:
        shortened = _fitted(row)
        size += len(json.dumps(shortened, ensure_ascii=False))
        if rows and size > MOST_PAGE_CHARACTERS:
            break
        rows.append(shortened)
    has_more = offset + len(rows) < total
    return {
        "rows": rows,
        "total": total,
        "truncated": has_more or rows != fetched,
        "next_offset": offset + len(rows) if has_more else None,
        **result.remarks(),
    }


def _count(result: Result) -> int:
    try:
        return len(result.relation)
    except duckdb.Error as error:
        raise InputError(str(error)) from None


def _fitted(row: dict[str, Any]) -> dict[str, Any]:
    """A row that fits a page by itself. Its long cells share the room equally."""
    long_cells = sum(len(_text(value)) > SHORT_CELL_CHARACTERS for value in row.values())
    most = max(MOST_PAGE_CHARACTERS // max(long_cells, 1), SHORT_CELL_CHARACTERS)
    return {name: _shortened(value, most) for name, value in row.items()}


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _shortened(value: Any, most: int) -> Any:
    text = _text(value)
    return value if len(text) <= most else f"{text[:most]}… ({len(text) - most:,} more characters)"
