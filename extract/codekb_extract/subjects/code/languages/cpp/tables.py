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
    doc: str | None = None
    """A prototype's doc comment, which its definition takes if it has none."""
    visibility: str | None = None


@table("c_templates")
class Template(NamedTuple):
    """A function template that not every call with fitting arguments can mean."""

    definition: int
    min_type_arguments: int
    """How many a call must spell out, since its arguments do not give them."""
    is_constrained: bool
    """Whether `enable_if`, `requires` or the like rules it out for some types."""
