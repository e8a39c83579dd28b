"""Types and members, with what their headers bring: parameters, bases and hidden members."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.generics import (
    add_type_parameters,
    capture_type_parameters,
    extended_type,
)
from codekb_extract.subjects.code.languages.csharp.library import (
    OPERAND,
    UNWRAPPED,
    function_type,
    item_name,
)
from codekb_extract.subjects.code.languages.csharp.parameters import add_parameters
from codekb_extract.subjects.code.languages.csharp.syntax import (
    child_of_type,
    declared_name,
    field,
    has_modifier,
    name_of,
    parameters_in,
    statement_of,
)
from codekb_extract.subjects.code.languages.csharp.tuples import hidden_member
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL


class Definitions:
    def __init__(self, reader: Language) -> None:
        self._reader = reader

    def declare_definition(self, node: Node, parts: Parts, variant: str) -> None:
        reader, name = self._reader, declared_name(self._reader, node)
        if not name:
            return
        body = field(node, "body") or child_of_type(
            node, "accessor_list", "arrow_expression_clause"
        )
        parts["body"] = [body] if body else []
        if variant == "field" and has_modifier(reader, statement_of(node), "const"):
            variant = "constant"
        declaration = reader.define(variant, name, node, parts)
        if declaration.scope:
            self._add_header(declaration)
        if declaration.scope and body and body.type == "accessor_list":
            self._bind_assigned_value(declaration, body)

    def declare_extension(self, node: Node, parts: Parts, variant: str) -> None:
        """An `extension(T receiver)` block, whose members are attached to T."""
        reader, extended = self._reader, parts["type"][0]
        block = reader.declare("extension", "block", node)
        block.placement, block.attached_to = "none", partial(extended_type, reader, extended)
        reader.open_scope(node, block)
        add_type_parameters(reader, node, extended)
        for name in parts.get("name", ()):
            reader.bind(name_of(reader, name), node.start_byte, None, extended)

    def _add_header(self, declaration: Declaration) -> None:
        reader, node = self._reader, declaration.node
        parameters = child_of_type(node, "parameter_list", "bracketed_parameter_list")
        first = reader.inner(parameters) if parameters else None
        extended = field(first, "type") if first and has_modifier(reader, first, "this") else None
        if parameters:
            # They are in scope for the arguments of `: base(...)`.
            reader.scope.body_start = parameters.end_byte
        add_type_parameters(reader, node, extended)
        if declaration.role == "type":
            capture_type_parameters(reader.scope)
        if extended:
            # In CALL alone, since `items.Count` does not mean the method `Count()`.
            declaration.is_extension, declaration.is_virtual, declaration.spaces = True, False, CALL
            declaration.attached_to = partial(extended_type, reader, extended)
        if node.type == "delegate_declaration":
            self._add_delegate(declaration, parameters)
        elif declaration.role == "type":
            self._add_type(declaration, parameters)
        elif parameters:
            bindings = add_parameters(reader, parameters)
            if declaration.name == "Deconstruct" and declaration.parent and not extended:
                for position, binding in enumerate(bindings):
                    hidden_member(reader, declaration.parent, item_name(position), binding.type)

    # Properties

    def _bind_assigned_value(self, declaration: Declaration, accessors: Node) -> None:
        for accessor in accessors.named_children:
            keyword = field(accessor, "name")
            if keyword and keyword.type != "get" and field(accessor, "body"):
                self._reader.narrow("value", accessor, declaration.type)

    def bind_backing_fields(self) -> None:
        """In a property, `field` is its backing field, unless the type has a member so named."""
        for scope in self._reader.functions.values():
            is_property = scope.owner.scope is scope and scope.owner.kind == "property"
            if is_property and scope.outer and "field" not in scope.outer.members:
                self._reader.bind("field", scope.start, None, scope.owner.type, scope=scope)

    # Types

    def _add_delegate(self, delegate: Declaration, parameters: Node | None) -> None:
        reader, result = self._reader, field(delegate.node, "type")
        if parameters is None or result is None:
            return
        delegate.return_type = one_line(reader.text(result))
        types = [type_ for _, type_, _ in parameters_in(parameters)]
        self._hidden_function("Invoke", "function", parameters).type = result

        def function() -> Type:
            taken = [*map(reader.type_of, types)]
            return function_type(reader.build, taken, reader.type_of(result))

        reader.add_base(delegate, function, "delegates", result)

    def _add_type(self, type_: Declaration, parameters: Node | None) -> None:
        reader, bases = self._reader, child_of_type(type_.node, "base_list")
        is_enum = type_.kind == "enum"
        if is_enum:
            self._add_library_base(type_, "Enum")
            hidden_member(reader, type_, OPERAND, partial(reader.exact_type, type_))
        else:
            relation = "extends" if type_.kind == "interface" else "inherits"
            for base in reader.children(bases):
                if base.type != "argument_list":
                    reader.add_base(type_, base, relation, base)
        is_struct = type_.kind == "struct" or child_of_type(type_.node, "struct")
        if is_struct or not bases:
            self._add_library_base(type_, "Primitive" if is_struct else "Object")
        if is_enum or (is_struct and not self._declares(type_, parameters, "Value")):
            hidden_member(reader, type_, UNWRAPPED, partial(reader.self_type, type_))
        if parameters:
            self._add_primary_constructor(type_, parameters, bases)

    def _add_library_base(self, type_: Declaration, name: str) -> None:
        base = partial(self._reader.build.library_type, name)
        self._reader.add_base(type_, base, "delegates", type_.node)

    def _declares(self, type_: Declaration, parameters: Node | None, name: str) -> bool:
        members = self._reader.children(parameters) + self._reader.children(type_.body)
        for fields in filter(None, [child_of_type(m, "variable_declaration") for m in members]):
            members += fields.named_children[1:]
        return any(declared_name(self._reader, member) == name for member in members)

    def _add_primary_constructor(
        self, type_: Declaration, parameters: Node, bases: Node | None
    ) -> None:
        """Its parameters are a record's properties, and private to any other type."""
        reader = self._reader
        for position, (name, declared, holder) in enumerate(parameters_in(parameters)):
            if bases:
                reader.narrow(name_of(reader, name), bases, declared)
            member = hidden_member(reader, type_, name_of(reader, name), declared)
            if type_.kind == "record":
                hidden_member(reader, type_, item_name(position), declared)
                member.kind, member.visibility, member.is_virtual = "property", "public", True
                member.node = holder if holder != parameters else name
                member.start, member.end = member.node.byte_range
            else:
                member.placement = "private"
        self._hidden_function(type_.short_name or "", "constructor", parameters).spaces = CALL

    def _hidden_function(self, name: str, role: str, parameters: Node) -> Declaration:
        """A function that the compiler writes from a list of parameters."""
        reader, outer = self._reader, self._reader.scope
        function = reader.declare(name, role, parameters)
        function.is_overloadable = True
        reader.open_scope(parameters, function, is_function=True)
        add_parameters(reader, parameters)
        reader.scope = outer
        return function
