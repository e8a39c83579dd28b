"""Small questions about Ruby's syntax, and the spaces in which its names lie."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import comment_text
from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.tables import CALL, INSTANCE, MACRO, STATIC, TYPE, VALUE

SIDES = INSTANCE | STATIC
"""A call that looks in these finds a class's methods on a class, and else an instance's."""
EITHER_SIDE = CALL | MACRO
"""An instance's methods also lie in the first, and a class's in the second, for the code in which
`self` may be either."""
CONSTANT = TYPE | VALUE
CONSTANTS = ("constant", "scope_resolution")
BLOCKS = ("block", "do_block", "lambda")
CONSTANT_PATH = re.compile(r"(?:::)?[A-Z]\w*(?:::[A-Z]\w*)*")
MAGIC_COMMENT = re.compile(rb"#(!|\s*(frozen_string_literal|encoding|typed|rubocop):)")
MAX_DOC_BYTES = 20_000
ENUMERATORS = frozenset(
    """
    all? any? collect count detect each_with_index each_with_object filter filter_map find find_all
    find_each flat_map group_by index_by map map! max_by min_by none? partition reject reverse_each
    select sort_by sum to_h uniq
    """.split()  # noqa: SIM905
)
"""The methods that yield what `each` does."""


def yielded_name(method: str, position: int) -> str:
    """The hidden member that has what a method gives to a parameter of its block."""
    return f"{'each' if method in ENUMERATORS else method}({position})"


def word(reader: EvaluationPass, node: Node | None) -> str | None:
    """The text of a symbol, or of a string with nothing filled in."""
    if node is None:
        return None
    if node.type in ("simple_symbol", "hash_key_symbol"):
        return reader.text(node).removeprefix(":")
    if node.type in ("string", "delimited_symbol", "bare_string", "bare_symbol"):
        pieces = node.named_children
        if all(piece.type == "string_content" for piece in pieces):
            return "".join(map(reader.text, pieces))
    return None


def arguments(reader: EvaluationPass, call: Node) -> tuple[list[Node], dict[str, Node]]:
    """The positional arguments of a call, and those with a keyword."""
    positional, options = [], {}
    for given in reader.children(call.child_by_field_name("arguments")):
        for item in reader.children(given) if given.type == "hash" else (given,):
            if item.type != "pair":
                positional.append(item)
            elif key := word(reader, item.child(0)):
                options[key] = item.child_by_field_name("value") or item
    return positional, options


def comment_above(reader: EvaluationPass, node: Node) -> str | None:
    """The grammar puts a comment in whichever node is open, so this reads the lines instead."""
    data, lines = reader.data, list[str]()
    end = data.rfind(b"\n", 0, node.start_byte)
    while end > 0 and node.start_byte - end < MAX_DOC_BYTES:
        start = data.rfind(b"\n", 0, end)
        line = data[start + 1 : end].strip()
        if not line.startswith(b"#"):
            break
        if not MAGIC_COMMENT.match(line):
            lines.append(line.decode(errors="replace"))
        end = start
    return comment_text(lines[::-1], r"^#+ ?") if lines else None
