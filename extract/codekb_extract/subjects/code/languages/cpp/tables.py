"""What only C and C++ need to say of a file."""

from typing import NamedTuple

from codekb_extract.api.facts import table


@table("c_linkages")
class Linkage(NamedTuple):
    """A prototype, or a definition that a prototype may stand for."""

    definition: int
    is_prototype: bool
    is_internal: bool
    """Whether only its own file can link to it."""
    signature: str | None
    """Its parameters' types as written, less their namespaces. None where the name says all."""
    arity: int
