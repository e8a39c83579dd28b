"""Add or remove one member of a JSON document, and leave its comments and layout as they are."""

import json
import re
from collections.abc import Sequence
from typing import Any

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser


def with_member(text: str, keys: Sequence[str], value: Any) -> str:
    """It goes first in its object. Objects that are missing on the way to it are made."""
    source, holder, left = _descend(text, keys)
    for key in reversed(left[1:]):
        value = {key: value}
    indent = "\n" + "  " * (len(keys) - len(left) + 1)
    member = f"\n{json.dumps(left[0])}: {json.dumps(value, indent=2)}".replace("\n", indent)
    if _pairs(holder):
        member += ","
    elif not holder.named_children:
        member += indent[:-2]
    member = member.replace("\n", "\r\n") if "\r\n" in text else member
    at = holder.start_byte + 1
    return (source[:at] + member.encode() + source[at:]).decode()[1:-2]


def without_member(text: str, keys: Sequence[str]) -> str:
    source, holder, _ = _descend(text, keys)
    pair = _pairs(holder)[keys[-1]]
    commas = [child for child in holder.children if child.type == ","]
    after = [comma for comma in commas if comma.start_byte >= pair.end_byte]
    # A line comment before it must keep its end of line.
    start = pair.start_byte
    if not (pair.prev_sibling and pair.prev_sibling.type == "comment"):
        start = len(source[:start].rstrip())
    cuts = [(start, pair.end_byte), *(comma.byte_range for comma in after[:1] or commas[-1:])]
    for first, last in sorted(cuts, reverse=True):
        source = source[:first] + source[last:]
    at = holder.start_byte
    return (source[:at] + re.sub(rb"^\{\r?\n *\}", b"{}", source[at:])).decode()[1:-2]


def _descend(text: str, keys: Sequence[str]) -> tuple[bytes, Node, Sequence[str]]:
    """The innermost object on the way to a member, and the keys that are left from there."""
    # In brackets, JSON with comments is an expression of TypeScript.
    source = f"({text}\n)".encode()
    parser = Parser(Language(tree_sitter_typescript.language_typescript()))
    brackets = parser.parse(source).root_node.named_children[0].named_children[0]
    holder = next(child for child in brackets.named_children if child.type == "object")
    while keys[1:] and (pair := _pairs(holder).get(keys[0])):
        holder, keys = pair.children_by_field_name("value")[0], keys[1:]
    return source, holder, keys


def _pairs(holder: Node) -> dict[str, Node]:
    pairs = (child for child in holder.named_children if child.type == "pair")
    return {json.loads(pair.children[0].text or b""): pair for pair in pairs}
