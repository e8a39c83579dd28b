"""TypeScript's classes, interfaces, namespaces, functions and members."""

import re
from collections import defaultdict
from functools import partial

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.expressions import Type, generic
from codekb_extract.subjects.code.languages.typescript.descriptions import TypeScriptDescriptions
from codekb_extract.subjects.code.languages.typescript.syntax import (
    FUNCTIONS,
    child_of_type,
    field,
    function_in,
    has_type,
    inner,
    operands,
    outwards,
)
from codekb_extract.subjects.code.languages.typescript.types import SAME_MEMBERS
from codekb_extract.subjects.code.scopes import Declaration, Parts, Scope

PARAMETER_PROPERTY = {"accessibility_modifier", "readonly", "override_modifier"}
WORD = re.compile(r"[\w$]+")


class TypeScriptDefinitions(TypeScriptDescriptions):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.named: dict[tuple[Declaration, str], list[Declaration]] = defaultdict(list)
        """The declarations of the file, of a namespace or of a type, by owner and name."""

    def publish(self, declaration: Declaration) -> None:
        if self.scope.holds_members:
            self.named[self.scope.owner, declaration.name].append(declaration)
        super().publish(declaration)

    def declare_definition(self, node: Node, parts: Parts, variant: str) -> None:
        super().declare_definition(node, parts, variant)
        self.add_type_parameters(node)
        for member in self.children(parts["body"][0]) if variant == "enum" else ():
            self.define("constant", self.name_of(field(member, "name") or member), member, {})

    def declare_supertype(self, node: Node, parts: Parts, variant: str) -> None:
        """`extends Omit<Base, "key">` has members of Base without being one."""
        is_derived = node.type == "generic_type" and self.text(node.children[0]) in SAME_MEMBERS
        self.add_base(self.scope.owner, node, "delegates" if is_derived else variant, node)

    def declare_class(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id in self.shapes:
            return
        if name := field(node, "name"):
            self.define_class(self.text(name), node, node, is_bound=node.type != "class")
        else:
            self.open_shape(node)
            self._enter_class(node)

    def define_class(
        self, name: str, node: Node, class_: Node, *, is_bound: bool = True
    ) -> Declaration:
        """`node` is the class, or the variable that holds it."""
        declaration = self.shapes[class_.id] = self.define(
            "class", name, node, self._parts(class_, is_bound)
        )
        self._enter_class(class_)
        return declaration

    def _enter_class(self, node: Node) -> None:
        declaration = self.scope.owner
        self.scope.body_start = self.scope.start
        self.add_type_parameters(node)
        self.add_templates(self.documentation(self.scope.node))
        self.set_receiver(self.bind("this", self.scope.start), declaration)
        if name := field(node, "name"):
            self.ignored.add(name.id)
            if node.type == "class":
                self.bind_declaration(self.text(name), declaration)
        heritage = child_of_type(node, "class_heritage")
        clause = heritage and child_of_type(heritage, "extends_clause")
        if clause and (base := field(clause, "value")):
            self.ignored.add(base.id)
            type_ = partial(self._base, base, field(clause, "type_arguments"), self.scope.node)
            self.add_base(declaration, type_, "extends", base)

    def _base(self, name: Node, arguments: Node | None, class_: Node) -> Type:
        base = self.applied_type(name, arguments)
        return base + self.documented_arguments(class_) if base else ()

    def bind_declaration(self, name: str, declaration: Declaration) -> None:
        binding = self.bind(name, self.scope.start)
        binding.declaration, binding.spaces = declaration, declaration.spaces

    def open_shape(self, node: Node) -> Declaration:
        """Open a type that has no name."""
        shape = self.shapes[node.id] = self.declare("", "type", node)
        shape.placement = "none"
        self.open_scope(node, shape)
        return shape

    def declare_type_alias(self, node: Node, parts: Parts, variant: str) -> None:
        alias = self.define("type", self.text(parts["name"][0]), node, {})
        self.add_type_parameters(node)
        value = field(node, "value")
        if value and value.type == "object_type":
            self.shapes[value.id] = alias
        elif value:
            self._join(alias, value)

    def _join(self, owner: Declaration, type_: Node) -> None:
        """Make the types of a union or an intersection bases, so that each keeps its arguments."""
        operator, parts = operands(type_)
        if operator == "union_type":
            owner.base_lookup = "each"
        # Members that are written out here come first, since they refine those of the named types.
        for part in sorted(parts, key=lambda part: part.type != "object_type"):
            if operands(part)[0]:
                joined = self.declare("", "type", part)
                joined.placement = "none"
                self._join(joined, part)
                self.add_base(
                    owner, partial(self._generic_as, self.scope, joined), "delegates", part
                )
            else:
                self.add_base(owner, part, "delegates", part)

    def _generic_as(self, alias: Scope, part: Declaration) -> Type:
        """A part of an alias, with the alias's type parameters as its arguments."""
        arguments = [
            self.named_type([binding.name], part.node) for binding in alias.type_parameters
        ]
        return generic((("", self.path_to(part), None),), arguments)

    def declare_object_type(self, node: Node, parts: Parts, variant: str) -> None:
        """It gets a copy of each type parameter that it names, to fill its members with."""
        if node.id in self.shapes:
            return
        around = [b.declaration for scope in outwards(self.scope) for b in scope.type_parameters]
        words = set(WORD.findall(self.text(node))) if around else set()
        self.open_shape(node)
        for parameter in filter(None, around):
            if parameter.name in words and parameter.name not in self.scope.bindings:
                self.add_bounded(parameter.name, parameter.node)

    def declare_namespace(self, node: Node, parts: Parts, variant: str) -> None:
        name, body = field(node, "name"), field(node, "body")
        if name is None or body is None:
            return
        self.bodies.add(body.id)
        self.ignored.add(name.id)
        for position, part in enumerate(self.dotted_name(name) or [self.text(name)]):
            namespace = self.define("module", part.strip("\"'"), node, {"body": [body]})
            if name.type == "string":
                namespace.placement = "none"
            elif position:
                namespace.start = name.start_byte + self.text(name).index(f".{part}")
                self.set_exported(namespace, True)

    def declare_function(self, node: Node, parts: Parts, variant: str) -> None:
        if name := field(node, "name"):
            self.define_function(self.text(name), node, node)

    def declare_method(self, node: Node, parts: Parts, variant: str) -> None:
        name_node, owner = field(node, "name"), self.scope.owner
        if name_node is None:
            return
        name = self.name_of(name_node)
        keyword = name_node.prev_sibling if name_node.start_byte > node.start_byte else None
        is_constructor = name == "constructor" and owner.node.type != "object"
        if is_constructor:
            self._add_parameter_properties(node)
        kind = "property" if has_type(keyword, "get", "set") else "function"
        method = self.define_function(
            name, node, node, "constructor" if is_constructor else kind, receiver=owner
        )
        if "static" in method.modifiers:
            self.static_receivers.update(self.scope.bindings["this"])

    def _add_parameter_properties(self, constructor: Node) -> None:
        for parameter in self.children(field(constructor, "parameters")):
            name = field(parameter, "pattern")
            if name and any(child.type in PARAMETER_PROPERTY for child in parameter.children):
                self.add_value(self.text(name), parameter)

    def add_value(self, name: str, node: Node) -> Declaration:
        """A member that is no symbol, with the type and the value that `node` gives it."""
        member = self.declare(name, "value", node)
        member.type, value = self.typing(node, field(node, "value"))
        member.values.append(value)
        self.publish(member)
        return member

    def define_function(
        self,
        name: str,
        node: Node,
        function: Node,
        kind: str = "function",
        *,
        receiver: Declaration | None = None,
        is_bound: bool = True,
    ) -> Declaration:
        """`node` is the function, or the variable or member that holds it."""
        parts = self._parts(function, is_bound) | {"function": [function]}
        declaration = self.define(kind, name, node, parts)
        self.enter_function(function, receiver)
        type_, value = self.typing(function, None, "return_type")
        declaration.type, declaration.values = type_ or declaration.type, [value]
        if function.type in FUNCTIONS and (own_name := field(function, "name")):
            self.bind_declaration(self.text(own_name), declaration)
        return declaration

    @staticmethod
    def _parts(node: Node, is_bound: bool) -> Parts:
        parts: Parts = {} if is_bound else {"unbound": []}
        return parts | {"body": [body]} if (body := field(node, "body")) else parts

    def declare_closure(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id in self.functions:
            return
        if name := field(node, "name"):
            self.define_function(self.text(name), node, node, is_bound=False)
        else:
            self.open_scope(node, is_function=True)
            self.enter_function(node)

    def declare_field(self, node: Node, parts: Parts, variant: str) -> None:
        name_node, owner = field(node, "name"), self.scope.owner
        if name_node is None:
            return
        name, annotation = self.name_of(name_node), field(node, "type")
        held = field(node, "value")
        if function := function_in(held):
            self.define_function(name, node, function, receiver=owner)
        elif held and held.type == "class":
            self.define_class(name, node, held)
        elif owner.kind is None:
            self.add_value(name, node)
        else:
            member = self.define("field", name, node, {})
            member.type, value = self.typing(node, held)
            member.values.append(value)
            is_function = has_type(annotation and inner(annotation), "function_type")
            member.is_virtual = is_function and "static" not in member.modifiers

    def declare_call_signature(self, node: Node, parts: Parts, variant: str) -> None:
        self.add_base(self.scope.owner, node, "delegates", node)
        self.declare_generic_type(node, parts, variant)

    def declare_index_signature(self, node: Node, parts: Parts, variant: str) -> None:
        self.add_value("[]", node)
        self.open_scope(node)
