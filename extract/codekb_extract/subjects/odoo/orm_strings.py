"""The strings by which Python code names models, fields and records to the ORM."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.api.facts import Facts, make_row
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.scope import arguments, operands, text
from codekb_extract.subjects.odoo.tables import OrmString

ROLES = {
    **dict.fromkeys(("create", "copy", "new", "update", "write"), "writes"),
    **dict.fromkeys(("filtered", "grouped", "mapped", "read", "sorted"), "reads"),
    **dict.fromkeys(("search", "search_count", "search_fetch", "search_read"), "searches"),
    **dict.fromkeys(("_search", "filtered_domain", "read_group", "_read_group"), "searches"),
}
# Looking at the tree only where the text matches is far quicker than a query over all of it.
ORM_CALL = re.compile(rb"\.(%b)\(" % "|".join(ROLES).encode())
MODEL_LOOKUP = re.compile(rb"""env(\[)\s*["']([\w.]+)["']\s*\]""")
# Code that asks whether a model or a field exists can do without it.
EXISTENCE_TEST = re.compile(rb" in [\w.\[\]'\"]*(?:env|pool|registry|_fields)\b")
TESTED_NAME = re.compile(rb"""["']([\w.]+)["'](?: not)?$""")
QUOTED_PATH = re.compile(r"""["']([A-Za-z_][\w.]*)["']""")
SEQUENCES = ("list", "binary_operator", "parenthesized_expression")


def read_orm_strings(source: Source, root: Node, facts: Facts) -> None:
    data = source.data
    tests = (
        data[max(test.start() - 100, 0) : test.start()] for test in EXISTENCE_TEST.finditer(data)
    )
    tested = {match[1].decode() for match in map(TESTED_NAME.search, tests) if match}
    _read_models(source, root, facts, tested)
    _read_fields(source, root, facts, tested)


def _read_models(source: Source, root: Node, facts: Facts, tested: set[str]) -> None:
    asks_for_modules = b"ir.module.module" in source.data
    for match in MODEL_LOOKUP.finditer(source.data):
        subscript = root.descendant_for_byte_range(match.start(1), match.end())
        if subscript and subscript.type == "subscript":
            line = source.line_of(match.start(2))
            model = match[2].decode()
            # Another dictionary may be called `env` too.
            is_doubtful = "." not in model and source.data[match.start() - 1] != ord(".")
            is_optional = is_doubtful or asks_for_modules or model in tested
            row = match.start(), line, "env", "env", model, line, is_optional
            facts.add(make_row(OrmString, row))


def _read_fields(source: Source, root: Node, facts: Facts, tested: set[str]) -> None:
    for match in ORM_CALL.finditer(source.data):
        call = root.descendant_for_byte_range(match.start(), match.end())
        if call and call.type == "call":
            method, start = match[1].decode(), match.start(1)
            site = start, source.line_of(start), method, ROLES[method]
            for node in _field_nodes(arguments(call).get("domain", 0), ROLES[method]):
                if path := QUOTED_PATH.fullmatch(text(node)):
                    line = source.line_of(node.start_byte)
                    facts.add(make_row(OrmString, (*site, path[1], line, path[1] in tested)))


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
