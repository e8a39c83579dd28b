"""Query expressions: `from item in items select item.Name`."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.library import SEQUENCE
from codekb_extract.subjects.code.languages.csharp.syntax import field
from codekb_extract.subjects.code.languages.csharp.variables import bind_local
from codekb_extract.subjects.code.scopes import LazyValue, Parts


class Linq:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build

    def declare_query(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        reader.open_scope(node)
        clauses = reader.children(node)
        for previous, clause in zip([node, *clauses], clauses, strict=False):
            name = field(clause, "name")
            if clause.type == "identifier":  # The name after `into`.
                bind_local(reader, clause, partial(self._selected, previous))
            elif name and clause.type == "let_clause":
                bind_local(reader, name, clause.children[-1], None, clause.end_byte)
            elif name and (items := name.next_named_sibling):
                element = partial(reader.element_of, items)
                bind_local(reader, name, element, field(clause, "type"), items.end_byte)
                if (last := clause.children[-1]).type == "join_into_clause":
                    bind_local(reader, last.children[-1], partial(self._sequence_of, element))

    def value_of_query_expression(self, node: Node, spaces: int) -> Value:
        return self._build.wrap(SEQUENCE, "0", self._selected(node.children[-1]))

    def _sequence_of(self, element: LazyValue) -> Value:
        return self._build.wrap(SEQUENCE, "0", self._reader.value_of(element))

    def _selected(self, clause: Node) -> Value:
        """One element of what a `select` or a `group` clause yields."""
        operands = [*map(self._reader.value_of, self._reader.children(clause))]
        if clause.type != "group_clause":
            return operands[0] if operands else None
        # `group element by key` gives an `IGrouping<Key, Element>`.
        places = zip("10", operands, strict=False)
        return self._build.union([self._build.wrap("IGrouping`2", *at) for at in places])
