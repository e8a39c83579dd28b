"""What only Go needs to say of a file."""

from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.api.facts import table


@table("go_packages")
class Package(NamedTuple):
    name: str
    other_build: str | None
    """The file's build constraint, where a plain build on Linux leaves the file out."""


@table("go_methods")
class Method(NamedTuple):
    """A type implements an interface by having its methods, with the same signatures."""

    definition: int
    """The method, or else the type that embeds it."""
    origin: str
    """declared. standard: of an embedded interface of the standard library. embedded: it stands for
    all the methods of any other embedded type, and `paths` leads to that type."""
    name: str
    words: Sequence[str]
    """The types of its parameters and results, cut at each type's name."""
    paths: Sequence[int]
    """The path of the name that follows each word but the last."""


@table("go_aliases")
class Alias(NamedTuple):
    """`type A = B`, with B cut as a method's signature is."""

    definition: int
    words: Sequence[str]
    paths: Sequence[int]
