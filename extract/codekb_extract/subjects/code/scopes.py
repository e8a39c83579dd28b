"""What a file declares and where each name is visible, as its reader gathers it."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.tables import ANY

MAX_RECENT = 32
Parts = dict[str, list[Node]]
"""The captures of one match of the query."""
# A name may be used above its declaration, so the first pass only notes where to look.
LazyValue = Node | Callable[[], Value] | None
LazyType = Node | Callable[[], Type] | None
LazyPath = int | Callable[[], int | None] | None


@dataclass(slots=True, eq=False)
class Declaration:
    """A definition in the making. One with a `kind` is also a symbol."""

    number: int
    name: str
    role: str
    kind: str | None
    node: Node
    parent: "Declaration | None"
    start: int
    end: int
    body: Node | None = None
    scope: "Scope | None" = None
    """The scope that it opens."""

    placement: str = "shared"
    spaces: int = ANY
    preference: int = 0
    namespace: str | None = None
    type: LazyType = None
    values: list[LazyValue] = field(default_factory=list)
    target: LazyPath = None
    attached_to: LazyPath = None
    is_searched: bool = False
    """Whether bare names within it can mean its members."""
    is_overloadable: bool = False
    is_extension: bool = False
    is_virtual: bool = False
    is_conditional: bool = False
    constructs: "Declaration | None" = None
    base_lookup: str = "depth_first"
    """How its bases are searched for a member: `depth_first`, `c3` (Python's order), `shallowest`
    (Go's embedding), or `each` where they are the alternatives of a union."""

    symbol: int | None = None
    short_name: str | None = None
    """Its name as written, where it is looked up by another."""
    label: str | None = None
    """Its own part of its qualified name, where that is more than `name`."""
    prefix: str | None = None
    """What qualifies its members' names, where that is not `label`."""
    is_hoisted: bool = False
    """Whether its symbol belongs to its parent's, although it is written within another."""
    signature: str | None = None
    visibility: str | None = None
    modifiers: Sequence[str] = ()
    return_type: str | None = None
    attributes: Sequence[str] = ()
    doc: str | None = None
    is_test: bool = False


@dataclass(slots=True, eq=False)
class Binding:
    """A local name: a variable, a parameter, or a declaration within a function."""

    name: str
    start: int
    """Where it takes effect."""
    end: int
    """Up to here it has surely taken effect, and hides earlier bindings of its name."""
    spaces: int = ANY
    type: LazyType = None
    value: LazyValue = None
    declaration: Declaration | None = None
    slot: str | None = None
    """Set for a type parameter."""
    is_narrowing: bool = False
    """Whether it has no effect at all after `end`."""
    is_optional: bool | None = False
    gaps: Sequence[range] = ()
    """Where it has no effect although it comes first: the branches that follow its own."""
    is_variadic: bool = False
    label: str | None = None
    """How a parameter reads in its function's qualified name, where that is not as its type."""
    is_evaluated: bool = False
    result: Value = None


@dataclass(slots=True, eq=False)
class Scope:
    start: int
    end: int
    body_start: int
    """Above this, in its header, only its type parameters are visible."""
    outer: "Scope | None"
    owner: Declaration
    """The nearest declaration around it."""
    node: Node
    is_function: bool = False
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    members: dict[str, int] = field(default_factory=dict)
    """The spaces in which the file declares each name here."""
    parameters: list[Binding] = field(default_factory=list)
    type_parameters: list[Binding] = field(default_factory=list)
    returns: list[LazyValue] = field(default_factory=list)

    @property
    def holds_members(self) -> bool:
        return self.owner.scope is self and not self.is_function

    def function(self) -> "Scope | None":
        """The nearest function or closure, from this scope outwards."""
        scope: Scope | None = self
        while scope and not scope.is_function:
            scope = scope.outer
        return scope


class Ranges:
    """Nested byte ranges, added in source order, and the innermost one at any position."""

    def __init__(self) -> None:
        self._open: list[tuple[int, int]] = []
        self._boundaries = [-1]
        self._numbers = [-1]

    def add(self, start: int, end: int, number: int) -> None:
        self.advance(start)
        last, outer_end = self._boundaries[-1], self._open[-1][0] if self._open else end
        self._open.append((end if end < outer_end else outer_end, number))
        self._boundaries.append(start if start > last else last)
        self._numbers.append(number)

    def advance(self, position: int) -> int:
        """Close the ranges that end by `position`, and give the one that is left, or -1."""
        ranges = self._open
        while ranges and ranges[-1][0] <= position:
            end, last = ranges.pop()[0], self._boundaries[-1]
            self._boundaries.append(end if end > last else last)
            self._numbers.append(ranges[-1][1] if ranges else -1)
        return self._numbers[-1]

    def at(self, position: int) -> int:
        return self._numbers[bisect_right(self._boundaries, position) - 1]


def reaching(bindings: list[Binding], position: int, spaces: int) -> list[Binding]:
    """The bindings of one name that may be in effect at `position`, the latest first."""
    found = []
    for binding in bindings[::-1]:
        if binding.start <= position and binding.spaces & spaces:
            if position < binding.end:
                found.append(binding)
                break
            if not (binding.is_narrowing or any(position in gap for gap in binding.gaps)):
                found.append(binding)
    return found


def recent(bindings: list[Binding], position: int) -> list[Binding]:
    """The first binding of a name and the last few above `position`, as generated code has many."""
    if len(bindings) <= MAX_RECENT:
        return bindings
    end = bisect_right(bindings, position, key=attrgetter("start"))
    return [bindings[0], *bindings[max(1, end - MAX_RECENT) : end]]


def lasting(bindings: list[Binding], spaces: int) -> list[Binding]:
    """The bindings of one name that outlive a type test, wherever they take effect."""
    return [b for b in bindings if not b.is_narrowing and b.spaces & spaces]


def type_parameters_among(bindings: list[Binding], spaces: int) -> list[Binding]:
    return [b for b in bindings if b.slot and b.spaces & spaces]
