"""Shapes of C#'s syntax tree that several collaborators need to recognise."""

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.library import INDEXER, with_arity

QUALIFIED = {"qualified_name", "member_access_expression"}
MAX_GAP = 80
"""How many bytes of white space may lie before the dot of a member access."""

field = Node.child_by_field_name


def child_of_type(node: Node, *types: str) -> Node | None:
    for child in node.children:
        if child.type in types:
            return child
    return None


def has_modifier(reader: Language, node: Node, modifier: str) -> bool:
    return any(c.type == "modifier" and reader.text(c) == modifier for c in node.children)


def name_of(reader: Language, node: Node) -> str:
    """An identifier, without the `@` that lets a keyword be one."""
    return reader.text(node).removeprefix("@")


def dotted(reader: Language, node: Node) -> tuple[list[str], list[Node]]:
    """The parts of a qualified name, and its type arguments. `global::` is an empty part."""
    kind = node.type
    if kind == "identifier":
        return [name_of(reader, node)], []
    if kind == "generic_name":
        arguments = reader.children(node.children[-1])
        arity = len(arguments) or reader.text(node).count(",") + 1
        return [with_arity(name_of(reader, node.children[0]), arity)], arguments
    if kind == "alias_qualified_name":
        names, arguments = dotted(reader, node.children[-1])
        alias = reader.text(node.children[0])
        return ["" if alias == "global" else alias, *names], arguments
    if kind not in QUALIFIED:
        return [], []
    outer, outer_arguments = dotted(reader, node.children[0])
    names, arguments = dotted(reader, node.children[-1])
    return (outer + names, arguments + outer_arguments) if outer and names else ([], [])


def is_qualifier(reader: Language, node: Node) -> bool:
    """Whether a member is taken from `node`. With type arguments, it is then a type."""
    return reader.data[node.end_byte : node.end_byte + MAX_GAP].lstrip().startswith(b".")


def declared_name(reader: Language, node: Node) -> str | None:
    if node.type == "indexer_declaration":
        return INDEXER
    if node.type == "operator_declaration":
        token = field(node, "operator")
        return token and f"operator {reader.text(token)}"
    if node.type == "conversion_operator_declaration":
        target = field(node, "type")
        return target and f"operator {one_line(reader.text(target))}"
    name = field(node, "name")
    if name is None or name.is_missing:
        return None
    return "~" * (node.type == "destructor_declaration") + name_of(reader, name)


def statement_of(node: Node) -> Node:
    """The node that bears the modifiers, which the fields of one declaration share."""
    holder = node.parent if node.type == "variable_declarator" else None
    return (holder and holder.parent) or node


def type_parameters_of(reader: Language, node: Node) -> list[Node]:
    listed = reader.children(child_of_type(node, "type_parameter_list"))
    return [name for parameter in listed if (name := field(parameter, "name"))]


def parameters_in(parameters: Node) -> list[tuple[Node, Node | None, Node]]:
    """The name, type and own node of each. That of a `params` one is the whole list."""
    holders = [*(c for c in parameters.children if c.type == "parameter"), parameters]
    return [
        (name, field(holder, "type"), holder)
        for holder in holders
        if (name := field(holder, "name"))
    ]
