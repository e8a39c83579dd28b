"""`await`, casts and items, which are more than `rules.scm` can say."""

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Expressions, Value, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.annotations import annotated
from codekb_extract.subjects.code.languages.typescript.syntax import (
    has_type,
    inner,
    last_operand,
)
from codekb_extract.subjects.code.languages.typescript.types import TUPLE_ITEMS


def item(build: Expressions, receiver: Value, position: int) -> Value:
    """`receiver[position]`. The stub calls an index signature `[]`."""
    return build.member(receiver, str(position) if position < TUPLE_ITEMS else "[]")


def awaited(build: Expressions, value: Value) -> Value:
    """What a promise holds. Anything else stays as it is."""
    return build.union([build.member(value, "[awaited]"), value])


class Values:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build

    def value_of_non_null_expression(self, node: Node, spaces: int) -> Value:
        return self._reader.value_of(last_operand(node.children[0]), spaces)

    def value_of_await_expression(self, node: Node, spaces: int) -> Value:
        return awaited(self._build, self._reader.value_of(inner(node)))

    def value_of_as_expression(self, node: Node, spaces: int) -> Value:
        """`as const` makes a tuple of an array."""
        reader = self._reader
        value, type_ = inner(node), node.children[-1]
        if type_.type != "const":
            return annotated(reader, type_)
        if value is None or value.type != "array":
            return reader.value_of(value)
        return self._tuple(reader.children(value))

    def value_of_array(self, node: Node, spaces: int) -> Value:
        """The first few items tell its type. A short one that is returned serves as a tuple."""
        items = self._reader.children(node)
        is_short = 1 < len(items) <= TUPLE_ITEMS and all(i.type != "spread_element" for i in items)
        if is_short and has_type(node.parent, "return_statement", "arrow_function"):
            return self._tuple(items)
        return self._build.wrap("Array", "0", self._reader.any_of(items[:TUPLE_ITEMS]))

    def _tuple(self, nodes: list[Node]) -> Value:
        items = enumerate(map(self._reader.value_of, nodes[:TUPLE_ITEMS]))
        return self._build.union([self._build.wrap("Tuple", place(n), item) for n, item in items])

    def value_of_type_assertion(self, node: Node, spaces: int) -> Value:
        return annotated(self._reader, inner(node.children[0]))
