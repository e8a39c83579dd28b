"""Narrowing: the type that a name has where a test of its type has held or failed."""

import re
from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import READ, EvaluationPass
from codekb_extract.subjects.code.expressions import Test, Value
from codekb_extract.subjects.code.queries import Rules
from codekb_extract.subjects.code.rules import operands
from codekb_extract.subjects.code.scopes import LazyType, LazyValue, Parts

TESTS = frozenset({"is", "is_not", "not", "same", "and", "or", "subject"})
"""The `@test.NAME` captures of `rules.scm`."""
DOTTED_NAME = re.compile(r"(?:[^\W\d]|[$@])\w*(?:(?:\.|->)[^\W\d]\w*|\[(?:\d+|'\w+')\])*")
PLAIN_NAME = re.compile(r"[$@]?\w*")
FIRST_WORD = re.compile(rb"\w*")


def _first_word(data: bytes, node: Node) -> str:
    word = FIRST_WORD.match(data, node.start_byte)
    return word[0].decode() if word else ""


class Guards:
    """Binds a tested name anew for the stretch of code in which the outcome is known."""

    def __init__(
        self, reader: EvaluationPass, rules: Rules, words: tuple[str, ...], exits: frozenset[str]
    ) -> None:
        self._reader, self._rules, self._exits = reader, rules, exits
        self._words = [word.encode() for word in words or ("",) if word in reader.source.text]
        self.members: set[str] = set()
        """The dotted names, such as `self.owner`, that some test has bound like a variable."""

    def declare_guard(self, node: Node, parts: Parts, variant: str) -> None:
        condition = parts["value"][0]
        if not self._words or not self.is_test(condition):
            return
        for holds, start, end in self._stretches(node, parts, variant):
            for subject, type_, is_instance in self._implied(condition, holds):
                if is_instance:
                    self.narrow(subject, start, end, type_)
                else:
                    self.narrow(subject, start, end, None, partial(self._without, subject, type_))

    def is_test(self, condition: Node) -> bool:
        """Whether a condition has one of the words that a type test needs."""
        data, (start, end) = self._reader.data, condition.byte_range
        return any(data.find(word, start, end) >= 0 for word in self._words)

    def _stretches(self, node: Node, parts: Parts, variant: str) -> list[tuple[bool, int, int]]:
        """Where the outcome of a condition is known: the outcome, a start and an end."""
        found = [(True, *branch.byte_range) for branch in parts.get("then", ())]
        found += [(False, *branch.byte_range) for branch in parts.get("else", ())]
        outer_end = (node.parent or node).end_byte
        if variant == "if":
            then = parts["then"][0]
            end = self._reader.certain_until(node) if self.leaves(then) else node.end_byte
            found.append((False, then.end_byte, end))
        elif variant == "elif":
            found.append((False, parts["then"][0].end_byte, outer_end))
        elif variant == "assert":
            found.append((True, node.end_byte, self._reader.certain_until(node)))
        elif variant == "filter":
            found.append((True, node.end_byte, outer_end))
            if body := node.parent and node.parent.child_by_field_name("body"):
                found.append((True, *body.byte_range))
        elif variant == "operator" and (rule := self._rules.match("test", node)):
            found.append((rule.name == "and", *operands(self._reader, rule)[-1].byte_range))
        return [(holds, start, end) for holds, start, end in found if start != end]

    def leaves(self, block: Node) -> bool:
        """Whether a block has a statement that leaves it."""
        exits, data = self._exits, self._reader.data
        return any(
            node.type in exits or _first_word(data, node) in exits
            for node in (block, *block.children)
        )

    def _implied(self, condition: Node, outcome: bool) -> Iterator[tuple[Node, Node, bool]]:
        """The subject, the type and the outcome of each type test that an outcome settles."""
        pending = [(condition, outcome)]
        while pending:
            node, holds = pending.pop()
            if (rule := self._rules.match("test", node)) is None:
                continue
            inner = operands(self._reader, rule)
            if rule.name in ("is", "is_not"):
                if len(inner) == 2:
                    yield inner[0], inner[1], holds == (rule.name == "is")
            elif rule.name in ("not", "same"):
                pending += [(operand, holds != (rule.name == "not")) for operand in inner]
            # A failed `and`, or an `or` that has held, says nothing of either operand.
            elif rule.name == ("and" if holds else "or"):
                pending += [(operand, holds) for operand in reversed(inner)]

    def narrow(
        self, subject: Node, start: int, end: int, type_: LazyType, value: LazyValue = None
    ) -> None:
        """Give a variable or a dotted name another type or value between two offsets."""
        if type_ and (rule := self._rules.match("test", subject)) and rule.name == "subject":
            subject = rule.parts["of"][0]
        if DOTTED_NAME.fullmatch(name := self._reader.text(subject)):
            self._reader.bind(name, start, value, type_, end=end).is_narrowing = True
            if name != PLAIN_NAME.findall(name)[0]:
                self.members.add(name)

    def forget(self, target: Node, start: int) -> None:
        """An assignment undoes what was known of the members at and below its target."""
        written = self._reader.text(target)
        for name in self.members:
            if f"{name}.".startswith((f"{written}.", f"{written}->", f"{written}[")):
                self._reader.bind(name, start).is_narrowing = True

    def narrowed(self, member: Node) -> Value:
        """What the tests around a dotted name say that it is, if they say anything."""
        name = self._reader.text(member)
        if name not in self.members:
            return None
        found = self._reader.find(name, member.start_byte, READ)
        if isinstance(found, list) and len(found) == 1:
            return self._reader.bound_value(found[0])
        return None

    def _without(self, subject: Node, excluded: Node) -> Value:
        known = self.narrowed(subject)
        paths = tuple(path for at, path, _ in self._reader.type_of(excluded) if not at)
        value = self._reader.value_of(subject) if known is None else known
        return self._reader.build.narrowed(value, Test("is", holds=False, paths=paths))
