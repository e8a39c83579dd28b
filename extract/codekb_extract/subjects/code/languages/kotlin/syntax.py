"""Finds the parts of a node. Kotlin's grammar gives few of them a field."""

from collections.abc import Container

from tree_sitter import Node

TYPES = frozenset({
    "user_type", "nullable_type", "function_type", "parenthesized_type", "non_nullable_type",
})  # fmt: skip
BODIES = frozenset({"class_body", "enum_class_body"})


def child(node: Node | None, kind: str) -> Node | None:
    for found in node.named_children if node else ():
        if found.type == kind:
            return found
    return None


def child_among(node: Node | None, kinds: Container[str]) -> Node | None:
    for found in node.named_children if node else ():
        if found.type in kinds:
            return found
    return None


def after(node: Node, token: str) -> Node | None:
    """The first child that follows a token such as `=`."""
    has_passed = False
    for found in node.children:
        if has_passed and found.is_named and not found.is_extra:
            return found
        has_passed = has_passed or found.type == token
    return None


def receiver_type(node: Node) -> Node | None:
    """The `A` of `fun A.b()`, `val A.b` and `A.() -> B`."""
    found = None
    for part in node.children:
        if part.type == ".":
            return found
        found = part if part.type in TYPES else None
    return None


def bare(type_: Node) -> Node:
    """A type without its parentheses and its question mark."""
    while type_.type in ("nullable_type", "parenthesized_type", "non_nullable_type"):
        if (inner := child_among(type_, TYPES)) is None:
            break
        type_ = inner
    return type_


def is_capitalized(name: str) -> bool:
    return name[:1].isupper()
