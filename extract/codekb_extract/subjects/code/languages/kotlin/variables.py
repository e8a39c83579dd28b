"""Local variables, and smart casts: the type that a name has after a test."""

from tree_sitter import Node

from codekb_extract.subjects.code.guards import DOTTED_NAME, Guards
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.kotlin.syntax import TYPES, after, child, child_among
from codekb_extract.subjects.code.scopes import LazyType, LazyValue, Parts

ASSERTIONS = ("assertTrue", "check", "require")
VARIABLES = ("variable_declaration", "multi_variable_declaration")


class SmartCasts(Guards):
    def narrow(
        self, subject: Node, start: int, end: int, type_: LazyType, value: LazyValue = None
    ) -> None:
        """A failed test says nothing. The binding keeps its subject, whose own type still holds."""
        if type_ and DOTTED_NAME.fullmatch(self._reader.text(subject)):
            super().narrow(subject, start, end, type_, subject)


class Variables:
    def __init__(self, reader: Language) -> None:
        self._reader = reader

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        if target := child_among(node, VARIABLES):
            value = after(node, "=") or child(node, "property_delegate")
            self._reader.targets.assign(target, value, node.end_byte)

    def declare_when(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        *_, subject = reader.children(parts["subject"][0]) or [node]
        if variable := child(parts["subject"][0], "variable_declaration"):
            reader.targets.assign(variable, subject, subject.end_byte)
            name = child(variable, "identifier") or variable
            self._cast_in_branches(node, name, subject)
        elif DOTTED_NAME.fullmatch(reader.text(subject)):
            self._cast_in_branches(node, subject, subject)

    def _cast_in_branches(self, when: Node, name: Node, subject: Node) -> None:
        reader = self._reader
        for entry in when.named_children:
            conditions = entry.children_by_field_name("condition")
            tests = [condition for condition in conditions if condition.type == "type_test"]
            if len(tests) == 1 and (type_ := child_among(tests[0], TYPES)):
                holds = tests[0].children[0].type == "is"
                start, end = (tests[0].end_byte, entry.end_byte) if holds else (entry.end_byte, 0)
                cast = reader.bind(reader.text(name), start, subject, type_, end=end)
                cast.is_narrowing = True
                if "." in cast.name:
                    reader.guards.members.add(cast.name)

    def declare_assertion(self, node: Node, parts: Parts, variant: str) -> None:
        if self._reader.text(parts["check"][0]) in ASSERTIONS:
            self._reader.guards.declare_guard(node, parts, "assert")

    def declare_cast(self, node: Node, parts: Parts, variant: str) -> None:
        """After `a as B`, or `a as? B ?: return`, the name has that type."""
        reader = self._reader
        reader.guards.narrow(parts["value"][0], node.end_byte, reader.scope.end, parts["type"][0])
