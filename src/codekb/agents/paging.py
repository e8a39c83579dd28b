"""Cut a result down to one page that fits an agent's context."""

import json
from itertools import accumulate
from typing import Any

import duckdb

from codekb.errors import InputError
from codekb.query.result import Result

MOST_ROWS = 500
MOST_PAGE_BYTES = 32_000
"""Even ids, which are the dearest text, then stay under the 25,000 tokens that clients allow."""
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
        size += len(json.dumps(shortened, ensure_ascii=False).encode(errors="replace"))
        if rows and size > MOST_PAGE_BYTES:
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


def source_page(result: Result, from_line: int, limit: int, offset: int) -> dict[str, Any]:
    """A page of `show`. A long text starts at `from_line`, and ends where the room does."""
    reply = page(
        Result(result.relation.select("* replace (null::varchar as content)")), limit, offset
    )
    room = MOST_PAGE_BYTES
    for row, whole in zip(reply["rows"], result.dicts()[offset:], strict=False):
        start, lines = row["line"] or 1, (whole["content"] or "").split("\n")
        skipped = from_line - start if 0 < from_line - start < len(lines) else 0
        sizes = accumulate(len(line.encode()) + 1 for line in lines[skipped:])
        kept = lines[skipped:][: max(sum(size <= room for size in sizes), 1)]
        first, last = start + skipped, start + skipped + len(kept) - 1
        row["content"] = whole["content"] and _shortened(
            "\n".join(kept), max(room, SHORT_CELL_CHARACTERS)
        )
        room -= len((row["content"] or "").encode())
        if len(kept) < len(lines):
            row |= {"line": first, "line_end": last}
        if any(lines[skipped + len(kept) :]):
            reply["truncated"] = True
            reply["notes"] = [
                *reply["notes"],
                f"For the rest of {row['path']}, from_line={last + 1}",
            ]
    return reply


def _count(result: Result) -> int:
    try:
        return len(result.relation)
    except duckdb.Error as error:
        raise InputError(str(error)) from None


def _fitted(row: dict[str, Any]) -> dict[str, Any]:
    """A row that fits a page by itself. Its long cells share the room equally."""
    long_cells = sum(len(_text(value)) > SHORT_CELL_CHARACTERS for value in row.values())
    most = max(MOST_PAGE_BYTES // max(long_cells, 1), SHORT_CELL_CHARACTERS)
    return {name: _shortened(value, most) for name, value in row.items()}


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _shortened(value: Any, most: int) -> Any:
    text = _text(value)
    kept = text.encode(errors="replace")[:most].decode(errors="ignore")
    return (
        value if len(kept) == len(text) else f"{kept}… ({len(text) - len(kept):,} more characters)"
    )
