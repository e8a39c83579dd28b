"""Takes apart declarators and qualified names."""

from dataclasses import dataclass
from typing import NamedTuple, cast

from tree_sitter import Node

POINTERS = frozenset({
    "pointer_declarator", "array_declarator", "abstract_pointer_declarator",
    "abstract_array_declarator", "pointer_type_declarator",
})  # fmt: skip
FUNCTIONS = frozenset({"function_declarator", "abstract_function_declarator"})
REFERENCES = frozenset({"reference_declarator", "abstract_reference_declarator"})
WRAPPERS = frozenset({
    "parenthesized_declarator", "abstract_parenthesized_declarator", "attributed_declarator",
    "variadic_declarator", *REFERENCES,
})  # fmt: skip
TEMPLATES = frozenset({"template_type", "template_function", "template_method"})
NO_DECLARATORS = frozenset({"comment", "ms_call_modifier", "attribute_declaration", "ERROR"})


@dataclass(slots=True)
class Declarator:
    name: Node | None = None
    pointers: int = 0
    """How many pointers and arrays lie between the name, or its parameters, and the base type."""
    function: Node | None = None
    """The node with the parameters, where it declares a function."""
    is_function_pointer: bool = False
    reference: Node | None = None
    value: Node | None = None


class Qualified(NamedTuple):
    names: list[Node]
    """Empty where a part is no name, as `decltype(a)` is not."""
    is_rooted: bool
    """Whether it starts with `::`."""
    arguments: Node | None
    """The template arguments of its last name."""


class _Position(NamedTuple):
    start_byte: int


def position(offset: int) -> Node:
    """Stands for a node in text that the parser did not see. It has only its start."""
    return cast("Node", _Position(offset))


def unwrap(node: Node | None) -> Declarator:
    found = Declarator()
    while node is not None:
        kind = node.type
        if kind == "init_declarator":
            found.value = node.child_by_field_name("value")
        elif kind in POINTERS:
            if found.function:
                found.function, found.is_function_pointer = None, True
            elif not found.is_function_pointer:
                found.pointers += 1
        elif kind in FUNCTIONS:
            found.function = node
        elif kind in WRAPPERS:
            found.reference = node if kind in REFERENCES else found.reference
            node = next((c for c in node.named_children if c.type not in NO_DECLARATORS), None)
            continue
        else:
            found.name = None if node.is_missing else node
            break
        node = node.child_by_field_name("declarator")
    return found


def qualified(node: Node) -> Qualified:
    names, is_rooted = [], False
    part: Node | None = node
    while part is not None:
        kind = part.type
        if kind == "qualified_identifier":
            scope = part.child_by_field_name("scope")
            if scope and scope.type == "dependent_name":
                scope = scope.named_child(0)
            if scope is None:
                is_rooted = True
            elif scope.type == "decltype":
                break
            else:
                names.append(scope.child_by_field_name("name") or scope)
            part = part.child_by_field_name("name")
        elif kind in ("dependent_name", "dependent_type"):
            part = part.named_child(0)
        elif kind in TEMPLATES:
            names.append(part.child_by_field_name("name") or part)
            return Qualified(names, is_rooted, part.child_by_field_name("arguments"))
        else:
            return Qualified([*names, part], is_rooted, None)
    return Qualified([], False, None)


def with_templates(node: Node) -> Node:
    """A declaration together with the `template <...>` before it."""
    while (parent := node.parent) and parent.type in ("template_declaration", "friend_declaration"):
        node = parent
    return node
