"""The places where Python code allows for a model or a field that may not be installed."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.use_tables import Guard, GuardedLines

EXISTENCE_TEST = re.compile(rb" in [\w.\[\]'\"]*(?:env|pool|registry|_fields)\b")
TESTED_NAME = re.compile(rb"""["']([\w.]+)["'](?: not)?$""")
OPTIONAL_ATTRIBUTE = re.compile(rb"""attr\([^,\n]+,\s*["'](\w+)["']""")
OPTIONAL_FIELD = re.compile(rb"""_fields\.get\(["'](\w+)""")
REMOVALS = re.compile(rb"""\.pop\(\s*["'](\w+)["']"""), re.compile(rb"""del \w+\[["'](\w+)["']""")
# What the context holds, or which model a record has, may be up to another module.
OPEN_QUESTION = re.compile(rb"if [^\n:]*(?:context|\._name\b|_fields|hasattr|\.env\b *[:ao])")
# Patterns that each start with plain text are found many times faster than their alternation.
MODULE_QUESTIONS = [
    re.compile(pattern)
    for pattern in (
        *(rb"ir\.module\.module", rb"_in(?:it_modules|stalled)", rb"except AttributeError"),
        rb"not (?:hasattr|in \S*_fields\b)",
    )
]
CONDITIONS = ("if_statement", "try_statement", "conditional_expression", "boolean_operator")
EARLY_EXIT = re.compile(rb"\n\s+(?:return|continue)\b[^\n]*\n")


def tested_names(data: bytes) -> set[str]:
    """The models and fields of which the code asks whether they exist."""
    tests = (data[max(m.start() - 100, 0) : m.start()] for m in EXISTENCE_TEST.finditer(data))
    names = [match[1] for match in map(TESTED_NAME.search, tests) if match]
    names += OPTIONAL_ATTRIBUTE.findall(data) + OPTIONAL_FIELD.findall(data)
    return {name.decode() for name in names}


def read_guards(source: Source, root: Node, facts: Facts, tested: set[str]) -> None:
    removed = {name.decode() for pattern in REMOVALS for name in pattern.findall(source.data)}
    for name in sorted(tested | removed):
        facts.add(Guard(name, name in tested, name in removed))
    spans = {node.byte_range for node in _guarded_code(source.data, root)}
    for start, end in sorted(spans):
        facts.add(GuardedLines(source.line_of(start), source.line_of(end - 1)))


def _guarded_code(data: bytes, root: Node) -> Iterator[Node]:
    for match in OPEN_QUESTION.finditer(data):
        question = root.descendant_for_byte_range(*match.span())
        if question and question.type in ("if_statement", "elif_clause", "conditional_expression"):
            yield question
    for match in (match for pattern in MODULE_QUESTIONS for match in pattern.finditer(data)):
        yield from [node for node in _around(root, match.start()) if _is_function(node)][-1:]


def is_conditional(data: bytes, root: Node, offset: int) -> bool:
    """Whether the function around an offset can run to an end without reaching it."""
    start = offset
    for node in _around(root, offset):
        if _is_function(node):
            start = node.start_byte
        elif node.type in CONDITIONS:
            first = node.child_by_field_name("condition") or node.child_by_field_name("left")
            if not (first and first.start_byte <= offset < first.end_byte):
                return True
    return bool(EARLY_EXIT.search(data, start, offset))


def _around(root: Node, offset: int) -> Iterator[Node]:
    """The nodes that hold an offset, from the outermost."""
    innermost = root.descendant_for_byte_range(offset, offset + 1) or root
    node: Node | None = root
    while node and node != innermost:
        yield node
        node = node.child_with_descendant(innermost)


def _is_function(node: Node) -> bool:
    return node.type == "function_definition"
