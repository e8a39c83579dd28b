"""Object literals."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.annotations import Annotations
from codekb_extract.subjects.code.languages.typescript.functions import Functions
from codekb_extract.subjects.code.languages.typescript.libraries import store_type
from codekb_extract.subjects.code.languages.typescript.names import Names
from codekb_extract.subjects.code.languages.typescript.shapes import Shapes
from codekb_extract.subjects.code.languages.typescript.syntax import (
    PRIMITIVES,
    WRAPPERS,
    field,
    function_in,
    inner,
    name_of,
    specifier,
)
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import ANY

# Where an object is kept, so that its data can be read again. Elsewhere only its methods matter.
KEEPERS = {
    *("variable_declarator", "public_field_definition", "assignment_expression"),
    *("return_statement", "arrow_function", "export_statement"),
}
KEEPING_CALLS = (b"Object.assign", b"Object.freeze", b"Object.seal")
SIGN_OF_FUNCTION = re.compile(rb"[(>]")
"""Every function has parentheses or an arrow, and most objects of data have neither."""


class Objects:
    def __init__(
        self,
        reader: Language,
        names: Names,
        shapes: Shapes,
        functions: Functions,
        annotations: Annotations,
    ) -> None:
        self._reader, self._names, self._shapes = reader, names, shapes
        self._functions, self._annotations = functions, annotations
        self._kept: set[int] = set()
        """The ids of the values that a kept object holds."""
        self._with_functions: set[int] = set()
        """The ids of the objects that may have a function among their members."""
        self._references: list[Declaration] = []
        """The members whose value is a bare name."""

    def declare_object(self, node: Node, parts: Parts, variant: str) -> None:
        is_kept = node.named_child_count > 0 and (node.id in self._kept or self._has_keeper(node))
        has_methods = self._has_methods(node)
        if has_methods:
            self._with_functions.add(node.id)
        if is_kept or has_methods:
            self._shapes.open(node)
            self._add_sources(node, self._reader.scope.owner, has_methods)
        for member in node.named_children if is_kept else ():
            if member.type in ("shorthand_property_identifier", "spread_element"):
                self._with_functions.add(node.id)
            if member.type == "shorthand_property_identifier":
                self._add_reference(self._reader.text(member), member)
            elif member.type == "pair":
                self._add_pair(member)

    def _has_keeper(self, node: Node) -> bool:
        parent = node.parent
        while parent and parent.type in WRAPPERS:
            parent = parent.parent
        if parent and parent.type == "arguments":
            return self._reader.data.endswith(KEEPING_CALLS, 0, parent.start_byte)
        return parent is not None and parent.type in KEEPERS

    def _add_sources(self, node: Node, shape: Declaration, has_methods: bool) -> None:
        """An object has the members of what it spreads, and implements the type it is given."""
        reader = self._reader
        if reader.data.find(b"...", node.start_byte, node.end_byte) >= 0:
            for member in node.named_children:
                if member.type == "spread_element" and not reader.scope.function():
                    source = partial(self._spread_path, member.children[-1])
                    reader.star_imports.append((shape, source, True, None))
        if has_methods and (type_ := _written_type(reader, node)):
            reader.add_base(shape, type_, "implements", type_)

    def _spread_path(self, value: Node) -> int | None:
        reader = self._reader
        if module := specifier(reader, value, b"require"):
            return reader.build.module(module, "default")
        return reader.path([reader.text(value)], value) if value.type == "identifier" else None

    def lend_members(self, holders: dict[int, Declaration]) -> None:
        """A variable offers its object's members to those that spread it, in any file."""
        for value, holder in holders.items():
            shape = self._shapes.by_id(value)
            if shape and holder.role == "value" and value in self._with_functions:
                self._reader.star_imports.append((holder, self._reader.path_to(shape), True, None))

    def _has_methods(self, node: Node) -> bool:
        if not SIGN_OF_FUNCTION.search(self._reader.data, node.start_byte, node.end_byte):
            return False
        for member in node.named_children:
            if member.type == "method_definition" or function_in(field(member, "value")):
                return True
        return False

    def _add_pair(self, pair: Node) -> None:
        reader, key, value = self._reader, field(pair, "key"), field(pair, "value")
        if key is None or value is None or value.type in PRIMITIVES or function_in(value):
            return
        name = name_of(reader, key)
        if value.type == "identifier":
            self._add_reference(name, value)
        elif module := specifier(reader, value, b"require"):
            reader.declare(name, "alias", pair).target = reader.build.module(module, "default")
        else:
            self._kept.add(value.id)
            self._annotations.add_member(name, pair)

    def _add_reference(self, name: str, value: Node) -> None:
        member = self._reader.declare(name, "value", value)
        self._references.append(member)
        self._reader.publish(member)

    def declare_function_pair(self, node: Node, parts: Parts, variant: str) -> None:
        reader, key, function = self._reader, field(node, "key"), field(node, "value")
        if key and function:
            self._functions.define(
                name_of(reader, key), node, function, receiver=reader.scope.owner
            )

    def finish(self) -> None:
        """A member such as `{ save }` is another name for a declaration, or holds a variable."""
        reader = self._reader
        for member in self._references:
            if self._names.declarations_of(member.node):
                member.role, member.spaces = "alias", ANY
                member.target = partial(reader.path, [reader.text(member.node)], member.node, ANY)
            else:
                member.values.append(member.node)

    def value_of_object(self, node: Node, spaces: int) -> Value:
        """A spread brings its members along, unless a method might replace one of them."""
        members = node.named_children
        spreads = [member.children[-1] for member in members if member.type == "spread_element"]
        shape = self._shapes.value(node)
        if not spreads or self._has_methods(node):
            return shape
        return self._reader.build.union([shape, self._reader.any_of(spreads)])


def _written_type(reader: Language, node: Node) -> Node | None:
    """The type that an annotation, a cast or its function's result gives to a value."""
    parent = node.parent
    if parent is None or parent.type == "arguments":
        return None
    if parent.type == "parenthesized_expression":
        return _written_type(reader, parent)
    if parent.type in ("as_expression", "satisfies_expression"):
        return parent.children[-1] if parent.children[-1].is_named else None
    if parent.type == "array":
        return _content(reader, _written_type(reader, parent), ("Array", "ReadonlyArray"))
    if parent.type == "pair" and parent.parent:
        return _content(reader, _written_type(reader, parent.parent), ("Record",))
    if parent.type not in ("return_statement", "arrow_function"):
        annotation = field(parent, "type")
        return inner(annotation) if annotation else None
    function: Node | None = parent
    while function and "function" not in function.type and function.type != "method_definition":
        function = function.parent
    result = field(function, "return_type") if function else None
    if result is None:
        return store_type(reader, function) if function else None
    return _content(reader, inner(result), ("Promise",)) or inner(result)


def _content(reader: Language, type_: Node | None, containers: tuple[str, ...]) -> Node | None:
    """The last argument of one of some generic types. `T[]` is an Array."""
    if type_ and type_.type == "array_type":
        return inner(type_) if "Array" in containers else None
    if type_ and type_.type == "generic_type" and reader.text(type_.children[0]) in containers:
        return next(reversed(reader.children(type_.children[-1])), None)
    return None
