"""The type that the code around an expression wants of it."""

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.blocks import tail
from codekb_extract.subjects.code.languages.rust.fields import Fields
from codekb_extract.subjects.code.languages.rust.library import SMART_POINTERS, prelude_variant
from codekb_extract.subjects.code.languages.rust.syntax import (
    arguments_of,
    field,
    is_variant,
    name_of,
    segments,
)

# Nodes that want of a child whatever is wanted of themselves.
PASS_EXPECTATION = {
    *("block", "else_clause", "expression_statement", "if_expression", "unsafe_block"),
    *("match_arm", "match_block", "match_expression", "reference_expression"),
}


def expected(reader: Language, fields: Fields, node: Node) -> Value:
    while (parent := node.parent) and parent.type in PASS_EXPECTATION:
        if parent.type == "block" and tail(parent) not in (node, reader.inner(node)):
            return None
        node = parent
    if parent is None or (outer := parent.parent) is None:
        return None
    if parent.type == "arguments":
        return _by_call(reader, fields, outer, node)
    if parent.type.endswith("field_initializer") and (literal := outer.parent):
        created, key = reader.value_of(literal), field(parent, "field")
        prefix = _variant_prefix(segments(reader, literal.children[0]))
        return fields.get(created, prefix + name_of(reader, key)) if key else created
    if parent.type == "assignment_expression" and parent.children[0] != node:
        return reader.value_of(parent.children[0])
    return reader.instance_of(_declared_type(reader, parent))


def _declared_type(reader: Language, holder: Node) -> Node | None:
    if holder.type in ("let_declaration", "const_item", "static_item"):
        return field(holder, "type")
    if holder.type == "return_expression":
        function = reader.scope_at(holder.start_byte).function()
        holder = function.node if function else holder
    return field(holder, "return_type")


def _variant_prefix(names: list[str]) -> str:
    return f"{names[-1]}." if is_variant(names) else ""


def _by_call(reader: Language, fields: Fields, call: Node, argument: Node) -> Value:
    names, arguments = segments(reader, call.children[0]), arguments_of(reader, call)
    position = arguments.index(argument)
    if names[-1:] == ["new"] and SMART_POINTERS.intersection(names):
        return reader.expected(call)
    if variant := prelude_variant(names):
        return fields.get(reader.expected(call), f"{variant}.0")
    if names and names[-1][:1].isupper():
        return fields.get(reader.value_of(call), f"{_variant_prefix(names)}{position}")
    site = reader.site(call)
    if site is None or site.callee is None:
        return None
    # A call through a trait passes `self` as one more argument.
    position -= len(arguments) - len(site.arguments)
    return reader.build.step("expected", site.callee, str(position), site.number)
