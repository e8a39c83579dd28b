"""The facts that the resolver reads. Every number in them is local to one file."""

from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.api.facts import Long, table

# A name may mean a type, a value and a function at once. A definition lies in some of these
# spaces, and a use looks in some.
TYPE, VALUE, CALL, MACRO = 1, 2, 4, 8
ANY = TYPE | VALUE | CALL | MACRO
INSTANCE, STATIC = 16, 32
"""A step that looks in both keeps STATIC where its receiver's type is marked, else INSTANCE."""
WRITE, DELETE = 64, 128
"""The spaces of a property's setter and deleter, where only those two kinds of use look."""


@table("code_libraries", cached=False)
class Library(NamedTuple):
    """A stub that declares types from outside, such as a language's collections."""

    name: str
    blob_key: Long


@table("code_units")
class Unit(NamedTuple):
    """A file that was read as code."""

    family: str
    """Languages of one family can refer to each other."""
    doc: str | None


@table("code_definitions")
class Definition(NamedTuple):
    """Something that a name can be bound to. Number 0 is the file itself."""

    definition: int
    parent: int | None
    outer_scope: int | None
    """Where the search for a bare name goes on, after this definition."""
    name: str
    role: str
    """file, namespace, module, type, type_parameter, function, constructor, value, alias, block."""
    symbol: int | None
    placement: str
    """shared: a member of its parent. private: seen only from within. none: found by no name."""
    spaces: int
    preference: int
    """Among definitions of one name in one place, the lowest wins."""
    namespace: str | None
    """The full name of a namespace, or of a partial type whose symbol does not spell it."""
    type: int | None
    """Its declared type, or a function's result."""
    value: int | None
    """The expression that it is given or returns, where no type is declared."""
    target: int | None
    """The path that an alias stands for."""
    attached_to: int | None
    """The path of a type, declared elsewhere, of which it is a member."""
    type_arity: int
    is_partial: bool
    is_overloadable: bool
    is_extension: bool
    """Whether its first parameter takes the receiver, when it is reached as an attached member."""
    is_virtual: bool
    """Whether it can override, or be overridden."""
    is_conditional: bool
    """Whether some builds leave it out. Such namesakes are no tie: each is meant in its build."""
    constructs: int | None
    """The type whose name calls it, as if it were one of that type's constructors."""


@table("code_parameters")
class Parameter(NamedTuple):
    definition: int
    position: int
    name: str
    type: int | None
    """For a variadic parameter, the type of one argument."""
    is_optional: bool | None
    """None where it has the default value, if any, of the function that it overrides."""
    is_variadic: bool


@table("code_paths")
class Path(NamedTuple):
    """A dotted name that resolves without knowing any value's type."""

    path: int
    origin: str
    """scope: search outwards from `start`. definition: within `start`. module, library."""
    start: int | None
    specifier: str | None
    """A module as the import spells it, or the name of a library type."""
    names: Sequence[str]
    spaces: int
    type_arity: int
    """How many type arguments follow it, since `Task` and `Task<T>` may be two types."""


@table("code_types")
class TypePart(NamedTuple):
    """One position in a type. `Map<K, V>` is three rows; a union repeats a place."""

    type: int
    place: str
    """'' for the type itself, '1' for its second argument, '10' for that one's first."""
    path: int
    slot: str | None
    """For a type parameter: the place, in the receiver or the call, of what fills it."""


@table("code_bases")
class Base(NamedTuple):
    definition: int
    position: int
    type: int
    relation: str
    """extends, implements, inherits (whichever the base's kind implies), or delegates (no edge)."""
    lookup: str
    """How the definition's bases are searched for a member. See `Declaration.base_lookup`."""
    line: int


@table("code_imports")
class Import(NamedTuple):
    path: int
    line: int
    is_module_only: bool
    """Whether it counts only where the path turns out to be a module."""


@table("code_star_imports")
class StarImport(NamedTuple):
    definition: int
    path: int
    is_shared: bool
    preference: int | None
    """Set where it assigns the names, which then compete with the module's own by preference."""


@table("code_export_lists")
class ExportList(NamedTuple):
    """What a star import that assigns names takes from this file. With no row, the public ones."""

    names: Sequence[str]
    passes_on: bool
    """Whether it also takes the public names that this file has from star imports."""


@table("code_inactive_lines")
class InactiveLines(NamedTuple):
    """Code that the default build leaves out."""

    first_line: int
    last_line: int


@table("code_expressions")
class Expression(NamedTuple):
    """One step, and the expression that it applies to. A union repeats a number."""

    expression: int
    step: str
    """name, typed, self and super start a chain. The others go on from a receiver:
    member, call, expected, part, wrap and narrow. given has the type that SQL finds for it."""
    receiver: int | None
    name: str | None
    operand: int | None
    """The path of a name, the type of typed, self and super, or the call of call and expected."""
    place: str | None
    """The place in a type that part takes and wrap fills."""
    spaces: int
    precedence: int | None
    """Set where the rows of one number are places to look for a name. The highest that has it
    wins, and 0 is the last resort."""


@table("code_tests")
class TypeTest(NamedTuple):
    """What a `narrow` step knows of its receiver, which rules out some types of a union."""

    expression: int
    kind: str
    """equals: the member `name` is one of `literals`. has: there is such a member. is: it is of
    one of the types at `paths`. guard: the function at `paths`, if a type guard, accepts it."""
    holds: bool
    name: str | None
    literals: Sequence[str]
    paths: Sequence[int]


@table("code_discriminants")
class Discriminant(NamedTuple):
    """A member by which a test can tell its type from the others of a union."""

    definition: int
    literals: Sequence[str]
    """All that it can equal, as `kind:value`, or none where that is open."""
    is_optional: bool


@table("code_keys")
class Key(NamedTuple):
    """The string in `name["key"]` or `name("key")`, to which a framework may give a meaning."""

    expression: int
    name: str
    key: str
    is_call: bool


@table("code_calls")
class Call(NamedTuple):
    call: int
    callee: int | None
    arity: int | None
    """None where an argument is spread."""
    symbol: int | None
    line: int
    name: str | None
    """None for a call that only serves to give a type, such as that of an operator."""
    is_indirect: bool
    """Whether the callee is a local variable or a computed value. `name` is then its text."""
    is_implied: bool
    """Whether the source does not spell the call out, so that nothing is amiss if none fits."""
    is_operator: bool
    """Whether an operator stands for it. It then only refers to its function."""


@table("code_arguments")
class Argument(NamedTuple):
    call: int
    position: int
    keyword: str | None
    expression: int | None
    is_type: bool
    """Whether it is an explicit type argument."""


@table("code_open_parameters")
class OpenParameter(NamedTuple):
    """A parameter that declares no type and is used, in a language that infers one from callers."""

    expression: int
    function: int
    slots: Sequence[str]
    """The slots of the arguments that may fill it."""


@table("code_passed")
class Passed(NamedTuple):
    """What the calls of one callee give in one place, in such a language."""

    callee: int
    slot: str
    """A keyword or a position. `passing.py` has the two special forms."""
    expression: int | None


@table("code_mentions")
class Mention(NamedTuple):
    """The first place in a symbol where it names something without calling it."""

    expression: int | None
    symbol: int | None
    line: int
    name: str
    expected: int | None
    """Where it may name an overloaded function: a value of the function type that is wanted."""
