"""The tests that give a variable another type in the code that they guard."""

from functools import partial

from tree_sitter import Node

from codekb_extract.code.expressions import Value
from codekb_extract.code.languages.typescript.jsdoc import TypeScriptJsDoc
from codekb_extract.code.languages.typescript.syntax import field, has_type, inner, unwrap
from codekb_extract.code.scopes import Binding, LazyValue, Parts
from codekb_extract.code.tables import VALUE
from codekb_extract.facts import Facts
from codekb_extract.source import Source

EXITS = {"return_statement", "throw_statement", "continue_statement", "break_statement"}
Stretch = tuple[int, int]
Finding = tuple[Node, list[LazyValue]]
"""What a test is about, and a value of each type that it may then have."""


class TypeScriptNarrowing(TypeScriptJsDoc):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.has_type_tests = self.is_typed or b"instanceof" in self.data

    def declare_guard(self, node: Node, parts: Parts, variant: str) -> None:
        """Narrow the names of a test in the branches where it is known to hold or to fail."""
        if not self.has_type_tests:
            return
        operator = field(node, "operator")
        if operator and operator.type not in ("&&", "||"):
            return
        test = field(node, "condition") or field(node, "left")
        if test is None or not (
            self.is_typed or self.data.find(b"instanceof", *test.byte_range) > 0
        ):
            return
        then, otherwise = (
            field(node, "consequence") or field(node, "right"),
            field(node, "alternative"),
        )
        if then:
            self._narrow(test, not has_type(operator, "||"), then.byte_range)
        if otherwise:
            self._narrow(test, False, otherwise.byte_range)
        if then and node.type == "if_statement" and (parent := node.parent):
            last = self.children(then)[-1:] if then.type == "statement_block" else [then]
            if last and last[0].type in EXITS:
                self._narrow(test, False, (node.end_byte, parent.end_byte))

    def declare_assertion(self, node: Node, parts: Parts, variant: str) -> None:
        """What `assert(test)` tests holds for the rest of its block."""
        if parent := node.parent:
            self._narrow(inner(parts["arguments"][0]), True, (node.end_byte, parent.end_byte))

    def _narrow(self, test: Node | None, holds: bool, stretch: Stretch) -> None:
        for subject, values in self._findings(test, holds):
            if binding := self._assume(subject, stretch):
                binding.value = partial(self.any_of, values)

    def _findings(self, node: Node | None, holds: bool) -> list[Finding]:
        test = unwrap(node)
        if test is None:
            return []
        operator = field(test, "operator")
        if has_type(operator, "!"):
            return self._findings(field(test, "argument"), not holds)
        if has_type(operator, "&&", "||"):
            left = self._findings(field(test, "left"), holds)
            right = self._findings(field(test, "right"), holds)
            if has_type(operator, "&&" if holds else "||"):
                return left + right
            # Either side may be the one, so only what both speak of is narrowed.
            others = {self.text(subject): values for subject, values in right}
            return [(s, v + others[self.text(s)]) for s, v in left if self.text(s) in others]
        if holds and has_type(operator, "instanceof") and (subject := field(test, "left")):
            return [(subject, [partial(self.annotated, field(test, "right"))])]
        is_guard = holds and test.type == "call_expression" and self.is_typed
        if is_guard and (subject := inner(test.children[-1])):
            return [(subject, [partial(self._guarded, test, subject)])]
        return []

    def _assume(self, subject: Node, stretch: Stretch) -> Binding | None:
        """A new binding for a local variable, or for a member such as `this.owner`."""
        if subject.type not in ("identifier", "this", "member_expression"):
            return None
        name = self.text(subject)
        if subject.type == "member_expression":
            self.narrowed_members.add(self.text(subject.children[-1]))
        else:
            found = self.find(name, subject.start_byte, VALUE)
            if not isinstance(found, list) or found[0].declaration:
                return None
        binding = self.bind(name, stretch[0], end=stretch[1])
        binding.is_narrowing = True
        return binding

    def _guarded(self, call: Node, subject: Node | None) -> Value:
        """Only the callee's file says whether it is a type guard, so both types are kept."""
        guarded = self.build.member(self.value_of(call), "[guarded]")
        return self.build.union([guarded, self.value_of(subject)])
