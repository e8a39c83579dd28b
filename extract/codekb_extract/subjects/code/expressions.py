"""Builds one file's paths, types and expressions, each distinct one once.

An expression is a number, and None where nothing is known. Unknowns pass through every step.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from codekb_extract.api.facts import Facts, make_row
from codekb_extract.subjects.code.numbering import Numbering
from codekb_extract.subjects.code.tables import ANY, TYPE, Expression, Path, TypePart, TypeTest

Value = int | None
Type = tuple[tuple[str, int, str | None], ...]
"""The (place, path, slot) of each position. `()` is unknown, and `a + b` is a union."""

FUNCTION = "Function"
"""The library type of anything callable. Its arguments are the parameters' types."""
RESULT = "r"
"""The place of a function type's result."""
RECEIVER = "t"
"""The place, in a function type, of what `this` is in a closure of that type."""
ARITY = "n"
"""The place, in a function type, of the library type that is named by its number of parameters."""
SELF = "s"
"""The slot that the receiver fills."""
POINTER_MARK = "*"
"""A part at this place says that the value is a smart pointer to its type."""
CLASS_MARK = "#"
"""A part at this place says that the value is the class itself, and no instance."""
MAX_TYPE_ARGUMENTS = 16
MAX_NARROWINGS = 8
"""How many tests in a row narrow one value."""
MAX_CHAIN_STEPS = 200
"""Each round of the resolver runs its query once more for each step of the longest chain."""


def place(position: int) -> str:
    """The place of a type's argument, which is also the slot of its parameter."""
    return chr(ord("0") + min(position, MAX_TYPE_ARGUMENTS))


def function_slot(position: int) -> str:
    """The slot of a function's own type parameter."""
    return chr(ord("a") + min(position, MAX_TYPE_ARGUMENTS))


def generic(head: Type, arguments: Iterable[Type], result: Type = ()) -> Type:
    """`head<arguments>`."""
    if not head:
        return ()
    placed = [*((place(n), argument) for n, argument in enumerate(arguments)), (RESULT, result)]
    return head + tuple((at + p, path, slot) for at, parts in placed for p, path, slot in parts)


class Test(NamedTuple):
    """What is known of a value where a condition has held or failed. See `TypeTest`."""

    kind: str
    holds: bool
    name: str | None = None
    literals: tuple[str, ...] = ()
    paths: tuple[int, ...] = ()


class Step(NamedTuple):
    """One place to look for a name. The fields are those of `Expression`."""

    step: str
    receiver: Value
    name: str | None
    operand: int | None
    place: str | None
    spaces: int


