"""Functions, constructors and properties, and their parameters."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.kotlin.descriptions import FROM_COMPANION
from codekb_extract.subjects.code.languages.kotlin.receivers import Receivers
from codekb_extract.subjects.code.languages.kotlin.syntax import (
    TYPES,
    after,
    child,
    child_among,
    receiver_type,
)
from codekb_extract.subjects.code.languages.kotlin.types import Types
from codekb_extract.subjects.code.scopes import Binding, Declaration, LazyType, Parts, Scope

MAX_COMPONENTS = 8
"""How many of a data class's properties a destructuring declaration can be followed to."""


class Members:
    def __init__(self, reader: Language, types: Types, receivers: Receivers) -> None:
        self._reader, self._types, self._receivers = reader, types, receivers
        self._accessors: list[tuple[Declaration, Declaration]] = []
        """The getters and setters that Java calls, each with its property."""
        self._constructor_parameters: dict[Declaration, list[Binding]] = {}

    def declare_function(self, node: Node, parts: Parts, variant: str) -> None:
        reader, body = self._reader, child(node, "function_body")
        found = {"body": body, "type": after(node, ":"), "value": self._expression(body)}
        written = {part: [value] for part, value in found.items() if value}
        if variant == "anonymous":
            reader.open_scope(node, is_function=True).returns += written.get("value", ())
            function = None
        else:
            function = reader.define("function", reader.text(parts["name"][0]), node, written)
        extended = receiver_type(node)
        self._types.add_parameters_of(node, extended)
        if function:
            self._attach(function, extended)
        if extended:
            reader.add_parameter("", extended)
            self._receivers.add(extended, function.name if function else "")
        self._add_parameters(node, function is not None and "override" in function.modifiers)

    def _expression(self, body: Node | None) -> Node | None:
        inner = self._reader.inner(body) if body else None
        return None if inner is None or inner.type == "block" else inner

    def _attach(self, member: Declaration, extended: Node | None) -> None:
        if extended:
            member.attached_to, member.is_extension = self._types.extended(extended), True
            if member.visibility == "private" and member.placement == "shared":
                member.placement = "private"
        elif (owner := member.parent) and owner.parent and owner.node.type == "companion_object":
            member.attached_to = partial(self._reader.path_to, owner.parent)
            member.preference, member.is_virtual = FROM_COMPANION, "override" in member.modifiers
            if member.name == "invoke" and {"operator", "override"}.intersection(member.modifiers):
                member.constructs = owner.parent

    def _add_parameters(self, function: Node, is_override: bool = False) -> None:
        reader, parameter, is_variadic = self._reader, None, False
        reader.scope.body_start = function.start_byte  # A default value can use the others.
        holder = child(function, "function_value_parameters")
        for part in holder.children if holder else ():
            if part.type == "parameter_modifiers":
                is_variadic = "vararg" in reader.text(part)
            elif part.type == "parameter":
                parameter = self._parameter(reader.scope, part, is_variadic)
                parameter.is_optional, is_variadic = None if is_override else False, False
                reader.scope.bindings[parameter.name] = [self._variable(parameter, part)]
            elif part.type == "=" and parameter:
                parameter.is_optional = True

    def _parameter(self, scope: Scope, node: Node, is_variadic: bool) -> Binding:
        reader, type_ = self._reader, child_among(node, TYPES)
        name = reader.text(child(node, "identifier") or node)
        parameter = Binding(name, scope.start, scope.end, reader.spaces["local"], type_)
        parameter.is_variadic = is_variadic
        if type_ and type_.type == "nullable_type":
            parameter.label = reader.text(type_) + "..." * is_variadic
            parameter.type = partial(self._types.accepted, type_)
        scope.parameters.append(parameter)
        return parameter

    @staticmethod
    def _variable(parameter: Binding, node: Node) -> Binding:
        """A parameter as its function's body sees it."""
        if parameter.label is None:
            return parameter
        variable = Binding(parameter.name, parameter.start, parameter.end, parameter.spaces)
        variable.type, variable.is_variadic = child_among(node, TYPES), parameter.is_variadic
        return variable

    def declare_constructor(self, node: Node, parts: Parts, variant: str) -> None:
        reader, body = self._reader, child(node, "block")
        name = reader.scope.owner.name
        constructor = reader.define("constructor", name, node, {"body": [body]} if body else {})
        constructor.placement = "none"
        self._add_parameters(node)

    def add_primary_constructor(self, class_: Declaration, body: Node | None) -> None:
        """It is no symbol, so a call of it leads to its class."""
        reader, written = self._reader, child(class_.node, "primary_constructor")
        if written is None and child(body, "secondary_constructor"):
            return
        constructor = self._implied(class_.name, "constructor", class_)
        constructor.placement, constructor.is_overloadable = "none", True
        header_end = body.start_byte if body else class_.end
        scope = constructor.scope = Scope(
            class_.start, header_end, 0, None, constructor, class_.node
        )
        variables = self._constructor_parameters[class_] = []
        if written is None:
            return
        reader.scope.body_start = written.start_byte  # Its types may be nested in the class.
        is_data = "data" in class_.modifiers
        for position, node in enumerate(reader.children(child(written, "class_parameters")), 1):
            keywords = {part.type for part in node.children}
            is_variadic = b"vararg " in reader.data[node.start_byte : node.end_byte]
            parameter = self._parameter(scope, node, is_variadic)
            parameter.is_optional = "=" in keywords
            variable = self._variable(parameter, node)
            self._show(variable, scope.start, header_end)
            if keywords.isdisjoint(("val", "var")):
                variables.append(variable)
            if is_data and position <= MAX_COMPONENTS:
                self.add_implied(f"component{position}", "function", variable.type)
        if is_data:
            self.add_implied("copy", "function", partial(reader.self_type, class_))

    def _show(self, parameter: Binding, start: int, end: int) -> None:
        """Only its class's header and initializers see a parameter of the primary constructor."""
        binding = self._reader.bind(parameter.name, start, None, parameter.type, end=end)
        binding.is_narrowing, binding.is_variadic = True, parameter.is_variadic

    def declare_initializer(self, node: Node, parts: Parts, variant: str) -> None:
        for parameter in self._constructor_parameters.get(self._reader.scope.owner, ()):
            self._show(parameter, node.start_byte, node.end_byte)

    def declare_property(self, node: Node, parts: Parts, variant: str) -> None:
        reader, holder = self._reader, parts["holder"][0]
        delegate, is_parameter = child(node, "property_delegate"), node.type == "class_parameter"
        value = delegate or (None if is_parameter else after(node, "="))
        if value:
            self.declare_initializer(value, parts, variant)
        found = {"type": child_among(holder, TYPES), "value": value}
        is_constant = b"const val" in reader.data[node.start_byte : holder.start_byte]
        property_ = reader.define(
            "constant" if is_constant else "property",
            reader.text(parts["name"][0]),
            node,
            {part: [written] for part, written in found.items() if written},
        )
        extended = None if is_parameter else receiver_type(node)
        self._attach(property_, extended)
        if is_constant:
            return
        if "vararg" in property_.modifiers:
            item = found["type"]
            property_.type = lambda: reader.build.library_type("Array", reader.type_of(item))
        if extended:
            self._types.add_parameters_of(node, extended)
            self._receivers.add(extended, property_.name)
        elif property_.visibility != "private":
            self._add_accessors(property_, any(part.type == "var" for part in node.children))

    def declare_accessor(self, node: Node, parts: Parts, variant: str) -> None:
        reader, property_ = self._reader, self._reader.scope.owner
        if node.type == "getter" and not property_.values:
            property_.values += filter(None, [self._expression(child(node, "function_body"))])
        reader.open_scope(node)
        for name in ("field", *map(reader.text, filter(None, [child(node, "identifier")]))):
            reader.bind(name, node.start_byte, partial(reader.any_of, property_.values))
            reader.scope.bindings[name][0].type = property_.type

    def _add_accessors(self, property_: Declaration, has_setter: bool) -> None:
        """What Java calls to read and to write a property."""
        name = property_.name
        is_flag = name.startswith("is") and name[2:3].isupper()
        stem = name[2:] if is_flag else name[:1].upper() + name[1:]
        for accessor_name in (name if is_flag else f"get{stem}", f"set{stem}")[: 1 + has_setter]:
            if f"{accessor_name}(".encode() in self._reader.data:
                continue  # Here the name means a function, as Kotlin cannot call an accessor.
            accessor = self._implied(accessor_name, "function", property_.parent)
            accessor.attached_to = property_.attached_to
            if not accessor_name.startswith("set"):
                accessor.type, accessor.values = property_.type, property_.values
            self._accessors.append((accessor, property_))

    def read_accessors(self, node: Node, parts: Parts, variant: str) -> None:
        """Symbols get their numbers between the passes."""
        for accessor, property_ in self._accessors:
            accessor.symbol = property_.symbol

    def _implied(self, name: str, role: str, owner: Declaration | None) -> Declaration:
        return self._reader.declare(name, role, (owner or self._reader.file).node, parent=owner)

    def add_implied(self, name: str, role: str, type_: LazyType) -> None:
        """A member of the type in hand that the compiler writes, and that is no symbol."""
        self._implied(name, role, self._reader.scope.owner).type = type_
