"""A function that is a symbol, and is passed where it is written, is used by what passes it."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.syntax import FUNCTIONS, WRAPPERS, field
from codekb_extract.subjects.code.tables import VALUE

CARRIERS = {
    *WRAPPERS,
    *("object", "pair", "array", "spread_element"),
    *("ternary_expression", "binary_expression", "await_expression"),
}
"""Expressions whose value holds those within them."""
WRITTEN_IN_PLACE = {"pair", "method_definition", *FUNCTIONS}
GOES_ON = re.compile(rb"[\w.]")


class Callbacks:
    def __init__(self, reader: Language) -> None:
        self._reader = reader
        self._places: dict[int, list[Node]] = {}

    def mention(self) -> None:
        reader = self._reader
        for function in [*reader.declarations]:
            if function.role == "function" and function.node.type in WRITTEN_IN_PLACE:
                for place in self._passed_at(function.node) if function.kind else ():
                    value = reader.build.named(function.name, reader.path_to(function), VALUE)
                    reader.mention(value, function.name, place)

    def _passed_at(self, node: Node) -> list[Node]:
        """The argument lists and JSX attributes that the value at `node` ends up in."""
        while (holder := node.parent) and holder.type in CARRIERS:
            node = holder
        if node.id not in self._places:
            self._places[node.id] = []  # A function may return its own result.
            self._places[node.id] = [*dict.fromkeys(self._follow(node))]
        return self._places[node.id]

    def _follow(self, node: Node) -> Iterator[Node]:
        reader, holder = self._reader, node.parent
        if holder is None:
            return
        if holder.type in ("arguments", "jsx_expression"):
            # `Object.freeze` and its kin call nothing, and their result's members are known.
            if not reader.data.startswith(b"Object.", (holder.parent or holder).start_byte):
                yield holder
        elif holder.type == "variable_declarator":
            for use in self._uses(field(holder, "name")):
                yield from self._passed_at(use)
        elif holder.type in ("return_statement", "arrow_function"):
            function = reader.scope_at(holder.start_byte).function()
            if function and function.owner.scope is not function:
                yield from self._passed_at(function.node)
            for use in self._uses(field(function.node, "name")) if function else ():
                is_called = use.parent and use.parent.type == "call_expression"
                yield from self._passed_at(use.parent if use.parent and is_called else use)

    def _uses(self, name: Node | None) -> Iterator[Node]:
        """The other places in the file where a declared name is written, and means the same."""
        if name is None or name.type != "identifier":
            return
        reader, text = self._reader, self._reader.text(name)
        meaning = reader.find(text, name.start_byte, VALUE)
        scope = reader.scope_at(name.start_byte).outer or reader.scopes[0]
        for start, end in _places_of(text.encode(), reader.data, scope.start, scope.end):
            if start != name.start_byte and reader.find(text, start, VALUE) == meaning:
                use = reader.file.node.descendant_for_byte_range(start, end)
                if use and use.type in reader.identifiers and use.start_byte == start:
                    yield use


def _places_of(word: bytes, data: bytes, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Where a word stands on its own, with no member taken from it."""
    while (found := data.find(word, start, end)) >= 0:
        start = found + len(word)
        if not (GOES_ON.match(data, start) or data[found - 1 : found].isalnum()):
            yield found, start
