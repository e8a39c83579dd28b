"""What one statement says: through sqlglot where some dialect parses it, else by its keywords."""

import logging
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from codekb_extract.subjects.sql.tables import DEFAULT_SCHEMAS

MAX_STATEMENT_BYTES = 200_000
DIALECTS = ("postgres", "duckdb", "snowflake", "bigquery", "mysql", "tsql", "sqlite", "oracle")
PART = rb"(?:\"[^\"\n]+\"|`[^`\n]+`|\[[^\]\n]{1,200}\]|[A-Za-z_#\x80-\xff][\w$#\x80-\xff]*+)"
NAME = rb"%s(?>(?:\.%s)*)" % (PART, PART)
# The first branch passes over a FROM that is not followed by a table.
NAMED = re.compile(
    rb"\b(?:distinct\s+from|from\s+stdin|(?:extract|substring|trim|overlay)\s*\([^()]{0,80}?\bfrom)\b"
    rb"|\b(?:(?:into|references|table|copy|(?:insert|update|delete)(?:\s+of\s[\w\s,]{1,200}?)?\s+on)"
    rb"(?:\s+if\s+exists)?|(?:from|join|update|truncate)(?!\s+%s\s*\())\s+(?:(?:only|table)\s+)?(?P<table>%s)"
    rb"|(?<![\w.])(?P<function>%s)\(" % (NAME, NAME, NAME),
    re.I,
)
COMMON_TABLE = re.compile(rb"(?<![\w.])(%s)\s+as\s+(?:(?:not\s+)?materialized\s+)?\(" % PART, re.I)

# sqlglot logs a warning for each statement that it gives up on, and those go to kb_problems.
logging.getLogger("sqlglot").setLevel(logging.CRITICAL)


class Use(NamedTuple):
    """A `Reference` in the making."""

    offset: int
    kind: str
    parts: list[str]
    is_certain: bool = True
    rule: str | None = None
    column: str | None = None
    excluded: tuple[str, ...] = ()
    into: list[str] | None = None
    into_column: str | None = None
    symbol: int | None = None
    """Its user, where that is not the top-level symbol around it."""


def name_parts(written: bytes) -> list[str]:
    """`"Sales".orders` is Sales and orders. BigQuery quotes a whole dotted name as one."""
    parts = [part.decode() for part in re.findall(PART, written)]
    return [
        piece
        for part in parts
        for piece in (part.strip("`").split(".") if part[0] == "`" else [part.strip('"[]')])
    ]


def lookup_key(parts: list[str]) -> tuple[str | None, str]:
    schema = parts[-2].lower() if len(parts) > 1 else None
    return None if schema in DEFAULT_SCHEMAS else schema, parts[-1].lower()


class Parsed(NamedTuple):
    """A stretch of a script, as a tree."""

    tree: exp.Expr
    text: str
    """What was parsed: the stretch, and any words that were put before it."""
    start: int
    end: int

    def offset_of(self, node: exp.Expr) -> int | None:
        """Where in the script the first name or value of `node` is."""
        starts = [part.meta["start"] for part in node.walk() if "start" in part.meta]
        if not starts:
            return None
        is_ascii, at = self.text.isascii(), min(starts)
        return self.end - (len(self.text) - at if is_ascii else len(self.text[at:].encode()))


class Parser:
    """Tries each dialect in turn, starting with the one that last worked in this script."""

    def __init__(self, code: bytes, likely_dialect: str, others: Sequence[str] = DIALECTS) -> None:
        self.code = code
        self.dialects = (likely_dialect, *others)
        self.dialect = likely_dialect

    def parse(self, start: int, end: int, prefix: str = "") -> Parsed | None:
        if end - start > MAX_STATEMENT_BYTES:
            return None
        text = prefix + self.code[start:end].decode()
        for dialect in dict.fromkeys((self.dialect, *self.dialects)):
            try:
                tree = sqlglot.parse_one(text, dialect=dialect)
            except (SqlglotError, RecursionError):
                continue
            if not isinstance(tree, exp.Command):
                self.dialect = dialect
                return Parsed(tree, text, start, end)
        return None


def parsed_uses(parsed: Parsed) -> Iterator[Use]:
    common_tables = {cte.alias.lower() for cte in parsed.tree.find_all(exp.CTE)}
    for node in parsed.tree.find_all(exp.Table, exp.Anonymous):
        offset = parsed.offset_of(node) or parsed.start
        if isinstance(node, exp.Anonymous):
            yield Use(offset, "function", [*filter(None, [_schema_of(node)]), node.name])
        elif isinstance(node, exp.Table) and isinstance(node.this, exp.Identifier):
            is_common = not node.db and node.name.lower() in common_tables
            if offset >= parsed.start and (not is_common or _defines_itself(node)):
                yield Use(offset, "table", [*filter(None, [node.db]), node.name])


def _schema_of(call: exp.Anonymous) -> str:
    if isinstance(call.parent, exp.Dot) and call is call.parent.expression:
        return str(call.parent.this.name)
    return call.parent.db if isinstance(call.parent, exp.Table) else ""


def _defines_itself(table: exp.Table) -> bool:
    """In `with orders as (select * from orders)`, the inner name is the real table."""
    cte = table.find_ancestor(exp.CTE)
    if cte is None or cte.alias.lower() != table.name.lower():
        return False
    return not (cte.parent and cte.parent.args.get("recursive"))


def scanned_uses(code: bytes, start: int, end: int) -> Iterator[Use]:
    """For the bodies of routines, which sqlglot does not parse, and for whatever else it cannot."""
    common_tables = {name.lower() for name in COMMON_TABLE.findall(code, start, end)}
    for match in NAMED.finditer(code, start, end):
        if (kind := match.lastgroup) and match[kind].lower() not in common_tables:
            yield Use(match.start(kind), kind, name_parts(match[kind]), is_certain=False)
