"""Finds the strings in a program that hold SQL. It is quick, since it sees every source file."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.subjects.sql.statements import blank

# Prose starts with a capital, and SQL keeps to one case.
FIRST_WORD = re.compile(
    rb"""["'`](?:\s|\\n|--[^\n]*\n)*+(?=[SIUDWCAMsiudwcam])"""
    rb"(SELECT|INSERT|UPDATE|DELETE|WITH|CREATE|ALTER|MERGE"
    rb"|select|insert|update|delete|with|create|alter|merge)[\s\\]"
)
STATEMENT = re.compile(
    rb"\s*(?:select\s.*?\sfrom\s+[\w\"`\[]|(?:insert\s+(?:\w+\s+){0,2}|merge\s+)into\s|delete\s+from\s"
    rb"|update\s+(?:\S+\s+){1,3}set\s|with\s+(?:recursive\s+)?\S+\s*(?:\([^()]*\)\s*)?as\s*\("
    rb"|(?:create(?:\s+\w+){0,3}?|alter)\s+(?:table|view)\s)",
    re.I | re.S,
)
JOINED = ("concatenated_string", "binary_operator", "binary_expression")
CONTENT = ("content", "fragment")
HOLES = ("interpolation", "template_substitution")
HOLE = b"_j_"
ESCAPE = re.compile(rb"\\[nrt\n]|\\(?=[\"'`])")
PARAMETER = re.compile(rb"%(?:\(\w+\))?[sdv]\b|[#$]?\{[\w.]*\}|\?\d*|\$\d+|(?<![:\w])[:@]\w+")


def sql_strings(root: Node, data: bytes) -> Iterator[tuple[int, bytes]]:
    """The start and the text of each. The text is as long as the code, so that offsets hold."""
    end = 0
    for word in FIRST_WORD.finditer(data):
        string = _string_at(root, word.start(1)) if word.start(1) >= end else None
        if string is None or (string.parent and string.parent.type == "expression_statement"):
            continue  # It is a comment or a docstring.
        while string.parent and _joins(string.parent):
            string = string.parent
        start, end = word.start(1), string.end_byte
        text = bytearray(blank(data[string.start_byte : end]))
        for at, piece in _pieces(string, data):
            text[at - string.start_byte : at - string.start_byte + len(piece)] = piece
        sql = ESCAPE.sub(lambda escape: blank(escape[0]), text[start - string.start_byte :])
        sql = PARAMETER.sub(lambda mark: b"0".ljust(len(mark[0])), sql[: end - start])
        if STATEMENT.match(sql):
            yield start, sql


def _is_string(node: Node) -> bool:
    return node.type.endswith(("string", "string_literal", "interpolated_string_expression"))


def _string_at(root: Node, position: int) -> Node | None:
    node = root.named_descendant_for_byte_range(position, position + 1)
    if node and node.type.endswith(CONTENT):
        node = node.parent
    return node if node and _is_string(node) else None


def _joins(node: Node) -> bool:
    operator = node.child_by_field_name("operator")
    return node.type in JOINED and (operator is None or operator.type in ("+", "..", "."))


def _pieces(whole: Node, data: bytes) -> Iterator[tuple[int, bytes]]:
    """The texts that a string is made of, and a hole for each value that is put into it."""
    pending = [whole]
    while pending:
        node = pending.pop()
        start, end = node.start_byte, node.end_byte
        if node.type == "verbatim_string_literal":
            yield start + 2, re.sub(rb'""([^"]*)""', rb' "\1" ', data[start + 2 : end - 1])
        elif _joins(node) or _is_string(node):
            pending += node.named_children
        elif node.type.endswith((*CONTENT, "escape_sequence")):
            yield start, data[start:end]
        elif node.type in HOLES:
            yield start, HOLE
        elif node.parent and node.parent.type == "encapsed_string":
            yield start, HOLE[: end - start]
        elif node.parent and _joins(node.parent) and not node.is_extra:
            yield max(min(start, end - len(HOLE)), whole.start_byte), HOLE
