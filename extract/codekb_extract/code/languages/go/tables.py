"""What only Go needs to say of a file."""

from typing import NamedTuple

from codekb_extract.facts import table


@table("go_packages")
class Package(NamedTuple):
    name: str
    other_build: str | None
    """The file's build constraint, where a plain build on Linux leaves the file out."""


@table("go_methods")
class Method(NamedTuple):
    """A type implements an interface by having its methods, with the same shapes."""

    definition: int
    shape: str
    """The types of its parameters and results, without names or packages."""
