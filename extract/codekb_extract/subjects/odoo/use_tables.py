"""The raw tables of what an addon's code uses. Their numbers are those of the code's own facts."""

from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.api.facts import table


@table("odoo_variables")
class Variable(NamedTuple):
    """A value that has a name and is used like an object, or a parameter. It may be a recordset."""

    expression: int
    name: str
    members: Sequence[str]
    """What is taken from it, or from the records in it."""


@table("odoo_field_uses")
class FieldUse(NamedTuple):
    """A field that a string names, or a call whose result names fields."""

    receiver: int | None
    """The recordset that has the field."""
    model: str | None
    """Its model, where a string gives that."""
    returned_by: int | None
    """The method that returns it, where only the callers show which model has the field."""
    role: str | None
    """`reads`, `searches`, `watches` or `writes`; in a script also `rpc`, and `env` for a model.

    It is null for a returned call, which may give values or a domain.
    """
    via: Sequence[str]
    """The relational fields that lead from the receiver to the model that has it."""
    name: str | None
    callee: int | None
    symbol: int | None
    line: int
    is_optional: bool
    needs_model: bool
    """Whether other objects have such a method too, so that it counts only on a recordset."""


@table("odoo_guards")
class Guard(NamedTuple):
    """A name that the file can do without."""

    name: str
    is_tested: bool
    """Whether the file asks if it exists."""
    is_removed: bool
    """Whether the file takes it out of a dictionary."""


@table("odoo_guarded_lines")
class GuardedLines(NamedTuple):
    """Code that may run only where some other module is installed."""

    first_line: int
    last_line: int


@table("odoo_patches")
class Patch(NamedTuple):
    """A member that the web client's `patch` puts on a class or an object."""

    symbol: int
    name: str
    patched: int
    original: int | None
    """The expression for the member of that name before any patch."""
    is_on_prototype: bool


@table("odoo_templates")
class Template(NamedTuple):
    """A template of the web client, or an extension of one."""

    name: str
    """Unique in its file."""
    short_name: str
    is_extension: bool
    hash: str
    line_start: int
    line_end: int
    byte_start: int
    byte_end: int
    text_start: int
    text_end: int


@table("odoo_template_uses")
class TemplateUse(NamedTuple):
    """The name of a template of the web client, in a script or in another template."""

    type: str
    """RENDERS, EXTENDS or INCLUDES. REGISTERS is for a template that a script makes."""
    name: str
    symbol: int | None
    template: str | None
    """The template that it is written in."""
    line: int
