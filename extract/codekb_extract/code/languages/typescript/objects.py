"""Variables, object literals, and the assignments by which JavaScript declares members."""

from functools import partial

from tree_sitter import Node

from codekb_extract.code.expressions import Value
from codekb_extract.code.languages.typescript.definitions import TypeScriptDefinitions
from codekb_extract.code.languages.typescript.syntax import (
    NOTHING,
    PRIMITIVES,
    field,
    has_type,
    inner,
    unwrap,
)
from codekb_extract.code.scopes import Binding, Declaration, LazyValue, Parts, Scope
from codekb_extract.code.tables import ANY, VALUE
from codekb_extract.facts import Facts
from codekb_extract.source import Source

# Where an object is kept, so that its data can be read again. Elsewhere only its methods matter.
KEEPERS = {
    *("variable_declarator", "public_field_definition", "assignment_expression"),
    *("return_statement", "arrow_function", "export_statement"),
}
WRAPPING = {"parenthesized_expression", "as_expression", "satisfies_expression"}


class TypeScriptObjects(TypeScriptDefinitions):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self._keywords_of: dict[int, str] = {}
        self._kept: set[int] = set()
        self._unset: dict[Binding, list[LazyValue]] = {}
        """What is assigned to each local variable that starts with no type and no value."""
        self._assigned_names: list[tuple[Node, Node]] = []
        self._assigned_members: list[tuple[Declaration, str, Node]] = []
        self._attached: list[tuple[Node, Declaration]] = []
        """Functions that are assigned as members, each with the object that gets it."""

    def declare_variables(self, node: Node, parts: Parts, variant: str) -> None:
        keyword = node.children[0].type
        self._keywords_of.update((child.id, keyword) for child in node.named_children)

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        target, annotation, given = field(node, "name"), field(node, "type"), field(node, "value")
        if target is None:
            return
        keyword, is_name = self._keywords_of.pop(node.id, "let"), target.type == "identifier"
        function, held = self.function_in(given), unwrap(given)
        if is_name and function and (keyword != "let" or self.scope.holds_members):
            self.define_function(self.text(target), node, function)
        elif is_name and held and held.type == "class":
            self.define_class(self.text(target), node, held)
        elif self.scope.holds_members:
            self._define_variables(node, target, "constant" if keyword == "const" else "variable")
        else:
            scope = (self.scope.function() or self.scopes[0]) if keyword == "var" else self.scope
            self._bind_variables(target, annotation, given, scope)

    def _define_variables(self, node: Node, target: Node, kind: str) -> None:
        annotation = field(node, "type")
        type_, value = self.typing(annotation, field(node, "value"))
        if target.type == "identifier":
            shown = {"shown_type": [annotation] if annotation else []}
            variable = self.define(kind, self.text(target), node, shown)
            variable.type, variable.values = type_, [value]
            return
        for name, part in self.unpack(
            target, partial(self.annotated, annotation) if type_ else value
        ):
            variable = self.define(kind, self.text(name), node, {})
            variable.start, variable.end, variable.values = *name.byte_range, [part]

    def _bind_variables(
        self, target: Node, annotation: Node | None, given: Node | None, scope: Scope
    ) -> None:
        type_, value = self.typing(annotation, given)
        if target.type != "identifier":
            self.bind_pattern(
                target, partial(self.annotated, annotation) if type_ else value, scope
            )
            return
        binding = self.bind_name(target, value, type_, scope)
        if annotation is None and (given is None or given.type in NOTHING):
            binding.value = partial(self._any_of, self._unset.setdefault(binding, []))

    def _any_of(self, values: list[LazyValue]) -> Value:
        return self.build.union([self.value_of(value) for value in values])

    def declare_object(self, node: Node, parts: Parts, variant: str) -> None:
        members = node.named_children
        if not (node.id in self._kept or self._is_kept(node)):
            if any(
                m.type == "method_definition" or self.function_in(field(m, "value"))
                for m in members
            ):
                self.open_shape(node)
            return
        shape = self.open_shape(node)
        for member in members:
            if member.type == "shorthand_property_identifier":
                self.add_reference(self.text(member), member)
            elif member.type == "spread_element" and (spread := inner(member)):
                self._spread(shape, spread)
            elif member.type == "pair":
                self._add_pair(member)

    @staticmethod
    def _is_kept(node: Node) -> bool:
        parent = node.parent
        while parent and parent.type in WRAPPING:
            parent = parent.parent
        return parent is not None and parent.type in KEEPERS

    def _add_pair(self, pair: Node) -> None:
        key, value = field(pair, "key"), field(pair, "value")
        if key is None or value is None or value.type in PRIMITIVES or self.function_in(value):
            return
        if value.type == "identifier":
            self.add_reference(self.name_of(key), value)
        else:
            self._kept.add(value.id)
            self.add_value(self.name_of(key), pair)

    def add_reference(self, name: str, value: Node) -> Declaration:
        """A member that is another name for a declaration, or else holds a variable's value."""
        member = self.declare(name, "value", value)
        self._references.append(member)
        self.publish(member)
        return member

    def _spread(self, shape: Declaration, spread: Node) -> None:
        """The members that a spread brings are not followed."""

    def begin(self) -> None:
        self._references: list[Declaration] = []

    def declare_function_pair(self, node: Node, parts: Parts, variant: str) -> None:
        key, function = field(node, "key"), field(node, "value")
        if key and function:
            self.define_function(self.name_of(key), node, function, receiver=self.scope.owner)

    def declare_assignment(self, node: Node, parts: Parts, variant: str) -> None:
        target, value = field(node, "left"), field(node, "right")
        if target is None or value is None:
            return
        if target.type == "identifier":
            self._assigned_names.append((target, value))
        elif target.type == "member_expression" and (name := field(target, "property")):
            holder = target.children[0]
            if holder.type == "this":
                self._assigned_members.append((self.text(name), holder, value))  # type: ignore[arg-type]
            elif (function := self.function_in(value)) and self.dotted_name(holder):
                self._define_assigned(self.text(name), node, holder, function)

    def _define_assigned(self, name: str, node: Node, holder: Node, function: Node) -> None:
        """`Type.prototype.name = function`, or the same on any other object."""
        names = [part for part in self.dotted_name(holder) if part != "prototype"]
        if (self.is_typed and self.scope.function()) or (len(names) > 1 and self.scope.function()):
            return
        self.open_scope(node)
        method = self.define_function(name, node, function, "method")
        method.label, method.visibility = ".".join([*names, name]), "public"
        self.scope.outer.bindings.clear()  # type: ignore[union-attr]
        self.ignored.add(node.children[0].id)
        if len(names) == 1:
            self._attached.append((holder, method))

    def declarations_of(self, node: Node) -> list[Declaration]:
        """What a bare name means, where this file declares it."""
        name = self.text(node)
        found = self.find(name, node.start_byte, ANY)
        if isinstance(found, list):
            return [binding.declaration for binding in found if binding.declaration]
        return [d for d in self.named.get((found, name), ()) if d.placement != "none"]

    def finish(self) -> None:
        super().finish()
        for holder, method in self._attached:
            self._attach(holder, method)
        for target, value in self._assigned_names:
            self._assign_name(target, value)
        for name, this, value in self._assigned_members:
            self._assign_member(name, this, value)  # type: ignore[arg-type]
        for member in self._references:
            found = self.declarations_of(member.node)
            if found and found[0].role != "value":
                member.role = "alias"
                member.target = partial(self.path, [self.text(member.node)], member.node, ANY)
            else:
                member.values.append(member.node)

    def _attach(self, holder: Node, method: Declaration) -> None:
        on_prototype = holder.type == "member_expression"
        found = self.declarations_of(holder.children[0] if on_prototype else holder)
        owner = next((d for d in found if d.spaces & VALUE), None)
        if (
            owner is None
            or owner.role == "alias"
            or (owner.role == "function" and not on_prototype)
        ):
            return
        if owner.role == "function":
            self._make_constructor(owner)
        elif owner.role == "value":
            owner = self.shape_of(owner)
        method.parent, method.placement = owner, "shared"
        method.preference = 2 if self.named.get((owner, method.name)) else 0
        self._receive(method.scope, owner)

    def _make_constructor(self, function: Declaration) -> None:
        function.role, function.spaces = "type", ANY
        self._receive(function.scope, function)
        if function.scope:
            function.scope.returns.clear()

    def _receive(self, function: Scope | None, owner: Declaration) -> None:
        for binding in function.bindings.get("this", ())[:1] if function else ():
            self.set_receiver(binding, owner)

    def shape_of(self, variable: Declaration) -> Declaration:
        """The type that holds the members of a variable's object."""
        if variable.node.id not in self.shapes:
            value = unwrap(field(variable.node, "value"))
            shape = self.shapes.get(value.id) if value else None
            if shape is None:
                shape = self.declare("", "type", variable.node, parent=variable.parent)
                shape.placement = "none"
                variable.values.append(partial(self.shape_value, shape))
            self.shapes[variable.node.id] = shape
        return self.shapes[variable.node.id]

    def _assign_name(self, target: Node, value: Node) -> None:
        found = self.find(self.text(target), target.start_byte, VALUE)
        if isinstance(found, list):
            self._unset.get(found[0], []).append(value)
            return
        for variable in self.named.get((found, self.text(target)), ()):
            self._assign(variable, value)

    @staticmethod
    def _assign(variable: Declaration, value: Node) -> None:
        """A variable with no type and no first value has the type of all that it is given."""
        initial = field(variable.node, "value")
        is_unset = initial is None or initial.type in NOTHING
        if variable.role == "value" and is_unset and not field(variable.node, "type"):
            variable.values.append(value)

    def _assign_member(self, name: str, this: Node, value: Node) -> None:
        found = self.find("this", this.start_byte, VALUE)
        owner = self.receivers.get(found[0]) if isinstance(found, list) else None
        if owner is None or value.type in PRIMITIVES:
            return
        members = self.named[owner, name]
        if not members and not self.is_typed and not self._is_bound_method(name, value):
            members.append(self.declare(name, "value", this, parent=owner))
            members[0].preference = 3
        for member in members:
            self._assign(member, value)

    def _is_bound_method(self, name: str, value: Node) -> bool:
        """`this.save = debounce(this.save)` wraps a method, perhaps an inherited one."""
        return has_type(value, "call_expression") and f"this.{name}" in self.text(value)[:200]