class Expressions:
    def __init__(self, facts: Facts) -> None:
        self.paths: dict[int, Path] = {}
        self._path_rows = facts.rows[Path]
        self._path_numbers, self._type_numbers = Numbering(), Numbering()
        self._step_numbers, self._test_numbers = Numbering(), Numbering()
        self._type_rows = facts.rows[TypePart]
        self._rows = facts.rows[Expression]
        self._paths: dict[tuple[Any, ...], int] = {}
        self._types: dict[Type, int] = {}
        self._steps: dict[tuple[Any, ...], int] = {}
        self._literals: dict[str, Value] = {}
        self.names: dict[int, str | None] = {}
        """The name that each expression ends in."""
        self._lengths: dict[int, int] = {}
        self._keys: dict[int, tuple[Any, ...]] = {}
        self._test_rows = facts.rows[TypeTest]
        self._tests: dict[Test, int] = {}
        self._narrowings: dict[int, tuple[int, Test, int]] = {}
        """For each `narrow` step: its receiver, its test, and how many come in a row up to it."""

    def path(
        self,
        origin: str,
        start: int | None = None,
        specifier: str | None = None,
        names: Sequence[str] = (),
        spaces: int = ANY,
        type_arity: int = 0,
    ) -> int:
        key = (origin, start, specifier, tuple(names), spaces, type_arity)
        number = self._paths.get(key)
        if number is None:
            number = self._paths[key] = self._path_numbers.number(
                names[-1] if names else specifier or "", start or 0
            )
            self.paths[number] = row = make_row(Path, (number, *key))
            self._path_rows.append(row)
        return number

    def module(self, specifier: str, *names: str) -> int:
        """The path to a module, as an import spells it, and on to `names` within it."""
        return self.path("module", None, specifier, names)

    def extend(self, path: int, names: Sequence[str], spaces: int = ANY, arity: int = 0) -> int:
        old = self.paths[path]
        return self.path(old.origin, old.start, old.specifier, (*old.names, *names), spaces, arity)

    def library_type(self, name: str, *arguments: Type, result: Type = ()) -> Type:
        head = (("", self.path("library", None, name, (), TYPE), None),)
        return generic(head, arguments, result) if arguments or result else head

    def function_type(self, parameters: Iterable[Type], result: Type) -> Type:
        return self.library_type(FUNCTION, *parameters, result=result)

    def type_number(self, type_: Type) -> int | None:
        if not type_:
            return None
        number = self._types.get(type_)
        if number is None:
            number = self._types[type_] = self._type_numbers.number("", sum(p[1] for p in type_))
            for part in dict.fromkeys(type_):
                self._type_rows.append((number, *part))
        return number

    def step(
        self,
        step: str,
        receiver: Value = None,
        name: str | None = None,
        operand: int | None = None,
        place: str | None = None,
        spaces: int = ANY,
    ) -> int:
        if receiver is not None and self._lengths[receiver] > MAX_CHAIN_STEPS:
            receiver = None
        key = (step, receiver, name, operand, place, spaces)
        number = self._steps.get(key)
        if number is None:
            source = (receiver or 0) + (operand or 0)
            number = self._steps[key] = self._step_numbers.number(name or step, source)
            self.names[number], self._keys[number] = name, key
            self._lengths[number] = 0 if receiver is None else self._lengths[receiver] + 1
            self._rows.append((number, step, receiver, name, operand, place, spaces, None))
        return number

    def first_of(self, name: str, steps: Sequence[Step]) -> Value:
        """A name that is sought in several places in turn. A call takes the first that fits it.

        Only one of the steps may be a `name`.
        """
        lengths = self._lengths
        key = tuple(
            step
            for step in dict.fromkeys(steps)
            if step.step == "name"
            or (step.receiver is not None and lengths[step.receiver] <= MAX_CHAIN_STEPS)
        )
        number = self._steps.get(key)
        if number is None and key:
            source = sum(step.receiver or step.operand or 0 for step in key)
            number = self._steps[key] = self._step_numbers.number(name, source & 0xFFFFFFFF)
            self.names[number], self._keys[number] = name, ("first", None, name, None, None, ANY)
            lengths[number] = 1 + max(lengths[s.receiver] if s.receiver else 0 for s in key)
            for precedence, step in enumerate(reversed(key)):
                self._rows.append((number, *step, precedence))
        return number

    def named(self, name: str, path: int, spaces: int = ANY) -> int:
        """What a path leads to, as a value that the source spells as `name`."""
        return self.step("name", None, name, path, None, spaces)

    def sought(self, name: str, scope: int, spaces: int) -> int:
        """What a bare name means that is searched for from a definition outwards."""
        key = name, scope, spaces
        number = self._steps.get(key)
        if number is None:
            path = self.path("scope", scope, None, (name,), spaces)
            number = self._steps[key] = self.step("name", None, name, path, None, spaces)
        return number

    def step_of(self, expression: Value) -> tuple[str | None, int | None]:
        """The last step of an expression, and its operand."""
        if expression is None:
            return None, None
        key = self._keys[expression]
        return key[0], key[3]

    def receiver_name(self, expression: int) -> str | None:
        """The name that comes before its last step."""
        return self.names.get(self._keys[expression][1])

    def typed(self, type_: Type) -> Value:
        """A value of a type."""
        return self.step("typed", None, None, self.type_number(type_)) if type_ else None

    def literal(self, library_type: str) -> Value:
        if library_type not in self._literals:
            self._literals[library_type] = self.typed(self.library_type(library_type))
        return self._literals[library_type]

    def member(self, receiver: Value, name: str, spaces: int = ANY) -> Value:
        if receiver is None or self._lengths[receiver] > MAX_CHAIN_STEPS:
            return None
        return self.step("member", receiver, name, None, None, spaces)

    def also_in(self, member: Value, spaces: int) -> Value:
        """The same member access, looking in further spaces too."""
        if member is None:
            return None
        step, receiver, name, _, _, own_spaces = self._keys[member]
        return self.member(receiver, name, own_spaces | spaces) if step == "member" else member

    def result(self, callee: Value) -> Value:
        """What a call that the source does not spell out returns, such as a loop's `next`."""
        return None if callee is None else self.step("call", callee)

    def invoke(self, receiver: Value, *methods: str) -> Value:
        """`receiver.first().second()`, for calls that the source does not spell out."""
        for method in methods:
            receiver = self.result(self.member(receiver, method))
        return receiver

    def parameter(self, function: Value, position: int | str) -> Value:
        """A value of the type that a function type takes at `position`, or as its `RECEIVER`."""
        return self.member(function, f"({position})")

    def part(self, receiver: Value, at: str) -> Value:
        """A value of the type at a place in the receiver's type: '1' of `Map<K, V>` is a V."""
        return None if receiver is None else self.step("part", receiver, None, None, at)

    def wrap(self, library_type: str, at: str, content: Value) -> Value:
        """A value of a library type that has the type of `content` at a place."""
        if content is None:
            return self.literal(library_type)
        return self.step("wrap", content, library_type, None, at)

    def narrowed(self, receiver: Value, test: Test) -> Value:
        """The receiver without the types that a test rules out."""
        if receiver is None:
            return None
        source, last, count = self._narrowings.get(receiver, (receiver, None, 0))
        # A long `else if` on one member or on types takes one step, and not one for each branch.
        is_alike = last and (last.kind, last.name) == (test.kind, test.name)
        if last and is_alike and not last.holds and test.kind != "has":
            if not test.holds:
                test = test._replace(
                    literals=last.literals + test.literals, paths=last.paths + test.paths
                )
            if not test.holds or test.kind == "equals":
                receiver, count = source, count - 1
        if count == MAX_NARROWINGS:
            return receiver
        if test not in self._tests:
            self._tests[test] = self._test_numbers.number(test.name or "", sum(test.paths))
        number = self.step("narrow", receiver, None, self._tests[test])
        if number not in self._narrowings:
            self._narrowings[number] = receiver, test, count + 1
            self._test_rows.append((number, *test))
        return number

    def union(self, values: Iterable[Value]) -> Value:
        distinct: dict[int, int] = {}
        for value in values:
            if value is not None and self._lengths[value] <= MAX_CHAIN_STEPS:
                distinct[value] = self._lengths[value]
        if len(distinct) < 2:
            return distinct.popitem()[0] if distinct else None
        known = tuple(distinct)
        number = self._steps.get(known)
        if number is None:
            number = self._steps[known] = self._step_numbers.number("|", sum(known))
            self.names[number], self._keys[number] = None, ("part", None, None, None, "", ANY)
            self._lengths[number] = max(distinct.values()) + 1
            for value in known:
                self.add_alternative(number, value)
        return number

    def add_alternative(self, expression: Value, value: Value) -> None:
        """Let an expression also stand for a value, which must not be made from it."""
        if expression is not None and value is not None:
            self._rows.append((expression, "part", value, None, None, "", ANY, None))
