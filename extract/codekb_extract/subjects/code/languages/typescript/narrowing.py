"""The stretches of code in which a condition gives a variable another type."""

from functools import partial, reduce

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.conditions import (
    Conditions,
    Findings,
    either,
)
from codekb_extract.subjects.code.languages.typescript.names import Names
from codekb_extract.subjects.code.languages.typescript.syntax import field, has_type, inner, unwrap
from codekb_extract.subjects.code.scopes import Binding, Declaration, Parts
from codekb_extract.subjects.code.tables import VALUE

EXITS = {"return_statement", "throw_statement", "continue_statement", "break_statement"}
UNTYPED_TESTS = (b"instanceof", b'" in ', b"' in ")
"""The only tests that narrow in JavaScript."""
Stretch = tuple[int, int]


class Narrowing:
    def __init__(
        self, reader: Language, names: Names, conditions: Conditions, is_typed: bool
    ) -> None:
        self._reader, self._names, self._conditions = reader, names, conditions
        self._is_typed = is_typed
        self.member_names: set[str] = set()
        """The last names of the members that are narrowed somewhere, as in `this.owner`."""
        self._has_tests = self._may_test(0, len(reader.data))
        self._originals: dict[Binding, Binding] = {}
        """For each narrowing of a local variable, that variable."""

    def _may_test(self, start: int, end: int) -> bool:
        data = self._reader.data
        return self._is_typed or any(data.find(word, start, end) >= 0 for word in UNTYPED_TESTS)

    def declare_condition(self, node: Node, parts: Parts, variant: str) -> None:
        """Narrow the names of a test in the branches where it is known to hold or to fail."""
        if not self._has_tests:
            return
        operator = field(node, "operator")
        if operator and operator.type not in ("&&", "||"):
            return
        test = field(node, "condition") or field(node, "left")
        if test is None or not self._may_test(*test.byte_range):
            return
        then = field(node, "consequence") or field(node, "right") or field(node, "body")
        otherwise = field(node, "alternative")
        findings = self._conditions.findings
        if then:
            self._narrow(findings(test, not has_type(operator, "||")), then.byte_range)
        if otherwise:
            self._narrow(findings(test, False), otherwise.byte_range)
        if node.type == "if_statement" and node.parent and node.parent.type != "else_clause":
            self._narrow(self._after(node), (node.end_byte, node.parent.end_byte))

    def _after(self, statement: Node | None) -> Findings:
        """What holds below an `if`, which only the branches that do not leave can reach."""
        ways: list[Findings] = []
        failed: Findings = {}
        has_exit = False
        while statement and statement.type == "if_statement":
            test, otherwise = field(statement, "condition"), field(statement, "alternative")
            if self._exits(field(statement, "consequence")):
                has_exit = True
            else:
                ways.append(failed | self._conditions.findings(test, True))
            failed = failed | self._conditions.findings(test, False)
            statement = otherwise and inner(otherwise)
        if not self._exits(statement):
            ways.append(failed)
        elif ways:
            has_exit = True
        return reduce(either, ways) if has_exit and ways else {}

    def _exits(self, statement: Node | None) -> bool:
        """Whether the code below a statement is never reached from it."""
        while statement and statement.type in ("statement_block", "else_clause"):
            statement = next(reversed(self._reader.children(statement)), None)
        if statement and statement.type == "if_statement":
            return all(self._exits(field(statement, f)) for f in ("consequence", "alternative"))
        return has_type(statement, *EXITS)

    def declare_switch(self, node: Node, parts: Parts, variant: str) -> None:
        """A case is reached by its own label, and by those that fall through to it."""
        subject, cases = unwrap(field(node, "value")), self._reader.children(field(node, "body"))
        if not self._is_typed or subject is None:
            return
        labels = [label for case in cases if (label := field(case, "value"))]
        unmatched = self._conditions.compared(subject, [*labels], False)
        falling: list[Findings] = []
        # The labels that have met no `break` yet, and those that never get below the switch.
        reaching: list[Node | None] = []
        leaving: list[Node | None] = []
        for case in cases:
            label, body = field(case, "value"), case.children_by_field_name("body")
            reaching.append(label)
            if subject.type == "true":
                falling.append(self._conditions.findings(label, True))
            elif label:
                falling.append(self._conditions.compared(subject, [label], True))
            else:
                falling.append(unmatched)
            if not body:
                continue
            falling = [reduce(either, falling)]
            self._narrow(falling[0], (body[0].start_byte, case.end_byte))
            if self._reader.data.find(b"break", *case.byte_range) >= 0:
                reaching = []
            if self._exits(body[-1]):
                leaving += reaching
                falling, reaching = [], []
        if node.parent:
            rest = self._conditions.compared(subject, leaving, False)
            self._narrow(rest, (node.end_byte, node.parent.end_byte))

    def declare_assertion(self, node: Node, parts: Parts, variant: str) -> None:
        """What `assert(test)` tests holds for the rest of its block."""
        if parent := node.parent:
            findings = self._conditions.findings(inner(parts["arguments"][0]), True)
            self._narrow(findings, (node.end_byte, parent.end_byte))

    def _narrow(self, findings: Findings, stretch: Stretch) -> None:
        """Bind a variable anew, or a member such as `this.owner`."""
        start, end = stretch
        for name, (subject, values) in findings.items():
            found = self._reader.find(name, subject.start_byte, VALUE)
            if subject.type == "member_expression":
                self.member_names.add(self._reader.text(subject.children[-1]))
            elif not self._is_variable(name, found):
                continue
            binding = self._reader.bind(name, start, partial(self._reader.any_of, values), end=end)
            binding.is_narrowing = True
            if isinstance(found, list):
                self._originals[binding] = self.original(found[0])

    def _is_variable(self, name: str, found: list[Binding] | Declaration) -> bool:
        if isinstance(found, list):
            return found[0].declaration is None
        # A call to a narrowed name would name nothing, so one that is called keeps its type.
        declared = self._names.declared.get((found, name), ())
        is_value = any(declaration.role == "value" for declaration in declared)
        return is_value and f"{name}(".encode() not in self._reader.data

    def original(self, binding: Binding) -> Binding:
        """The variable that a binding narrows, or else the binding itself."""
        return self._originals.get(binding, binding)

    def forget(self, target: Node, position: int) -> None:
        """An assignment undoes what was known of its target."""
        while self._has_tests:
            found = self._reader.find(self._reader.text(target), position, VALUE)
            if not isinstance(found, list) or not found[0].is_narrowing:
                break
            found[0].end = position
