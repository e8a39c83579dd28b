"""Kotlin's calls: with a trailing lambda, infix, of a constructor, and behind an operator."""

from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from codekb_extract.subjects.code.calls import LAST_PARAMETER, Arguments, Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.kotlin.imports import Imports
from codekb_extract.subjects.code.languages.kotlin.names import Names
from codekb_extract.subjects.code.languages.kotlin.syntax import (
    bare,
    child,
    is_capitalized,
    receiver_type,
)
from codekb_extract.subjects.code.languages.kotlin.types import JAVA_NAMES, names_and_arguments
from codekb_extract.subjects.code.scopes import Binding, Parts
from codekb_extract.subjects.code.tables import CALL, INSTANCE, STATIC, TYPE, VALUE

CLOSURES = ("function_type", "lambda_literal", "anonymous_function", "callable_reference")
NEVER_CALLED = {*JAVA_NAMES, "String", "List", "Map", "Set"}


@dataclass(slots=True)
class Shape:
    """The parts of `receiver.name<types>(arguments) { trailing }`."""

    callee: Node
    name: Node | None
    receiver: Node | None
    types: list[Node]
    arguments: list[tuple[str | None, Node]]
    label: str | None
    """That of the trailing lambda."""


class Calls:
    def __init__(self, reader: Language, imports: Imports, names: Names) -> None:
        self._reader, self._build = reader, reader.build
        self._imports, self._names = imports, names
        self.shapes: dict[int, Shape] = {}
        self.given_to: dict[int, Node] = {}
        """For each lambda that is an argument, its call."""

    def find_shapes(self) -> None:
        """The grammar reads `f(a) { b }` as two calls, of which the inner is dropped."""
        reader = self._reader
        for key in [*reader.calls]:
            if key in reader.calls and not reader.calls[key][1]:
                node = reader.call_node(key)
                shape = self.shapes[key] = self._shape(node)
                reader.ignored.add(shape.callee.id)
                for _, argument in shape.arguments:
                    if argument.type == "lambda_literal":
                        self.given_to[argument.id] = node
        for key in self.shapes.keys() - reader.calls.keys():
            del self.shapes[key]

    def _shape(self, node: Node) -> Shape:
        reader = self._reader
        callee, *parts = reader.children(node)
        if node.type == "infix_expression":
            return Shape(parts[0], parts[0], callee, [], [(None, parts[-1])], None)
        is_split = callee.type == "call_expression" and parts[0].type == "annotated_lambda"
        if is_split and not child(callee, "annotated_lambda"):
            reader.calls.pop(callee.id, None)
            callee, *inner = reader.children(callee)
            parts = inner + parts
        # The grammar binds `!` and `-` more tightly than a call.
        while callee.type == "unary_expression" and not callee.children[0].is_named:
            callee = callee.children[-1]
        shape = Shape(callee, callee if callee.type == "identifier" else None, None, [], [], None)
        if member := reader.members.get(callee.id):
            shape.receiver, shape.name = member["receiver"][0], member["name"][0]
        for part in parts:
            if part.type == "type_arguments":
                shape.types = reader.children(part)
            elif part.type == "value_arguments":
                shape.arguments += self.arguments(part)
            elif closure := child(part, "lambda_literal"):
                label = child(part, "label")
                shape.label = reader.text(label).rstrip("@") if label else None
                shape.arguments.append((LAST_PARAMETER, closure))
        return shape

    def arguments(self, holder: Node | None) -> list[tuple[str | None, Node]]:
        reader, found = self._reader, []
        for argument in reader.children(holder):
            if parts := reader.children(argument):
                is_named = len(parts) > 1 and parts[0].type == "identifier"
                found.append((reader.text(parts[0]) if is_named else None, parts[-1]))
        return found

    def site(self, node: Node, parts: Parts, variant: str) -> Site:
        reader = self._reader
        if variant:
            callee, name = self._constructed(node, parts["callee"][0])
            given = self.arguments(child(node, "value_arguments"))
            return reader.add_call(callee, name, parts["callee"][0], given)
        shape = self.shapes[node.id]
        callee, name = self._callee(shape)
        arguments: Arguments = shape.arguments
        types = [*map(reader.type_of, shape.types)]
        at = shape.name or shape.callee
        return reader.add_call(callee, name, at, arguments, types, is_indirect=name is None)

    def _constructed(self, node: Node, written: Node) -> tuple[Value, str | None]:
        """The type, and its name, whose constructor `: Base()`, `this()` or `super()` calls."""
        reader = self._reader
        owner = reader.enclosing_type(node)
        if written.type == "super" and owner:
            bases = (at for of, _, kind, at in reader.bases if of is owner and kind != "delegates")
            written = next(bases, written)
        if written.type == "user_type":
            return reader.instance_of(written), names_and_arguments(reader, written)[0][-1]
        if owner is None or written.type == "super":
            return None, None
        return self._build.typed(reader.exact_type(owner)), owner.name

    def _callee(self, shape: Shape) -> tuple[Value, str | None]:
        """What is called, and its name unless it is a variable or a computed value."""
        reader, names = self._reader, self._names
        if shape.name is None:
            return reader.value_of(shape.callee), None
        name = reader.text(shape.name)
        spaces = CALL | VALUE | (TYPE if is_capitalized(name) else 0)
        local = names.local(name, shape.name, spaces)
        if shape.receiver:
            type_ = local.type if local and isinstance(local.type, Node) else None
            if local and type_ and receiver_type(bare(type_)):
                return reader.bound_value(local), None
            return names.member(shape.receiver, name, spaces), name
        if local and local.declaration and not local.declaration.is_extension:
            return reader.bound_value(local), name
        if local and not local.declaration and self._is_callable(local, shape):
            return reader.bound_value(local), None
        return names.sought(name, shape.name, spaces), name

    def _is_callable(self, variable: Binding, shape: Shape) -> bool:
        """A variable hides a function of its name only if it can be called."""
        reader = self._reader
        type_ = bare(variable.type) if isinstance(variable.type, Node) else None
        written = type_ or variable.value
        if isinstance(written, Node) and written.type in CLOSURES:
            return True
        if type_ and reader.names_in(type_)[0] in NEVER_CALLED:
            return False
        is_passed = any(variable.name in reader.names_in(node) for _, node in shape.arguments)
        return not (is_passed or variable.name in self.function_names)

    @cached_property
    def function_names(self) -> set[str]:
        """Those that the file declares or imports."""
        declared = (d.name for d in self._reader.declarations if d.role == "function" and d.kind)
        return {*declared, *self._imports.names}

    def result(self, node: Node) -> Value:
        reader = self._reader
        site = reader.site(node) if node.id in reader.calls else None
        if site is None or site.callee is None:
            return None
        shape = self.shapes[node.id]
        creates = is_capitalized(site.name or "")
        if creates and shape.types and shape.name and not shape.receiver:
            # A factory that is named like a type gives that type too.
            name = [site.name or ""]
            return self._build.typed(reader.named_type(name, shape.name, site.type_arguments))
        spaces = STATIC if creates else INSTANCE
        return self._build.step("call", site.callee, None, site.number, None, spaces)
