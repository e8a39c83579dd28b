"""The strings by which Python code names models and fields to the ORM."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.facts import Facts, make_row
from codekb_extract.odoo.scope import arguments, operands, text
from codekb_extract.odoo.tables import OrmString
from codekb_extract.source import Source

ROLES = {
    **dict.fromkeys(("create", "copy", "new", "update", "write"), "writes"),
    **dict.fromkeys(("filtered", "grouped", "mapped", "read", "sorted"), "reads"),
    **dict.fromkeys(("search", "search_count", "search_fetch", "search_read"), "searches"),
    **dict.fromkeys(("_search", "filtered_domain", "read_group", "_read_group"), "searches"),
}
# Looking at the tree only where the text matches is far quicker than a query over all of it.
ORM_CALL = re.compile(rb"\.(%b)\(" % "|".join(ROLES).encode())
MODEL_LOOKUP = re.compile(rb"""env(\[)\s*["']([\w.]+)["']\s*\]""")
QUOTED_PATH = re.compile(r"""["']([A-Za-z_][\w.]*)["']""")
SEQUENCES = ("list", "binary_operator", "parenthesized_expression")


def read_orm_strings(source: Source, root: Node, facts: Facts) -> None:
    for match in MODEL_LOOKUP.finditer(source.data):
        subscript = root.descendant_for_byte_range(match.start(1), match.end())
        if subscript and subscript.type == "subscript":
            start = match.start()
            row = start, source.line_of(start), "env", "model", [match[2].decode()]
            facts.add(make_row(OrmString, row))
    for match in ORM_CALL.finditer(source.data):
        call = root.descendant_for_byte_range(match.start(), match.end())
        if call and call.type == "call":
            method, start, given = match[1].decode(), match.start(1), arguments(call)
            nodes = _field_nodes(given.get("domain", 0), ROLES[method])
            paths = [m[1] for node in nodes if (m := QUOTED_PATH.fullmatch(text(node)))]
            if paths:
                facts.add(OrmString(start, source.line_of(start), method, ROLES[method], paths))


def _field_nodes(argument: Node | None, role: str) -> Iterator[Node]:
    """Where an argument names fields: in the keys of values, a domain's terms, or plainly."""
    pending = [argument] if argument else []
    while pending:
        node = pending.pop()
        kind = node.type
        if kind in SEQUENCES:
            pending += operands(node)[::-1]
        elif kind == "list_comprehension":
            pending += operands(node)[:1]
        elif role == "writes" and kind == "dictionary":
            yield from (pair.child(0) or pair for pair in node.children if pair.type == "pair")
        elif role == "searches" and kind == "tuple":
            yield from operands(node)[:1]
        elif role == "reads" and kind == "string":
            yield node
