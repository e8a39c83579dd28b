"""What Java declares without spelling it out: anonymous classes, accessors and implicit bases."""

from collections import defaultdict
from functools import cached_property, partial

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.expressions import FUNCTION, Type
from codekb_extract.subjects.code.languages.java.lombok import Lombok
from codekb_extract.subjects.code.languages.java.properties import add_properties
from codekb_extract.subjects.code.languages.java.types import dotted, function_type
from codekb_extract.subjects.code.languages.java.variables import Variables, component_name
from codekb_extract.subjects.code.scopes import Declaration, LazyType, Parts

IMPLICIT_BASES = {"enum_declaration": "Enum", "annotation_type_declaration": "Annotation"}


class Definitions:
    def __init__(self, reader: EvaluationPass, variables: Variables) -> None:
        self._reader, self._variables = reader, variables
        self._accessors: list[tuple[Declaration, Declaration]] = []
        """Each member that the source only implies, with the symbol that it stands for."""

    def declare_definition(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        reader.declare_definition(node, parts, variant)
        owner = reader.scope.owner
        if node.type == "compact_constructor_declaration" and owner.parent:
            if components := owner.parent.node.child_by_field_name("parameters"):
                self._variables.declare_parameters(components, parts, variant)
        elif variant == "enum" and owner.node == node:
            own = partial(reader.exact_type, owner)
            self._implicit_method("valueOf", node, own)
            self._implicit_method("values", node, lambda: reader.build.library_type("Array", own()))

    def _implicit_method(self, name: str, node: Node, result: LazyType) -> Declaration:
        """A method that is no symbol, and that an explicit one replaces."""
        method = self._reader.declare(name, "function", node)
        method.type, method.preference = result, 1
        self._reader.publish(method)
        return method

    def declare_components(self, node: Node, parts: Parts, variant: str) -> None:
        """Each component of a record is a field and a method."""
        reader = self._reader
        reader.scope.body_start = node.start_byte  # Their types may be nested in the record.
        for position, component in enumerate(reader.children(node)):
            if found := self._variables.name_and_type(component):
                name, written = reader.text(found[0]), {"name": [found[0]], "type": [found[1]]}
                field = reader.define("field", name, component, written)
                self._accessors.append((self._implicit_method(name, component, field.type), field))
                reader.declare(component_name(position), "value", component).type = field.type

    def add_generated_methods(self) -> None:
        self._accessors += add_properties(self._reader)
        if b"lombok" in self._reader.data:
            lombok = Lombok(self._reader)
            lombok.add_methods()
            self._accessors += lombok.methods

    def read_accessors(self, node: Node, parts: Parts, variant: str) -> None:
        """Symbols get their numbers between the passes."""
        for accessor, field in self._accessors:
            accessor.symbol = field.symbol

    def declare_anonymous(self, node: Node, parts: Parts, variant: str) -> None:
        """The body of `new Base() {...}`, or of an enum's constant, whose base is the enum."""
        reader, enum = self._reader, self._reader.scope.owner
        base = node.parent.child_by_field_name("type") if node.parent else None
        name = f"new {''.join(dotted(reader, base)[-1:]) if base else enum.name}"
        class_ = reader.declare(name, "type", node, "class")
        class_.placement, class_.is_searched = "none", True
        class_.signature, class_.visibility = name, "private"
        reader.open_scope(node, class_)
        reader.add_base(class_, base or partial(reader.exact_type, enum), "inherits", base or node)
        if (arguments := node.parent and node.parent.parent) and arguments.type == "argument_list":
            reader.deferred.append(partial(self._mention_methods, class_, arguments))

    def _mention_methods(self, class_: Declaration, arguments: Node) -> None:
        """The code that passes an anonymous class passes its methods, as it would a lambda."""
        reader = self._reader
        for method in self._methods[class_]:
            value = reader.build.named(method.name, reader.path_to(method))
            reader.mention(value, method.name, arguments)

    @cached_property
    def _methods(self) -> dict[Declaration | None, list[Declaration]]:
        members = defaultdict(list)
        for method in self._reader.declarations:
            if method.kind == "method":
                members[method.parent].append(method)
        return members

    def add_implicit_bases(self) -> None:
        reader = self._reader
        abstract: dict[Declaration | None, list[Declaration]] = {}
        for method in reader.declarations:
            if method.kind == "method" and not method.body and method.name != "equals":
                abstract.setdefault(method.parent, []).append(method)
        for type_ in (d for d in reader.declarations if d.role == "type"):
            implicit = IMPLICIT_BASES.get(type_.node.type, "Object")
            if type_.name != implicit:
                base = partial(reader.build.library_type, implicit)
                reader.add_base(type_, base, "delegates", type_.node)
            methods = abstract.get(type_, [])
            if type_.kind == "interface" and len(methods) == 1 and type_.name != FUNCTION:
                base = partial(self._function_type, methods[0])
                reader.add_base(type_, base, "delegates", type_.node)

    def _function_type(self, method: Declaration) -> Type:
        """A lambda can stand for an interface that has this one abstract method."""
        type_of = self._reader.type_of
        parameters = [type_of(p.type) for p in method.scope.parameters] if method.scope else []
        return function_type(self._reader.build, parameters, type_of(method.type))
