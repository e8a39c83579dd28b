"""What names, operators and literals stand for."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.catalog import Catalog
from codekb_extract.subjects.code.languages.rust.library import associated_place
from codekb_extract.subjects.code.languages.rust.paths import local_bindings, path_value
from codekb_extract.subjects.code.languages.rust.syntax import (
    field,
    name_of,
    owners,
    qualifier,
    segments,
)
from codekb_extract.subjects.code.languages.rust.types import own_type
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

SUFFIX = re.compile(r".*([iu](?:\d+|size))|(?!0x).*(f\d+)")
OPERATORS = {
    "+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem",
    "|": "bitor", "&": "bitand", "^": "bitxor", "<<": "shl", ">>": "shr",
}  # fmt: skip
RANGES = {"..": "RangeFull", "x..": "RangeFrom", "..x": "RangeTo", "x..=x": "RangeInclusive"}


class Values:
    def __init__(self, reader: Language, catalog: Catalog) -> None:
        self._reader, self._build, self._catalog = reader, reader.build, catalog

    def value_of_identifier(self, node: Node, spaces: int) -> Value:
        reader, name = self._reader, name_of(self._reader, node)
        if spaces == READ:
            # A macro's argument may be a type.
            spaces = VALUE | CALL | (TYPE if name[:1].isupper() else 0)
        if name == "Self":
            return self._build.typed(own_type(reader, node))
        if name == "None":
            return self._build.literal("Option")
        found = local_bindings(reader, name, node)
        if not found:
            return path_value(reader, [name], node, spaces)
        is_variable = len(found) == 1 and found[0].declaration is None and not spaces & TYPE
        return (
            reader.bound_value(found[0]) if is_variable else reader.named_value(name, node, spaces)
        )

    def value_of_scoped_identifier(self, node: Node, spaces: int) -> Value:
        reader, spaces = self._reader, VALUE | CALL if spaces == READ else spaces
        if type_ := qualifier(reader, node):
            name = name_of(reader, node.children[-1])
            return self._build.member(reader.instance_of(type_), name, spaces)
        names = segments(reader, node)
        return path_value(reader, names, node, spaces) if names else None

    def value_of_metavariable(self, node: Node, spaces: int) -> Value:
        reader, name = self._reader, self._reader.text(node)
        return reader.named_value(name, node, VALUE) if local_bindings(reader, name, node) else None

    def value_of_self(self, node: Node, spaces: int) -> Value:
        """It may be declared as a pointer, as in `self: Arc<Self>`."""
        _, receiver = self._method_around(node)
        written = self._reader.type_of(field(receiver, "type") if receiver else None)
        return self._build.typed(written or own_type(self._reader, node))

    def _method_around(self, node: Node) -> tuple[Declaration | None, Node | None]:
        """The method that holds a node, and its first parameter."""
        method = next((o for o in owners(self._reader, node) if o.kind == "method"), None)
        parameters = field(method.node, "parameters") if method else None
        return method, self._reader.inner(parameters) if parameters else None

    def value_of_unary_expression(self, node: Node, spaces: int) -> Value:
        value = self._reader.value_of(node.children[-1], spaces)
        if node.end_byte - node.start_byte == len("**self") and self._derefs_self(node):
            return self._build.invoke(value, "deref")
        return value

    def _derefs_self(self, node: Node) -> bool:
        """Of `**self` one star takes off the reference, and the other calls the type's `Deref`."""
        reader, (method, receiver) = self._reader, self._method_around(node)
        type_ = field(method.parent.node, "type") if method and method.parent else None
        if reader.text(node) != "**self" or not receiver or not type_:
            return False
        is_own_type = bool(segments(reader, type_)) and not self._catalog.is_wrapper(type_)
        return is_own_type and reader.text(receiver).startswith("&")

    def value_of_binary_expression(self, node: Node, spaces: int) -> Value:
        method = OPERATORS.get(node.children_by_field_name("operator")[0].type)
        if method is None:
            return self._build.literal("bool")
        return self._build.invoke(self._reader.value_of(node.children[0]), method)

    def value_of_range_expression(self, node: Node, spaces: int) -> Value:
        shape = "".join("x" if child.is_named else child.type for child in node.children)
        return self._build.literal(RANGES.get(shape, "Range"))

    def value_of_integer_literal(self, node: Node, spaces: int) -> Value:
        suffix = SUFFIX.fullmatch(self._reader.text(node))
        return self._build.literal(suffix[1] or suffix[2]) if suffix else None

    value_of_float_literal = value_of_integer_literal

    def value_of_async_block(self, node: Node, spaces: int) -> Value:
        output = self._reader.value_of(node.children[-1])
        return self._build.wrap("Future", associated_place("Output"), output)
