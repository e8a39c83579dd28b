"""The captures that give local names their values: `@local`, `@assignment` and `@loop`."""

from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.scopes import LazyValue, Parts

if TYPE_CHECKING:
    from codekb_extract.subjects.code.language import Language


class Targets:
    """Takes targets apart, and gives each piece with its value to the language's `bind_target`."""

    def __init__(self, reader: "Language") -> None:
        self._reader = reader

    def declare_local(self, node: Node, parts: Parts, variant: str) -> None:
        value, type_ = first(parts, "value"), first(parts, "type")
        for target in parts.get("target") or parts["name"]:
            self.assign(target, value, (value or target).end_byte, None, type_)

    def declare_assignment(self, node: Node, parts: Parts, variant: str) -> None:
        reader, target = self._reader, parts["target"][0]
        start, end, type_ = node.end_byte, reader.certain_until(node), first(parts, "type")
        for piece, value in self.unpack(target, first(parts, "value")):
            if reader.guards.members:
                reader.guards.forget(piece, start)
            reader.assign_target(piece, value, start, end, type_ if piece is target else None)

    def declare_loop(self, node: Node, parts: Parts, variant: str) -> None:
        items, body = parts["value"][0], first(parts, "body")
        element = partial(self._reader.element_of, items, variant)
        end = body.end_byte if body else None
        self.assign(parts["target"][0], element, items.end_byte, end, first(parts, "type"))

    def assign(
        self,
        target: Node,
        value: LazyValue,
        start: int,
        end: int | None = None,
        type_: Node | None = None,
    ) -> None:
        """Declare the names in `target`. They take effect at `start`, and surely up to `end`."""
        reader = self._reader
        for piece, part in self.unpack(target, value):
            if reader.guards.members:
                reader.guards.forget(piece, start)
            reader.bind_target(piece, part, start, end, type_ if piece is target else None)

    def unpack(self, target: Node, value: LazyValue) -> list[tuple[Node, LazyValue]]:
        """The pieces of `a, (b, c) = value`, each with its own part of the value."""
        if target.type not in self._reader.sequences:
            return [(target, value)]
        pairs = self.paired(self._reader.children(target), value)
        return [piece for pair in pairs for piece in self.unpack(*pair)]

    def paired(self, targets: list[Node], value: LazyValue) -> list[tuple[Node, LazyValue]]:
        """Each target with the value that is written for it, or else with an item of the value."""
        reader = self._reader
        if isinstance(value, Node) and value.type in reader.sequences:
            given = reader.children(value)
            if len(given) == len(targets):
                return [*zip(targets, given, strict=True)]
        return [
            (target, value and partial(reader.item_at, value, position))
            for position, target in enumerate(targets)
        ]
