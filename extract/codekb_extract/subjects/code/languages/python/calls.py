"""The calls whose callee or argument Python spells in a way of its own."""

from tree_sitter import Node

from codekb_extract.subjects.code.calls import CallPass, Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.tables import CALL


def is_class_of(reader: CallPass, callee: Node) -> bool:
    """Whether a callee is a method's own class, `type(value)` or `value.__class__`."""
    if callee.type == "identifier":
        if reader.build.step_of(reader.value_of(callee, CALL))[0] != "self":
            return reader.text(callee) == "cls"
        is_class_method = "class" in reader.scope_at(callee.start_byte).owner.modifiers
        return is_class_method or reader.text(callee) == "cls"
    if callee.type == "call":
        return reader.data.startswith(b"type(", callee.start_byte) and _is_bare(callee)
    return reader.data.endswith(b".__class__", 0, callee.end_byte)


def attribute_named(reader: CallPass, call: Node, spaces: int) -> tuple[Value, str] | None:
    """The member that `getattr(value, "name")` gives, and its name."""
    if not (reader.data.startswith(b"getattr(", call.start_byte) and _is_bare(call)):
        return None
    given = reader.children(call.child_by_field_name("arguments"))
    name = reader.string_key(given[1]) if len(given) > 1 else None
    return (reader.build.member(reader.value_of(given[0]), name, spaces), name) if name else None


def _is_bare(call: Node) -> bool:
    return call.type == "call" and call.children[0].type == "identifier"


def read_site(reader: CallPass, call: Node, callee: Node) -> Site:
    given = call.child_by_field_name("arguments")
    if is_class_of(reader, callee):
        # The member with no name is the receiver's class.
        value, name = reader.build.member(reader.value_of(callee), ""), "cls"
    elif callee.type == "call" and (found := attribute_named(reader, callee, CALL)):
        value, name = found
    elif given and given.type == "generator_expression":
        site = reader.written_call(callee, None)
        site.arguments = [(None, given)]
        return site
    else:
        return reader.written_call(callee, given)
    return reader.add_call(value, name, callee, [*map(reader.argument, reader.children(given))])
