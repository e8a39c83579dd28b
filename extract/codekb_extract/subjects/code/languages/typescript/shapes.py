"""The types that object literals, object types and class expressions spell out."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type, Value, generic
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.generics import add_bounded
from codekb_extract.subjects.code.languages.typescript.syntax import outwards
from codekb_extract.subjects.code.scopes import Declaration, Parts

WORD = re.compile(r"[\w$]+")


class Shapes:
    """A shape is the declaration that holds the members written in a node. Most have no name."""

    def __init__(self, reader: Language) -> None:
        self._reader = reader
        self._by_node: dict[int, Declaration] = {}

    def of(self, node: Node) -> Declaration | None:
        return self._by_node.get(node.id)

    def by_id(self, node_id: int) -> Declaration | None:
        return self._by_node.get(node_id)

    def add(self, node: Node, shape: Declaration) -> Declaration:
        self._by_node[node.id] = shape
        return shape

    def open(self, node: Node) -> None:
        """Give a node a nameless shape, which takes the declarations within it."""
        self._reader.open_scope(node, self.add(node, self._reader.declare_nameless(node)))

    def value(self, node: Node) -> Value:
        shape = self.of(node)
        return self._reader.build.typed(self._reader.exact_type(shape)) if shape else None

    def value_of_class(self, node: Node, spaces: int) -> Value:
        return self.value(node)

    def declare_object_type(self, node: Node, parts: Parts, variant: str) -> None:
        """It gets a copy of each type parameter that it names, to fill its members with."""
        if self.of(node):
            return
        reader = self._reader
        around = [b.declaration for scope in outwards(reader.scope) for b in scope.type_parameters]
        words = set(WORD.findall(reader.text(node))) if around else set()
        self.open(node)
        for parameter in filter(None, around):
            if parameter.name in words and parameter.name not in reader.scope.bindings:
                add_bounded(reader, parameter.name, parameter.node)

    def type_of_object_type(self, node: Node) -> Type:
        shape = self.of(node)
        if shape is None or shape.scope is None:
            return ()
        # The arguments are the originals of those copies, which are seen just before the node.
        around = shape.scope.outer.node if shape.scope.outer else node
        arguments = [
            self._reader.named_type([binding.name], _just_before(node, around))
            for binding in shape.scope.type_parameters
        ]
        return generic(self._reader.exact_type(shape), arguments)


def _just_before(node: Node, around: Node) -> Node:
    return around.descendant_for_byte_range(node.start_byte - 1, node.start_byte) or around
