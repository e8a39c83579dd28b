"""What the outcome of a condition says of the values that it tests."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Test, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.annotations import annotated
from codekb_extract.subjects.code.languages.typescript.discriminants import FALSY, literal
from codekb_extract.subjects.code.languages.typescript.names import local
from codekb_extract.subjects.code.languages.typescript.syntax import (
    dotted_name,
    field,
    has_type,
    inner,
    name_of,
    unwrap,
)
from codekb_extract.subjects.code.scopes import Binding, LazyValue
from codekb_extract.subjects.code.tables import CALL

Findings = dict[str, tuple[Node, list[LazyValue]]]
"""By its text, what a condition is about, and a value of each type that it may then have."""
EQUAL, UNEQUAL = ("===", "=="), ("!==", "!=")


class Conditions:
    def __init__(self, reader: Language, is_typed: bool) -> None:
        self._reader, self._build, self._is_typed = reader, reader.build, is_typed
        self._findings: dict[tuple[int, bool], Findings] = {}
        self._unpacked: dict[Binding, tuple[Node, str]] = {}
        """For `const { kind } = shape`, the object and the member that a variable holds."""

    def note_unpacked(self, pattern: Node, value: LazyValue) -> None:
        if not (isinstance(value, Node) and self._is_typed and pattern.type == "object_pattern"):
            return
        for item in self._reader.children(pattern):
            if binding := self._local(field(item, "value") or item):
                self._unpacked[binding] = value, name_of(self._reader, field(item, "key") or item)

    def _local(self, name: Node) -> Binding | None:
        return local(self._reader, self._reader.text(name), name)

    def findings(self, condition: Node | None, holds: bool) -> Findings:
        test = unwrap(condition)
        if test is None:
            return {}
        if (test.id, holds) not in self._findings:
            self._findings[test.id, holds] = {}  # A variable may be defined by itself.
            self._findings[test.id, holds] = self._read_condition(test, holds)
        return self._findings[test.id, holds]

    def _read_condition(self, test: Node, holds: bool) -> Findings:
        operator, left, right = field(test, "operator"), field(test, "left"), field(test, "right")
        if has_type(operator, "!"):
            return self.findings(field(test, "argument"), not holds)
        if has_type(operator, "&&", "||"):
            # The right side stands where the left has narrowed already, so it says all of both.
            first, second = self.findings(left, holds), self.findings(right, holds)
            is_both = has_type(operator, "&&" if holds else "||")
            return first | second if is_both else either(first, second)
        if left and right and has_type(operator, "instanceof"):
            other = partial(self._other_types, left, right)
            return self._finding(left, partial(annotated, self._reader, right) if holds else other)
        if left and right and left.type == "string" and has_type(operator, "in"):
            return self._tested(right, Test("has", holds, name_of(self._reader, left)))
        if not self._is_typed:
            return {}
        if has_type(operator, *EQUAL, *UNEQUAL):
            holds = holds == has_type(operator, *EQUAL)
            return self.compared(left, [right], holds) or self.compared(right, [left], holds)
        if test.type == "call_expression" and (subject := inner(test.children[-1])):
            return self._finding(subject, partial(self._guarded, test, subject, holds))
        if member := self._member_in(test):
            return self._tested(member[0], Test("equals", not holds, member[1], FALSY))
        return self.findings(self._constant(test), holds)

    def compared(self, value: Node | None, others: list[Node | None], holds: bool) -> Findings:
        """What follows where a member equals one of some literals, or none of them."""
        member, literals = (
            self._member_in(value),
            [literal(self._reader, other) for other in others],
        )
        known = tuple(filter(None, literals))
        if not member or not known or (holds and None in literals):
            return {}
        return self._tested(member[0], Test("equals", holds, member[1], known))

    def _member_in(self, value: Node | None) -> tuple[Node, str] | None:
        """The object and the member of `a.b` or `a["b"]`, or of a variable that holds one."""
        node = unwrap(value)
        if node and node.type == "identifier":
            if (binding := self._local(node)) in self._unpacked:
                return self._unpacked[binding]
            node = unwrap(self._constant(node))
        key = node and (field(node, "property") or field(node, "index"))
        if not node or not key or key.type not in ("property_identifier", "string"):
            return None
        return (
            (node.children[0], name_of(self._reader, key))
            if node.children[0].type != "this"
            else None
        )

    def _constant(self, name: Node) -> Node | None:
        """What a local `const` was given."""
        binding = self._local(name) if name.type == "identifier" else None
        value = binding.value if binding and isinstance(binding.value, Node) else None
        statement = value and value.parent and value.parent.parent
        return value if statement and has_type(statement.child(0), "const") else None

    def _finding(self, subject: Node, value: LazyValue) -> Findings:
        while subject.type in ("parenthesized_expression", "non_null_expression"):
            subject = inner(subject) or subject.children[0]
        is_name = subject.type in ("identifier", "this", "member_expression")
        return {self._reader.text(subject): (subject, [value])} if is_name else {}

    def _tested(self, subject: Node, test: Test) -> Findings:
        return self._finding(
            subject, lambda: self._build.narrowed(self._reader.value_of(subject), test)
        )

    def _other_types(self, subject: Node, class_: Node) -> Value:
        paths = tuple(path for at, path, _ in self._reader.type_of(class_) if not at)
        return self._build.narrowed(
            self._reader.value_of(subject), Test("is", holds=False, paths=paths)
        )

    def _guarded(self, call: Node, subject: Node, holds: bool) -> Value:
        """Only the callee's file says whether it is a type guard, and of which type."""
        value, names = self._reader.value_of(subject), dotted_name(self._reader, call.children[0])
        if names and (path := self._reader.path(names, call, CALL)) is not None:
            value = self._build.narrowed(value, Test("guard", holds, paths=(path,)))
        guarded = self._build.member(self._reader.value_of(call), "[guarded]") if holds else None
        return self._build.union([guarded, value])


def either(first: Findings, second: Findings) -> Findings:
    """Where one of two conditions holds, only what both speak of is narrowed."""
    return {
        text: (subject, values + second[text][1])
        for text, (subject, values) in first.items()
        if text in second
    }
