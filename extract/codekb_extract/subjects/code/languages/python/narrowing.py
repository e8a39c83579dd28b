"""What a type test says of a name or an attribute, where it has held or failed."""

from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Test, Value
from codekb_extract.subjects.code.languages.python.values import DOTTED_NAME, PythonValues
from codekb_extract.subjects.code.scopes import Binding, Parts

EXITS = {"return_statement", "raise_statement", "continue_statement", "break_statement"}


class PythonNarrowing(PythonValues):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self._tested_attributes: set[str] = set()
        """Dotted names, which are bound like variables where a test narrows them."""

    def declare_guard(self, node: Node, parts: Parts, variant: str) -> None:
        test = parts["value"][0]
        if self.data.find(b"isinstance(", test.start_byte, test.end_byte) < 0:
            return
        for holds, start, end in self._stretches(node):
            if start == end:
                continue
            for subject, type_, is_instance in self._implied(test, holds):
                if is_instance:
                    self.narrow_subject(subject, type_, start, end)
                else:
                    self._exclude(subject, type_, start, end)

    def _stretches(self, node: Node) -> Iterator[tuple[bool, int, int]]:
        """Where the outcome of a test is known: the outcome, a start and an end."""
        kind, children, parent = node.type, self.children(node), node.parent or node
        if kind == "boolean_operator":
            yield self._is_conjunction(node), *children[-1].byte_range
        elif kind == "conditional_expression":
            yield True, *children[0].byte_range
            yield False, *children[-1].byte_range
        elif kind == "assert_statement":
            yield True, node.end_byte, self.certain_until(node)
        elif kind == "if_clause":
            yield True, node.end_byte, parent.end_byte
            if body := parent.child_by_field_name("body"):
                yield True, *body.byte_range
        elif body := next((child for child in children if child.type == "block"), None):
            yield True, *body.byte_range
            if kind == "elif_clause":
                yield False, body.end_byte, parent.end_byte
            elif kind == "if_statement":
                exits = any(statement.type in EXITS for statement in body.children)
                yield False, body.end_byte, self.certain_until(node) if exits else node.end_byte

    @staticmethod
    def _is_conjunction(node: Node) -> bool:
        return any(child.type == "and" for child in node.children)

    def _implied(self, test: Node, holds: bool) -> Iterator[tuple[Node, Node, bool]]:
        """The subject, the type and the outcome of each `isinstance` that an outcome settles."""
        pending = [(test, holds)]
        while pending:
            test, holds = pending.pop()
            if test.type in ("not_operator", "parenthesized_expression"):
                is_negated = test.type == "not_operator"
                pending += [(inner, holds != is_negated) for inner in self.children(test)]
            elif test.type == "boolean_operator" and self._is_conjunction(test) == holds:
                pending += [(operand, holds) for operand in reversed(self.children(test))]
            elif test.type == "call" and self.text(test.children[0]) == "isinstance":
                given = self.children(test.children[-1])
                if len(given) == 2:
                    yield given[0], given[1], holds

    def narrow_subject(self, subject: Node, type_: Node, start: int, end: int) -> None:
        if subject.type == "named_expression":
            subject = subject.children[0]
        if DOTTED_NAME.fullmatch(name := self.text(subject)):
            self.bind(name, start, None, type_, end=end).is_narrowing = True
            if subject.type == "attribute":
                self._tested_attributes.add(name)

    def forget_tests(self, target: Node, start: int) -> None:
        """An assignment undoes what was known of the attributes at and below its target."""
        if self._tested_attributes:
            prefix = f"{self.text(target)}."
            for name in self._tested_attributes:
                if f"{name}.".startswith(prefix):
                    self.bind(name, start).is_narrowing = True

    def _sole_binding(self, node: Node) -> Binding | None:
        found = self.find(self.text(node), node.start_byte, READ)
        return found[0] if isinstance(found, list) and len(found) == 1 else None

    def _exclude(self, subject: Node, type_: Node, start: int, end: int) -> None:
        if DOTTED_NAME.fullmatch(name := self.text(subject)):
            rest = partial(self._other_types, subject, type_)
            self.bind(name, start, rest, end=end).is_narrowing = True
            if subject.type == "attribute":
                self._tested_attributes.add(name)

    def _other_types(self, subject: Node, excluded: Node) -> Value:
        binding = self._sole_binding(subject) if subject.type == "attribute" else None
        known = self.bound_value(binding) if binding else None
        paths = tuple(path for at, path, _ in self.type_of(excluded) if not at)
        test = Test("is", holds=False, paths=paths)
        return self.build.narrowed(self.value_of(subject) if known is None else known, test)

    def value_of_attribute(self, node: Node, spaces: int) -> Value:
        # The tested attribute keeps its own value, so that it is still a mention of its field.
        if (
            self._tested_attributes
            and self.text(receiver := node.children[0]) in self._tested_attributes
            and (binding := self._sole_binding(receiver))
            and (narrowed := self.bound_value(binding)) is not None
        ):
            return self.build.member(narrowed, self.text(node.children[-1]), spaces)
        if node.id not in self.members:  # It lies too deep for the query.
            return None
        value = self.value_of(node.child(0))
        name = self.text(node.child_by_field_name("attribute") or node)
        # The resolver does not tell a class from its instances.
        return value if name == "__class__" else self.build.member(value, name, spaces)
