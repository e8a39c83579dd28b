"""The columns of a table or a query, each with its place in the script."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sqlglot import exp

from codekb_extract.subjects.sql.jinja import PLACEHOLDER
from codekb_extract.subjects.sql.lineage import ALL, Output, is_complete
from codekb_extract.subjects.sql.parsing import PART, Parsed, name_parts
from codekb_extract.subjects.sql.statements import QUOTED_NAME, trimmed

LIST_MARK = re.compile(
    rb"(?P<opens>[(\[{])|(?P<closes>[)\]}])|(?P<comma>,)|"
    + QUOTED_NAME
    + rb"|(?P<ends>;|(?<!distinct )(?<!\.)\b(?:from|union|where)\b)",
    re.I,
)
SELECT = re.compile(rb"\bselect\b(?:\s+distinct\b(?!\s+on\b))?", re.I)
DECLARED = re.compile(
    rb"(%s)\s*(.*?)\s*(?:\b(?:not|null|primary|default|references|unique|check|constraint|collate"
    rb"|generated|identity|auto_?increment|comment|options|as)\b|\Z)" % PART,
    re.I | re.S,
)
ADD = re.compile(
    rb"add\s+(?!(?:constraint|primary|foreign|unique|check|index|key|fulltext|partition|default)\b)"
    rb"(?:column\s+)?(?:if\s+not\s+exists\s+)?|rename\s+(?:column\s+)?%s\s+to\s+" % PART,
    re.I,
)
DROP = re.compile(
    rb"(?:drop\s+(?!(?:constraint|primary|foreign|check|index|key|partition|default)\b)"
    rb"|rename\s+(?!(?:to|as|constraint|index|key)\b))(?:column\s+)?(?:if\s+exists\s+)?(%s)" % PART,
    re.I,
)


class Column(NamedTuple):
    name: str
    start: int
    end: int
    type: str | None = None


def declared_columns(code: bytes, parsed: Parsed) -> Iterator[Column]:
    """Those in the list of a CREATE. The parser tells them from the constraints among them."""
    nodes = [
        n for n in parsed.tree.this.expressions if isinstance(n, exp.ColumnDef | exp.Identifier)
    ]
    for _, start, end in _placed(nodes, parsed, _items(code, parsed.start + 1, parsed.end)):
        yield from _declared(code, start, end)


def selected_columns(code: bytes, parsed: Parsed) -> Iterator[Column]:
    """Those that a query gives a name, and each `*`."""
    selected = _selected(parsed.tree) if isinstance(parsed.tree, exp.Query) else []
    nodes = [n for n in selected if isinstance(n, exp.Alias | exp.Column | exp.Star)]
    first = min(filter(None, map(parsed.offset_of, selected)), default=parsed.start)
    keywords = list(SELECT.finditer(code, parsed.start, first))
    items = _items(code, keywords[-1].end(), parsed.end) if keywords else []
    for node, start, end in _placed(nodes, parsed, items):
        yield Column(node.alias_or_name, start, end)


def with_expanded(selected: Iterable[Column], outputs: Sequence[Output]) -> list[Column]:
    """A `*` gives way to the columns that the query shows it to have. It stays for any others."""
    columns = list(selected)
    named = [column for column in columns if column.name != ALL]
    star = next((column for column in columns if column.name == ALL), None)
    known = {"", *(column.name.lower() for column in named)}
    expanded = dict.fromkeys(output.name for output in outputs if output.name.lower() not in known)
    return named + [star._replace(name=name) for name in expanded if star]


def shows_all_columns(parsed: Parsed, outputs: Sequence[Output]) -> bool:
    """Whether a query has no columns but `outputs`. A macro among them may write several."""
    names = (column.name for column in parsed.tree.find_all(exp.Column) if _is_item(column))
    is_templated = any(PLACEHOLDER in name for name in names)
    expands = parsed.tree.find(exp.Columns, exp.Pivot, exp.Explode, exp.Unnest)
    return is_complete(list(outputs)) and not is_templated and not expands


def _is_item(node: exp.Expr) -> bool:
    item = node.parent if isinstance(node.parent, exp.Alias) else node
    return isinstance(item.parent, exp.Select)


def _selected(query: exp.Query) -> Sequence[exp.Expr]:
    """A query that ends in `select * from final` has the columns of that common table."""
    common_tables = {cte.alias.lower(): cte.this for cte in query.ctes}
    while isinstance(query, exp.Select) and query.selects == [exp.Star()]:
        only = query.args.get("from_") if not query.args.get("joins") else None
        inner = common_tables.pop(only.name.lower(), None) if only else None
        if not isinstance(inner, exp.Query):
            break
        query = inner
    return query.selects


def added_columns(code: bytes, start: int, end: int) -> Iterator[Column]:
    """Those that the actions of an ALTER TABLE add, or give a new name."""
    for item_start, item_end in _items(code, start, end):
        if action := ADD.match(code, item_start, item_end):
            yield from _declared(code, action.end(), item_end)


def dropped_columns(code: bytes, start: int, end: int) -> Iterator[tuple[str, int]]:
    """Those that the actions of an ALTER TABLE drop or rename, each with its offset."""
    for item_start, item_end in _items(code, start, end):
        if action := DROP.match(code, item_start, item_end):
            yield name_parts(action[1])[-1], action.start(1)


def _declared(code: bytes, start: int, end: int) -> Iterator[Column]:
    """The type is kept as it was written, where the parser would give its own name for it."""
    if match := DECLARED.match(code, start, end):
        yield Column(
            name_parts(match[1])[-1], start, end, " ".join(match[2].decode().split()) or None
        )


def _placed(
    nodes: Sequence[exp.Expr], parsed: Parsed, items: list[tuple[int, int]]
) -> Iterator[tuple[exp.Expr, int, int]]:
    """The parser knows where names are, but not where the items around them start and end."""
    starts = [start for start, _ in items]
    for node in nodes:
        at = parsed.offset_of(node) or -1
        number = bisect_right(starts, at) - 1
        if number >= 0 and at < items[number][1]:
            yield node, *items[number]


def _items(code: bytes, start: int, end: int) -> list[tuple[int, int]]:
    """The start and end of each item in the list that starts at `start`."""
    cuts, depth = [start - 1], 0
    for mark in LIST_MARK.finditer(code, start, end):
        depth += {"opens": 1, "closes": -1}.get(mark.lastgroup or "", 0)
        if depth == 0 and mark.lastgroup == "comma":
            cuts.append(mark.start())
        elif depth < 0 or (depth == 0 and mark.lastgroup == "ends"):
            end = mark.start()
            break
    return [trimmed(code, cut + 1, stop) for cut, stop in zip(cuts, [*cuts[1:], end], strict=True)]
