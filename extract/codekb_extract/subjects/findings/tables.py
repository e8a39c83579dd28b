"""The raw tables that only the rules of `kb_findings` read."""

from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.api.facts import table


@table("ignore_settings", cached=False)
class IgnoreSetting(NamedTuple):
    repo: str
    rule: str
    path_regex: str | None


@table("excuses")
class Excuse(NamedTuple):
    """Lines in which some rules do not apply, since a failure is expected there or accepted."""

    first_line: int
    last_line: int
    rules: Sequence[str]
    still_warns: bool = False
    """Whether the fault is likely all the same, and only no longer certain to do harm."""


@table("unseen_names")
class UnseenName(NamedTuple):
    """A name that may exist although no indexed code declares it."""

    pattern: str
    """A glob, in lower case."""


@table("optional_names")
class OptionalNames(NamedTuple):
    """Names that a file may lack unharmed if it does not call them. `*` stands for all."""

    names: Sequence[str]


@table("imported_names")
class ImportedName(NamedTuple):
    """A name that a statement takes from a module, where `code_imports` has only the module."""

    path: int
    line: int


@table("signatures")
class Signature(NamedTuple):
    """What a call must pass. A function has none if a decorator, say, may change that.

    That of a type takes the place of its constructors'.
    """

    definition: int
    name: str
    positional: Sequence[str] = ()
    """The parameters that can be passed by position, without the receiver."""
    required: int = 0
    """How many of the first of those have no default."""
    is_variadic: bool = False
    keywords: Sequence[str] = ()
    """The parameters that can be passed by name."""
    required_keywords: Sequence[str] = ()
    """Those with no default that can only be passed by name."""
    takes_any_keyword: bool = False
    has_receiver: bool = False
    """Whether a call through its type passes the receiver as the first argument."""
    overrides_may_differ: bool = False
    """Whether a call need only fit the override that it reaches."""


@table("call_forms")
class CallForm(NamedTuple):
    """A call that passes more, or less, than a plain list of arguments."""

    call: int
    keywords: Sequence[str] = ()
    is_countable: bool = True
    may_pass_receiver: bool = False


@table("abstract_members")
class AbstractMember(NamedTuple):
    definition: int
    owner: int
    owner_name: str
    name: str
    arity: int | None
    """Set where an implementation must have the same number of parameters."""
    is_enforced: bool


@table("implementers")
class Implementer(NamedTuple):
    """A type that must have every abstract member of its bases.

    It is a definition with bases, or else the code uses the type at `type_path` as the interface
    at `interface_path`.
    """

    name: str
    line: int
    definition: int | None = None
    type_path: int | None = None
    interface_path: int | None = None
    fails_when_created: bool = False
    """Whether it is at fault only once an instance is made."""


@table("open_types")
class OpenType(NamedTuple):
    """A type that may have other members than its text and its bases show."""

    definition: int
    is_partial: bool = False
