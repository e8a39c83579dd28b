"""What names, literals and binary operators stand for."""

from collections.abc import Mapping

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.calls import operator_call
from codekb_extract.subjects.code.languages.csharp.library import (
    NOT_NULL,
    OPERAND,
    POINTER,
    WIDEN,
    int_constant,
)
from codekb_extract.subjects.code.languages.csharp.syntax import (
    dotted,
    field,
    is_qualifier,
    name_of,
)
from codekb_extract.subjects.code.tables import CALL, TYPE

TESTS = {"==", "!=", "<", ">", "<=", ">=", "&&", "||"}
SHIFTS = {"<<", ">>", ">>>"}
INTEGER_SUFFIXES = {"u": "UInt32", "l": "Int64", "ul": "UInt64", "lu": "UInt64"}
REAL_SUFFIXES = {"f": "Single", "m": "Decimal"}
UTF8_SUFFIX = ord("8")


class Values:
    def __init__(self, reader: Language, spelled_aliases: Mapping[str, Node]) -> None:
        self._reader, self._build, self._spelled_aliases = reader, reader.build, spelled_aliases

    def value_of_identifier(self, node: Node, spaces: int) -> Value:
        name = name_of(self._reader, node)
        if name in self._spelled_aliases:
            return self._reader.instance_of(node)
        return self._reader.named_value(name, node, spaces)

    def value_of_generic_name(self, node: Node, spaces: int) -> Value:
        if spaces != CALL and is_qualifier(self._reader, node):
            return self._reader.instance_of(node)
        return self._reader.named_value(name_of(self._reader, node.children[0]), node, CALL)

    def value_of_alias_qualified_name(self, node: Node, spaces: int) -> Value:
        names, _ = dotted(self._reader, node)
        path = self._reader.path(names, node, TYPE) if names else None
        return None if path is None else self._build.named(names[-1], path)

    def value_of_integer_literal(self, node: Node, spaces: int) -> Value:
        text = self._reader.text(node).lower()
        named = INTEGER_SUFFIXES.get(text[len(text.rstrip("ul")) :])
        return self._build.literal(named) if named else int_constant(self._build)

    def value_of_real_literal(self, node: Node, spaces: int) -> Value:
        return self._build.literal(
            REAL_SUFFIXES.get(self._reader.text(node)[-1:].lower(), "Double")
        )

    def value_of_string_literal(self, node: Node, spaces: int) -> Value:
        if self._reader.data[node.end_byte - 1] == UTF8_SUFFIX:
            return self._build.wrap("ReadOnlySpan`1", "0", self._build.literal("Byte"))
        return self._build.literal("String")

    value_of_verbatim_string_literal = value_of_raw_string_literal = value_of_string_literal

    def value_of_stackalloc_expression(self, node: Node, spaces: int) -> Value:
        item = self._build.part(self._reader.instance_of(field(node, "type")), "0")
        return self._build.wrap(POINTER, "0", item)

    def value_of_binary_expression(self, node: Node, spaces: int) -> Value:
        left, right, token = node.children[0], node.children[-1], field(node, "operator")
        operator = token.type if token else ""
        if operator in TESTS:
            return self._build.literal("Boolean")
        if operator == "??":
            return self._build.member(self._reader.value_of(left), NOT_NULL)
        return self._arithmetic(node, operator, left, right)

    def _arithmetic(self, node: Node, operator: str, left: Node, right: Node) -> Value:
        """The wider of two numbers, or what a declared operator returns. A literal widens none."""
        reader, build = self._reader, self._build
        first, second = reader.value_of(left), reader.value_of(right)
        string = build.literal("String")
        if operator == "+" and string in (first, second):
            return string
        widens = operator not in SHIFTS
        if widens and first == int_constant(build):
            first, widens = second, False
        results = [build.member(first, OPERAND)]
        if widens and second != int_constant(build):
            results.append(operator_call(reader, build.member(first, WIDEN), node, [right]))
        declared = build.member(first, f"operator {operator}")
        return build.union([*results, operator_call(reader, declared, node, [left, right])])
