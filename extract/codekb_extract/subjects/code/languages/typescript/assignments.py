"""Assignments. One may export a value, declare a member, or tell the type of a variable."""

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.exports import Exports
from codekb_extract.subjects.code.languages.typescript.narrowing import Narrowing
from codekb_extract.subjects.code.languages.typescript.prototypes import Prototypes
from codekb_extract.subjects.code.languages.typescript.syntax import field, inner, unwrap
from codekb_extract.subjects.code.languages.typescript.variables import Variables
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import WRITE


class Assignments:
    """Hands each assignment to the collaborator that its target belongs to."""

    def __init__(
        self,
        reader: Language,
        exports: Exports,
        variables: Variables,
        prototypes: Prototypes,
        narrowing: Narrowing,
    ) -> None:
        self._reader, self._exports, self._variables = reader, exports, variables
        self._prototypes, self._narrowing = prototypes, narrowing

    def declare_store(self, node: Node, parts: Parts, variant: str) -> None:
        target, value = field(node, "left"), field(node, "right")
        if target is None or value is None or self._exports.export_assigned(node, target, value):
            return
        self._note_write(target, (WRITE,))
        self._narrowing.forget(target, node.end_byte)
        if target.type == "identifier":
            self._variables.note_assignment(target, value)
        elif target.type == "member_expression":
            self._prototypes.note_assignment(node, target, value)

    def declare_update(self, node: Node, parts: Parts, variant: str) -> None:
        """`a.b += c` and `a.b++` read the member and write it."""
        self._note_write(inner(node), (READ, WRITE))

    def _note_write(self, target: Node | None, ways: tuple[int, ...]) -> None:
        target = unwrap(target)
        if target and target.type == "member_expression":
            self._reader.accesses[target.id] = ways
        elif target and target.type.endswith("_pattern"):
            only = field(target, "value") or field(target, "left")
            for part in [only] if only else self._reader.children(target):
                self._note_write(part, ways)
