"""The names that a pattern such as `{ a, b: [c] }` binds."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.syntax import (
    PLAIN_NAMES,
    field,
    inner,
    name_of,
)
from codekb_extract.subjects.code.languages.typescript.values import item
from codekb_extract.subjects.code.scopes import Binding, LazyType, LazyValue, Scope
from codekb_extract.subjects.code.tables import INSTANCE, STATIC, VALUE


def unpack(
    reader: Language, pattern: Node | None, value: LazyValue
) -> list[tuple[Node, LazyValue]]:
    """Each name that a pattern binds, with its part of `value`."""
    if pattern is None:
        return []
    kind = pattern.type
    if kind in PLAIN_NAMES:
        return [(pattern, value)]
    if kind in ("assignment_pattern", "object_assignment_pattern"):
        return unpack(reader, field(pattern, "left"), value)
    if kind == "rest_pattern":
        return unpack(reader, inner(pattern), value)
    names, position = [], 0
    for child in pattern.children if kind in ("object_pattern", "array_pattern") else ():
        position += child.type == ","
        if not child.is_named or child.is_extra:
            continue
        if child.type == "rest_pattern":
            names += unpack(reader, child, value)
        elif kind == "array_pattern":
            names += unpack(reader, child, partial(_item, reader, value, position))
        else:
            key = field(child, "key") or field(child, "left") or child
            member = partial(_member, reader, value, name_of(reader, key))
            names += unpack(reader, field(child, "value") or child, member)
    return names


def _item(reader: Language, value: LazyValue, position: int) -> Value:
    return item(reader.build, reader.value_of(value), position)


def _member(reader: Language, value: LazyValue, name: str) -> Value:
    return reader.build.member(reader.value_of(value), name, VALUE | INSTANCE | STATIC)


def bind_pattern(reader: Language, pattern: Node | None, value: LazyValue, scope: Scope) -> None:
    for name, part in unpack(reader, pattern, value):
        bind_name(reader, name, part, None, scope)


def bind_name(
    reader: Language, node: Node, value: LazyValue, type_: LazyType, scope: Scope
) -> Binding:
    """A name holds in all its scope. A `var` that is declared again holds from there on."""
    name = reader.text(node)
    reader.ignored.add(node.id)
    start = node.start_byte if name in scope.bindings else scope.start
    return reader.bind(name, start, value, type_, scope=scope)
