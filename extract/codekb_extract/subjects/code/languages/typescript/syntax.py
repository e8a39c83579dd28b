"""Shapes of TypeScript's syntax tree that several steps need to recognise."""

from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Scope

IDENTIFIERS = frozenset({"identifier", "type_identifier", "shorthand_property_identifier"})
DOTTED_NAMES = frozenset({"member_expression", "nested_identifier", "nested_type_identifier"})
FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
# Expressions that are their operand at run time.
WRAPPERS = frozenset(
    {"parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"}
)
PLAIN_NAMES = frozenset(
    {
        "identifier",
        "type_identifier",
        "property_identifier",
        "private_property_identifier",
        "shorthand_property_identifier",
        "shorthand_property_identifier_pattern",
    }
)
VARIABLE_LISTS = frozenset({"lexical_declaration", "variable_declaration"})
# Statements that put keywords, if anything, before a declaration.
STATEMENTS = VARIABLE_LISTS | {"export_statement", "ambient_declaration", "expression_statement"}
OPERATIONS = frozenset({"binary_expression", "unary_expression", "await_expression"})
NOTHING = frozenset({"null", "undefined"})
PRIMITIVES = NOTHING | {"string", "template_string", "number", "true", "false", "regex"}

field = Node.child_by_field_name


def inner(node: Node) -> Node | None:
    """The first named child that is no comment."""
    child = node.named_child(0) if node.named_child_count else None
    while child and child.is_extra:
        child = child.next_named_sibling
    return child


def unwrap(node: Node | None) -> Node | None:
    while node and node.type in WRAPPERS:
        node = inner(node)
    return node


def child_of_type(node: Node, kind: str) -> Node | None:
    for child in node.children:
        if child.type == kind:
            return child
    return None


def has_type(node: Node | None, *kinds: str) -> bool:
    return node is not None and node.type in kinds


def name_of(reader: Language, node: Node) -> str:
    """A member's or a module's name, without the quotes that it may have."""
    text = reader.text(node)
    return text[1:-1] if node.type == "string" else text


def string_index(reader: Language, node: Node) -> str | None:
    """The name in `value["name"]`."""
    index = field(node, "index") if node.type == "subscript_expression" else None
    return name_of(reader, index) or None if index and index.type == "string" else None


def dotted_name(reader: Language, node: Node | None) -> list[str]:
    """The parts of `a.b.c`, or none where `node` is anything else."""
    names: list[str] = []
    while node and node.type not in IDENTIFIERS:
        if node.type not in DOTTED_NAMES:
            return []
        names.append(reader.text(node.children[-1]))
        node = node.child(0)
    return [reader.text(node), *reversed(names)] if node else []


def specifier(reader: Language, call: Node | None, function: bytes) -> str | None:
    """The module that `require("m")` or `import("m")` names, where `call` is one."""
    if call is None or not reader.data.startswith(function + b"(", call.start_byte):
        return None
    if call.type != "call_expression" or call.children[0].child_count > 1:
        return None
    argument = inner(call.children[-1])
    return name_of(reader, argument) if argument and argument.type == "string" else None


def statement_of(node: Node) -> Node:
    """A declaration with the keywords before it: `export`, `declare`, `const`."""
    while (parent := node.parent) and parent.type in STATEMENTS:
        if parent.type in VARIABLE_LISTS and inner(parent) != node:
            break
        node = parent
    return node


def outwards(scope: Scope | None) -> Iterator[Scope]:
    while scope:
        yield scope
        scope = scope.outer


def function_in(value: Node | None) -> Node | None:
    function = unwrap(value)
    return function if function and function.type in FUNCTIONS else None


def assigned(node: Node | None) -> Node | None:
    """The value at the end of `a = b = value`."""
    while (node := unwrap(node)) and node.type == "assignment_expression":
        node = field(node, "right")
    return node


def alternatives(type_: Node | None) -> list[Node]:
    """The types that a union or an intersection joins, in order."""
    found, pending = [], [type_] if type_ else []
    while pending:
        node = pending.pop()
        if node.type in ("union_type", "intersection_type", "parenthesized_type"):
            pending += reversed(node.named_children)
        elif not node.is_extra:
            found.append(node)
    return found


def operands(type_: Node) -> tuple[str | None, list[Node]]:
    """Whether a type is a union or an intersection, and the types that this one operator joins."""
    operator, found, pending = None, [], [type_]
    while pending:
        node = pending.pop()
        if operator is None and node.type in ("union_type", "intersection_type"):
            operator = node.type
        if node.type in (operator, "parenthesized_type"):
            pending += reversed(node.named_children)
        elif not node.is_extra:
            found.append(node)
    return operator, found


def last_operand(node: Node) -> Node:
    """The grammar reads `a + b!` as `(a + b)!`, and `await f<T>()` as `(await f)<T>()`."""
    while node.type in OPERATIONS:
        node = node.children[-1]
    return node
