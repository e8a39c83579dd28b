"""Shapes of Rust's syntax tree that several collaborators need to recognise."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration

CRATES = "::"
"""The first name of a path that starts with `::`."""
SEGMENTS = {"identifier", "type_identifier", "primitive_type", "self", "super", "crate"}
SCOPED = {"scoped_identifier", "scoped_type_identifier"}
GENERIC = {"generic_type", "generic_type_with_turbofish"}
REFERENCES = {"reference_type", "pointer_type", "dynamic_type"}
NO_ARGUMENTS = {"lifetime", "type_binding", "trait_bounds"}
NUMBER = re.compile(r"[fiu](?:\d+|size)")

field = Node.child_by_field_name


def name_of(reader: Language, node: Node) -> str:
    """An identifier, without the `r#` that lets a keyword be one."""
    return reader.text(node).removeprefix("r#")


def segments(reader: Language, node: Node | None) -> list[str]:
    """The names of a path, without type arguments. Empty where it is no plain path."""
    if node is None:
        return []
    kind = node.type
    if kind in SEGMENTS:
        return [name_of(reader, node)]
    if kind in SCOPED:
        prefix = field(node, "path")
        names = segments(reader, prefix) if prefix else [CRATES]
        return names and [*names, name_of(reader, node.children[-1])]
    if kind in GENERIC:
        return segments(reader, node.children[0])
    return ["crate"] if kind == "metavariable" and reader.text(node) == "$crate" else []


def qualifier(reader: Language, node: Node) -> Node | None:
    """The type before the last `::` of a path. A module's name starts in lower case."""
    prefix = field(node, "path") if node.type in SCOPED else None
    if prefix is None or prefix.type in (*GENERIC, "bracketed_type"):
        return prefix
    names = segments(reader, prefix)
    if not names:
        return prefix if prefix.type == "metavariable" else None
    return prefix if names[-1].lstrip("_")[:1].isupper() or NUMBER.fullmatch(names[-1]) else None


def is_variant(names: list[str]) -> bool:
    """Whether a path is spelled like `Shape::Circle`. Nothing else that is built is."""
    return len(names) > 1 and names[-1][:1].isupper() and names[-2][:1].isupper()


def type_arguments(reader: Language, node: Node) -> list[Node]:
    listed = field(node, "type_arguments")
    return [a for a in reader.children(listed) if a.type not in NO_ARGUMENTS] if listed else []


def arguments_of(reader: Language, call: Node) -> list[Node]:
    return [node for node in reader.children(call.children[-1]) if node.type != "attribute_item"]


def callee_of(call: Node) -> Node:
    return without_turbofish(call.children[0])


def without_turbofish(function: Node) -> Node:
    return function.children[0] if function.type == "generic_function" else function


def is_macro(reader: Language, callee: Node) -> bool:
    """An unfolded macro parses as a call, and only the source still has its `!`."""
    return reader.data.startswith(b"!", callee.end_byte)


def trait_of(block: Declaration | None) -> Node | None:
    """The trait that an impl block implements."""
    return field(block.node, "trait") if block else None


def owners(reader: Language, node: Node) -> list[Declaration]:
    """The declarations around a node, from the innermost to its module or its file."""
    found = [reader.scope_at(node.start_byte).owner]
    while found[-1].role != "module" and (parent := found[-1].parent):
        found.append(parent)
    return found
