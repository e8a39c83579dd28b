"""What `self` is in each body, and so what a method without a receiver is called on."""

from dataclasses import dataclass
from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.languages.ruby.syntax import EITHER_SIDE
from codekb_extract.subjects.code.languages.ruby.yard import as_class
from codekb_extract.subjects.code.scopes import Declaration, Parts, Scope
from codekb_extract.subjects.code.tables import INSTANCE, STATIC


class Self(NamedTuple):
    class_: Declaration | None
    side: int = EITHER_SIDE
    """INSTANCE, STATIC for the class itself, or EITHER_SIDE."""


MAIN = Self(None, INSTANCE)
"""That of a file's own statements."""
UNKNOWN = Self(None)


@dataclass
class Section:
    """A stretch of a class's body, and how it defines methods."""

    end: int
    side: int | None = INSTANCE
    """None where they go to some other object."""
    visibility: str = "public"


class Selves:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader = reader
        self.of_scopes: dict[Scope, Self] = {reader.scope: MAIN}
        self.defined: dict[tuple[Declaration | None, str], list[Declaration]] = {}
        """The methods that the file gives each class, by name."""
        self._sections = [Section(reader.file.end)]

    def at(self, position: int) -> Self:
        scope: Scope | None = self._reader.scope_at(position)
        while scope and scope not in self.of_scopes:
            scope = scope.outer
        return self.of_scopes[scope] if scope else MAIN

    def value(self, self_: Self) -> Value:
        reader = self._reader
        if self_.side == STATIC:
            return reader.build.typed(as_class(reader.self_type(self_.class_)))
        return reader.self_value(self_.class_)

    def member(self, self_: Self, name: str) -> Value:
        side = self_.side
        if side == EITHER_SIDE and (own := self.defined.get((self_.class_, name))):
            side = INSTANCE if any(method.spaces & INSTANCE for method in own) else STATIC
        return self._reader.build.member(self.value(self_), name, side)

    def value_of_self(self, node: Node, spaces: int) -> Value:
        return self.value(self.at(node.start_byte))

    def section(self, node: Node) -> Section:
        while self._sections[-1].end <= node.start_byte:
            self._sections.pop()
        return self._sections[-1]

    def open_section(self, node: Node, side: int | None = INSTANCE) -> None:
        self.section(node)
        self._sections.append(Section(node.end_byte, side))

    def declare_singleton(self, node: Node, parts: Parts, variant: str) -> None:
        self.open_section(node, STATIC if self.is_own_class(node.named_child(0)) else None)

    def is_own_class(self, node: Node | None) -> bool:
        reader = self._reader
        in_class = reader.scope.holds_members and reader.scope.owner.role == "type"
        return bool(in_class and node and reader.text(node) in ("self", reader.scope.owner.name))
