"""How a declaration types its name: by an annotation, by a JSDoc comment, or by its value."""

from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.jsdoc import JsDoc
from codekb_extract.subjects.code.languages.typescript.syntax import field, has_type, inner, name_of
from codekb_extract.subjects.code.scopes import LazyType, LazyValue


class Typing(NamedTuple):
    """A name's declared type, and its value for where that type tells nothing."""

    type: LazyType
    value: LazyValue


def typed_value(reader: Language, typing: Typing) -> Value:
    typed = reader.build.typed(reader.type_of(typing.type))
    return reader.value_of(typing.value) if typed is None else typed


def annotated(reader: Language, node: Node | None) -> Value:
    """A value of a written type, even of one that only the types of other values can tell."""
    while node and node.type in ("type_annotation", "parenthesized_type"):
        node = inner(node)
    if node is None:
        return None
    if node.type == "type_query":
        return reader.value_of(inner(node))
    if node.type == "lookup_type":
        container, index = reader.children(node)[0], reader.children(node)[-1]
        key = name_of(reader, index.children[0]) if index.type == "literal_type" else "[]"
        return reader.build.member(annotated(reader, container), key)
    if node.type == "generic_type" and reader.text(node.children[0]) == "ReturnType":
        return reader.build.result(annotated(reader, inner(node.children[-1])))
    return reader.build.typed(reader.type_of(node))


class Annotations:
    def __init__(self, reader: Language, jsdoc: JsDoc) -> None:
        self._reader, self._jsdoc = reader, jsdoc

    def typing(self, node: Node, value: LazyValue) -> Typing:
        """That of a variable, a field or a parameter. A written type hides the value."""
        if annotation := field(node, "type"):
            return self._written(annotation)
        return Typing(self._jsdoc.declared_type(node), value)

    def result(self, function: Node) -> Typing:
        annotation = field(function, "return_type")
        return self._written(annotation) if annotation else Typing(None, None)

    def _written(self, annotation: Node) -> Typing:
        node = inner(annotation)
        if node and node.type == "generic_type":
            needs_values = self._reader.data.startswith(b"ReturnType<", node.start_byte)
        else:
            needs_values = has_type(node, "type_query", "lookup_type")
        if needs_values:
            return Typing(None, partial(annotated, self._reader, annotation))
        return Typing(annotation, None)

    def add_member(self, name: str, node: Node) -> None:
        """Declare a member that is no symbol, with the type and the value that `node` gives it."""
        member = self._reader.declare(name, "value", node)
        member.type, value = self.typing(node, field(node, "value"))
        member.values.append(value)
        self._reader.publish(member)
