"""The values that PHP code spells out: strings, arrays and the names of classes."""

from typing import TypeAlias, cast

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.php.language import Php
from codekb_extract.subjects.frameworks.conventions.writing import HOLE

Literal: TypeAlias = "str | Array | None"
Array = dict[str | int, Literal]
MAX_DEPTH = 12
OWN_MEMBERS = ("self::", "static::", "$this->")


def class_name(reader: Language, node: Node) -> str:
    """Its full name, with a backslash in front."""
    return "\\".join(["", *cast(Php, reader).names.full_name(reader.text(node), node.start_byte)])


def literal(reader: Language, node: Node | None, depth: int = 0) -> Literal:
    """A piece of a string that is computed is a hole. Anything else that is, is None."""
    if node is None or depth > MAX_DEPTH:
        return None
    kind, written, children = node.type, reader.text(node), reader.children(node)
    if kind in ("string", "encapsed_string"):
        pieces = (
            reader.text(c) if c.type.endswith(("content", "sequence")) else HOLE for c in children
        )
        return "".join(pieces).replace("\\\\", "\\")
    if kind == "binary_expression" and node.children[1].type == ".":
        return "".join(text(literal(reader, side, depth + 1), HOLE) for side in children)
    if kind in ("array_creation_expression", "arguments"):
        return _array(reader, children, depth + 1)
    if written.endswith("::class"):
        return class_name(reader, children[0])
    if written.startswith(OWN_MEMBERS):
        class_, name = reader.enclosing_type(node), reader.text(children[-1]).lstrip("$")
        members = (d for d in reader.declarations if d.parent is class_ and d.name == name)
        given = next((value for member in members for value in member.values), None)
        return literal(reader, given, depth + 1) if isinstance(given, Node) else None
    return None


def _array(reader: Language, items: list[Node], depth: int) -> Array:
    array: Array = {}
    for position, item in enumerate(items):
        *keys, value = reader.children(item) or [item]
        key = keys and (
            reader.text(keys[0]) if item.type == "argument" else literal(reader, keys[0], depth)
        )
        array[key if isinstance(key, str) else position] = literal(reader, value, depth)
    return array


def text(value: Literal, default: str = "") -> str:
    return value if isinstance(value, str) else default


def array(value: Literal) -> Array:
    return value if isinstance(value, dict) else {}


def texts(value: Literal) -> list[str]:
    """A string, or those within an array."""
    if isinstance(value, dict):
        return [found for item in value.values() for found in texts(item)]
    return [] if value is None else [value]
