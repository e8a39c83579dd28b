"""Fields: those that code reads or fills, and the one that `?` takes out."""

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.library import METHOD
from codekb_extract.subjects.code.languages.rust.syntax import (
    GENERIC,
    field,
    is_variant,
    name_of,
    segments,
)
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE


def created(reader: Language, name: Node) -> Value:
    """The struct or the enum that a literal or a pattern names, with a use of any variant."""
    names = segments(reader, name)
    if not is_variant(names):
        return reader.instance_of(name)
    while name.type in GENERIC:
        name = name.children[0]
    enum = reader.instance_of(name.children[0])
    reader.mention(reader.build.member(enum, names[-1], TYPE | VALUE), names[-1], name)
    return enum


class Fields:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build
        self._payloads: dict[Value, Value] = {}

    def set_payload(self, value: Value, payload: Value) -> None:
        """Say what a value holds if it is an `Option` or a `Result`, where its type cannot."""
        self._payloads[value] = payload

    def get(self, value: Value, name: str) -> Value:
        """A field. That of a variant is a member of the enum, named like `Some.0`."""
        if name in ("Some.0", "Ok.0") and value in self._payloads:
            return self._payloads[value]
        return self._build.member(value, name, VALUE)

    def value_of_try_expression(self, node: Node, spaces: int) -> Value:
        value = self._reader.value_of(node.children[0])
        return self._payloads.get(value) or self.get(value, "_value")

    def value_of_field_expression(self, node: Node, spaces: int) -> Value:
        receiver, name = self._reader.value_of(node.children[0]), node.children[-1]
        spaces = METHOD if spaces == CALL else VALUE
        return self._build.member(receiver, name_of(self._reader, name), spaces)

    def value_of_struct_expression(self, node: Node, spaces: int) -> Value:
        return created(self._reader, node.children[0])

    def read_creation(self, node: Node, parts: Parts, variant: str) -> None:
        """A struct's literal calls the struct, and mentions each field that it fills."""
        reader = self._reader
        struct, names = reader.value_of(node), segments(reader, node.children[0])
        if not names or is_variant(names):
            return
        reader.add_call(struct, names[-1], node)
        for initializer in reader.children(node.children[-1]):
            if initializer.type != "base_field_initializer":
                name = name_of(reader, field(initializer, "field") or initializer)
                reader.mention(self.get(struct, name), name, initializer)
