"""Classes, and the methods and fields of classes, interfaces and objects."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.annotations import Annotations
from codekb_extract.subjects.code.languages.typescript.descriptions import parts_of
from codekb_extract.subjects.code.languages.typescript.functions import Functions
from codekb_extract.subjects.code.languages.typescript.generics import add_type_parameters
from codekb_extract.subjects.code.languages.typescript.jsdoc import JsDoc, add_templates
from codekb_extract.subjects.code.languages.typescript.names import bind_declaration
from codekb_extract.subjects.code.languages.typescript.receivers import Receivers
from codekb_extract.subjects.code.languages.typescript.shapes import Shapes
from codekb_extract.subjects.code.languages.typescript.syntax import (
    child_of_type,
    dotted_name,
    field,
    function_in,
    has_type,
    inner,
    name_of,
)
from codekb_extract.subjects.code.languages.typescript.types import applied_type
from codekb_extract.subjects.code.scopes import Declaration, Parts, Scope

PARAMETER_PROPERTY = {"accessibility_modifier", "readonly", "override_modifier"}


class Classes:
    def __init__(
        self,
        reader: Language,
        shapes: Shapes,
        functions: Functions,
        receivers: Receivers,
        annotations: Annotations,
        jsdoc: JsDoc,
    ) -> None:
        self._reader, self._shapes, self._functions = reader, shapes, functions
        self._receivers, self._annotations, self._jsdoc = receivers, annotations, jsdoc

    def declare_class(self, node: Node, parts: Parts, variant: str) -> None:
        if self._shapes.of(node):
            return  # The variable or the member that holds it has defined it.
        if name := field(node, "name"):
            self.define(self._reader.text(name), node, node, is_bound=node.type != "class")
        else:
            self._shapes.open(node)
            self._enter(node)

    def define(self, name: str, node: Node, class_: Node, *, is_bound: bool = True) -> Declaration:
        """`node` is the class, or the variable that holds it."""
        declaration = self._reader.define("class", name, node, parts_of(class_, is_bound))
        self._shapes.add(class_, declaration)
        self._enter(class_)
        return declaration

    def _enter(self, node: Node) -> None:
        """Fill the scope just opened with what the class at `node` binds, and add its base."""
        reader, scope = self._reader, self._reader.scope
        scope.body_start = scope.start
        add_type_parameters(reader, node)
        add_templates(reader, self._jsdoc.text(scope.node))
        reader.bind("this", scope.start)
        self._receivers.set_owner(scope, scope.owner)
        if name := field(node, "name"):
            reader.ignored.add(name.id)
            if node.type == "class":
                bind_declaration(reader, reader.text(name), scope.owner)
        heritage = child_of_type(node, "class_heritage")
        clause = heritage and child_of_type(heritage, "extends_clause")
        base = field(clause, "value") if clause else None
        if base and (mixed := self._mixin_call(base)):
            self._mix_in(scope.owner, mixed)
        elif clause and base and not self._note_mixin(scope, base):
            reader.ignored.add(base.id)
            type_ = partial(self._base, base, field(clause, "type_arguments"), scope.node)
            reader.add_base(scope.owner, type_, "extends", base)

    def _mixin_call(self, base: Node) -> Node | None:
        """The call that a class extends, directly or through a constant of its file."""
        reader, name = self._reader, self._reader.text(base)
        if reader.scopes[0].members.get(name) == reader.spaces["value"]:
            constants = (d for d in reader.declarations if d.name == name and d.kind == "constant")
            base = next((field(constant.node, "value") for constant in constants), None) or base
        return base if base.type == "call_expression" else None

    def _mix_in(self, class_: Declaration, base: Node) -> None:
        """`extends Dated(Doc)` has the members that the mixin adds, and then those of Doc."""
        reader = self._reader
        if base.type == "call_expression":
            for part in (base.children[0], *reader.children(field(base, "arguments"))):
                self._mix_in(class_, part)
        elif names := dotted_name(reader, base):
            reader.add_base(class_, partial(self._value_as_type, names, base), "delegates", base)

    def _value_as_type(self, names: list[str], node: Node) -> Type:
        path = self._reader.path(names, node)
        return () if path is None else (("", path, None),)

    def _note_mixin(self, class_: Scope, base: Node) -> bool:
        """A function that extends its parameter lends that class's members to what extends it."""
        reader, function = self._reader, class_.function()
        if function is None or function.owner.scope is not function:
            return False
        is_mixin = any(parameter.name == reader.text(base) for parameter in function.parameters)
        if is_mixin:
            added = partial(reader.exact_type, class_.owner)
            reader.add_base(function.owner, added, "delegates", base)
        return is_mixin

    def _base(self, name: Node, arguments: Node | None, class_: Node) -> Type:
        base = applied_type(self._reader, name, arguments)
        return base + self._jsdoc.base_arguments(class_) if base else ()

    def declare_method(self, node: Node, parts: Parts, variant: str) -> None:
        name_node, owner = field(node, "name"), self._reader.scope.owner
        if name_node is None:
            return
        name = name_of(self._reader, name_node)
        keyword = name_node.prev_sibling if name_node.start_byte > node.start_byte else None
        kind = "property" if has_type(keyword, "get", "set") else "function"
        if name == "constructor" and owner.node.type != "object":
            kind = "constructor"
            self._add_parameter_properties(node)
        method = self._functions.define(name, node, node, kind, receiver=owner)
        if "static" in method.modifiers:
            self._receivers.make_static(self._reader.scope)

    def _add_parameter_properties(self, constructor: Node) -> None:
        for parameter in self._reader.children(field(constructor, "parameters")):
            name = field(parameter, "pattern")
            if name and any(child.type in PARAMETER_PROPERTY for child in parameter.children):
                self._annotations.add_member(self._reader.text(name), parameter)

    def declare_field(self, node: Node, parts: Parts, variant: str) -> None:
        name_node, owner = field(node, "name"), self._reader.scope.owner
        if name_node is None:
            return
        name, held = name_of(self._reader, name_node), field(node, "value")
        if function := function_in(held):
            self._functions.define(name, node, function, receiver=owner)
        elif held and held.type == "class":
            self.define(name, node, held)
        elif owner.kind is None:
            self._annotations.add_member(name, node)
        else:
            member = self._reader.define("field", name, node, {})
            member.type, value = self._annotations.typing(node, held)
            member.values.append(value)
            annotation = field(node, "type")
            is_function = has_type(annotation and inner(annotation), "function_type")
            member.is_virtual = is_function and "static" not in member.modifiers

    def declare_index_signature(self, node: Node, parts: Parts, variant: str) -> None:
        self._annotations.add_member("[]", node)
        self._reader.open_scope(node)
