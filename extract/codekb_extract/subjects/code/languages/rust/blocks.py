"""The value of a block or a `loop`: its last expression, or what a `break` gives it."""

from collections import defaultdict

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Parts

LOOPS = {"loop_expression", "while_expression", "for_expression"}
STATEMENTS = ("_item", "_declaration", "_definition", "_statement")


def tail(block: Node) -> Node | None:
    """The expression that gives a block its value."""
    last = block.children[-1].prev_named_sibling
    while last and last.is_extra:
        last = last.prev_named_sibling
    if last and last.type == "expression_statement" and last.child_count == 1:
        return last.children[0]
    return None if last is None or last.type.endswith(STATEMENTS) else last


class Blocks:
    def __init__(self, reader: Language) -> None:
        self._reader = reader
        self._breaks: dict[int, list[Node]] = defaultdict(list)
        """What `break` gives each loop or labelled block, by its node's id."""

    def declare_break(self, node: Node, parts: Parts, variant: str) -> None:
        text, label = self._reader.text, self._reader.children(node)[0]
        name = text(label) if label.type == "label" else None
        left = node.parent
        while left and not (text(left.children[0]) == name if name else left.type in LOOPS):
            left = left.parent
        if left:
            self._breaks[left.id].append(parts["value"][0])

    def value_of_block(self, node: Node, spaces: int) -> Value:
        return self._reader.any_of([tail(node), *self._breaks.get(node.id, ())])

    def value_of_loop_expression(self, node: Node, spaces: int) -> Value:
        return self._reader.any_of(self._breaks[node.id])
