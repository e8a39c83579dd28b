"""The calls whose callee has no node of its own: `a.b()`, `outer.new Inner()` and `super()`."""

from tree_sitter import Node

from codekb_extract.subjects.code.calls import CallPass, Site
from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.languages.java.types import dotted
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, TYPE


def site(reader: CallPass, call: Node, parts: Parts, variant: str) -> Site | None:
    """Record a call if it is one of these."""
    written, type_list = parts["callee"][0], None
    if variant == "own":
        callee, name = _constructed(reader, written)
    elif variant == "new" and (outer := call.child(0)) and outer.is_named:
        name = "".join(dotted(reader, written)[-1:])
        callee = reader.build.member(reader.value_of(outer), name, TYPE)
    elif not variant and (receiver := call.child_by_field_name("object")):
        name, type_list = reader.text(written), call.child_by_field_name("type_arguments")
        callee = reader.build.member(reader.value_of(receiver), name, CALL)
    else:
        return None
    arguments = [(None, argument) for argument in reader.children(first(parts, "arguments"))]
    types = [*map(reader.type_of, reader.children(type_list))] if type_list else ()
    return reader.add_call(callee, name, written, arguments, types)


def _constructed(reader: CallPass, keyword: Node) -> tuple[Value, str | None]:
    """The type, and its name, whose constructor `this`, `super` or an enum's constant calls."""
    owner = reader.enclosing_type(keyword)
    if owner and keyword.type != "super":
        return reader.build.typed(reader.exact_type(owner)), owner.name
    clause = owner.node.child_by_field_name("superclass") if owner else None
    if base := reader.inner(clause) if clause else None:
        return reader.instance_of(base), next(reversed(dotted(reader, base)), None)
    return None, None
