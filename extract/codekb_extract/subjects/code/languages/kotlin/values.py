"""The Kotlin expressions that `rules.scm` cannot read: branches, operators and delegates."""

from collections.abc import Iterable

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.kotlin.names import Names
from codekb_extract.subjects.code.languages.kotlin.syntax import after
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, INSTANCE

OPERATORS = {
    "+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem", "[": "get",
    "..": "rangeTo", "..<": "rangeUntil", "+=": "plusAssign", "-=": "minusAssign",
    **dict.fromkeys(("<", ">", "<=", ">="), "compareTo"),
    **dict.fromkeys(("in", "!in"), "contains"),
}  # fmt: skip
INTEGER_LITERAL = "c"
"""The place that marks a literal, which also fits a narrower integer."""
ARITHMETIC = ("+", "-", "*", "/", "%")


class Values:
    def __init__(self, reader: Language, names: Names) -> None:
        self._reader, self._build, self._names = reader, reader.build, names
        self._sites: dict[int, Site | None] = {}

    def _any_of(self, nodes: Iterable[Node | None]) -> Value:
        values, null = map(self._reader.value_of, nodes), self._build.literal("null")
        return self._build.union([value for value in values if value != null])

    def value_of_number_literal(self, node: Node, spaces: int) -> Value:
        if self._reader.text(node)[-1:] == "L":
            return self._build.literal("$long")
        integer = self._build.library_type("$int")
        return self._build.typed((*integer, (INTEGER_LITERAL, *integer[0][1:])))

    def value_of_float_literal(self, node: Node, spaces: int) -> Value:
        return self._build.literal("$float" if self._reader.text(node)[-1:] in "fF" else "$double")

    def value_of_block(self, node: Node, spaces: int) -> Value:
        return self._any_of(self._reader.children(node)[-1:])

    value_of_when_entry = value_of_catch_block = value_of_block
    value_of_annotated_expression = value_of_labeled_expression = value_of_block

    def value_of_if_expression(self, node: Node, spaces: int) -> Value:
        return self._any_of(self._reader.children(node)[1:])

    def value_of_when_expression(self, node: Node, spaces: int) -> Value:
        return self._any_of(self._reader.children(node))

    value_of_try_expression = value_of_when_expression

    def value_of_binary_expression(self, node: Node, spaces: int) -> Value:
        reader, sign = self._reader, node.child_by_field_name("operator")
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        if sign and sign.type == "?:":
            return self._any_of([left, right])
        if sign is None or sign.type not in ARITHMETIC:
            return self._build.literal("$boolean")
        if reader.value_of(left) == (string := self._build.literal("String")):
            return string
        widest = [*map(self._build.literal, ("$long", "$double"))]
        if right and right.type.endswith("_literal") and reader.value_of(right) in widest:
            return reader.value_of(right)
        return self.value_of_index_expression(node, spaces)

    def value_of_index_expression(self, node: Node, spaces: int) -> Value:
        if (site := self._operator(node)) is None:
            return None
        return self._build.step("call", site.callee, None, site.number, None, INSTANCE)

    def read_operator(self, node: Node, parts: Parts, variant: str) -> None:
        if variant == "assigned":
            target, value = parts["target"][0], parts["value"][0]
            receiver, *indexes = self._reader.children(target)
            self._sites[target.id] = self._call(receiver, "set", [*indexes, value], target)
        else:
            self._operator(node)

    def _operator(self, node: Node) -> Site | None:
        """The call that an operator stands for."""
        if node.id not in self._sites:
            self._sites[node.id] = None
            sign = next((part for part in node.children if not part.is_named), node)
            receiver, *operands = self._reader.children(node)
            name = OPERATORS.get(sign.type)
            if name == "contains":
                receiver, operands = operands[-1], [receiver]
            if name:
                self._sites[node.id] = self._call(receiver, name, operands, sign)
        return self._sites[node.id]

    def _call(self, receiver: Node, name: str, operands: list[Node], at: Node) -> Site | None:
        if (callee := self._names.member(receiver, name, CALL)) is None:
            return None
        arguments = [(None, operand) for operand in operands]
        return self._reader.add_call(callee, name, at, arguments, is_implied=True, is_operator=True)

    def value_of_property_delegate(self, node: Node, spaces: int) -> Value:
        return self._build.invoke(self._reader.value_of(after(node, "by")), "getValue")
