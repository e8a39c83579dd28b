"""What Go's types and expressions stand for."""

from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Type, Value, generic, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

CONTAINERS = {
    **dict.fromkeys(
        ("slice_type", "array_type", "implicit_length_array_type"), ("Slice", "element")
    ),
    "map_type": ("Map", "key", "value"),
    "channel_type": ("Channel", "value"),
}
"""The library type of each container, and the fields that hold its arguments."""
CALLEE_WRAPPERS = {"qualified_type": "name", "generic_type": "type"}


class GoValues(Language):
    identifiers = frozenset({"identifier", "type_identifier", "package_identifier"})
    transparent = frozenset({
        "parenthesized_expression", "literal_element", "slice_expression", "variadic_argument",
        "parenthesized_type", "pointer_type", "type_elem", "type_constraint",
    })  # fmt: skip
    spreads = frozenset({"variadic_argument"})
    variadic_type = "Slice"
    literals: ClassVar = dict.fromkeys(
        ("interpreted_string_literal", "raw_string_literal"), "string"
    )
    anonymous_types: dict[int, Declaration]

    def parameter_types(self, parameters: Node | None) -> list[Node | None]:
        """One type for each parameter, also where several names share it."""
        return [
            parameter.child_by_field_name("type")
            for parameter in self.children(parameters)
            for _ in parameter.children_by_field_name("name") or [parameter]
        ]

    def type_of_qualified_type(self, node: Node) -> Type:
        return self.named_type([self.text(name) for name in self.children(node)], node)

    def type_of_generic_type(self, node: Node) -> Type:
        arguments = self.children(node.child_by_field_name("type_arguments"))
        return generic(self.type_of(node.child_by_field_name("type")), map(self.type_of, arguments))

    def type_of_slice_type(self, node: Node) -> Type:
        name, *fields = CONTAINERS[node.type]
        return self.build.library_type(
            name, *(self.type_of(node.child_by_field_name(f)) for f in fields)
        )

    type_of_array_type = type_of_implicit_length_array_type = type_of_slice_type
    type_of_map_type = type_of_channel_type = type_of_slice_type

    def type_of_function_type(self, node: Node) -> Type:
        parameters = self.parameter_types(node.child_by_field_name("parameters"))
        result = self.type_of(node.child_by_field_name("result"))
        return self.build.function_type(map(self.type_of, parameters), result)

    def type_of_parameter_list(self, node: Node) -> Type:
        """A function's results."""
        types = [self.type_of(type_) for type_ in self.parameter_types(node)]
        return types[0] if len(types) == 1 else self.build.library_type("Tuple", *types)

    def type_of_struct_type(self, node: Node) -> Type:
        declaration = self.anonymous_types.get(node.id)
        return (("", self.path_to(declaration), None),) if declaration else ()

    type_of_interface_type = type_of_struct_type

    def read_type_name(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self.ignored and node.parent and node.parent.type != "qualified_type":
            self.type_of(node)

    def typed_value(self, type_: Node | None) -> Value:
        return self.build.typed(self.type_of(type_))

    def value_of_composite_literal(self, node: Node, spaces: int) -> Value:
        return self.typed_value(node.child_by_field_name("type"))

    value_of_type_assertion_expression = value_of_composite_literal

    def value_of_type_conversion_expression(self, node: Node, spaces: int) -> Value:
        if node.id in self.calls:
            return self._indexed_result(node)
        return self.value_of_composite_literal(node, spaces)

    def value_of_func_literal(self, node: Node, spaces: int) -> Value:
        return self.build.typed(self.type_of_function_type(node))

    def value_of_type_instantiation_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(node.child_by_field_name("type"), spaces)

    def value_of_qualified_type(self, node: Node, spaces: int) -> Value:
        return self.typed_value(node)

    value_of_generic_type = value_of_qualified_type

    def value_of_unary_expression(self, node: Node, spaces: int) -> Value:
        operand = self.value_of(node.child_by_field_name("operand"))
        return self.build.invoke(operand, "_key") if node.children[0].type == "<-" else operand

    def value_of_binary_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(node.child_by_field_name("left"))

    def value_of_index_expression(self, node: Node, spaces: int) -> Value:
        return self.build.invoke(self.value_of(node.child_by_field_name("operand")), "_value")

    def value_of_call_expression(self, node: Node, spaces: int) -> Value:
        """The built-ins that take a type, or give back their first argument's."""
        function = node.child_by_field_name("function")
        arguments = self.children(node.child_by_field_name("arguments"))
        if function and function.type == "index_expression":
            return self._indexed_result(node)
        name = self.text(function) if function and arguments else None
        if name in ("new", "make"):
            return self.typed_value(arguments[0])
        return self.value_of(arguments[0]) if name == "append" else self.default_value(node, spaces)

    def _read_site(self, node: Node, parts: Parts, variant: str) -> Site:
        """The grammar cannot tell what `f[x](a)` is: it reads an index, or else a conversion."""
        head: Node | None = parts["callee"][0]
        if variant == "indexed" and head and head.parent:
            brackets = self.children(head.parent.child_by_field_name("type_arguments"))
            arguments = parts["operand"]
        elif head and head.type == "index_expression":
            brackets = head.children_by_field_name("index")
            arguments = self.children(parts["arguments"][0])
            head = head.child_by_field_name("operand")
        else:
            return super()._read_site(node, parts, variant)
        callee = self._spelled_value(head)
        name_node = self.callee_name(head) if head else None
        name = self.text(name_node) if name_node else None
        is_named = callee is not None and self.build.names[callee] == name
        types = [self.type_of(type_) for type_ in brackets] if is_named else []
        return self.add_call(
            callee,
            name if is_named else None,
            name_node or parts["callee"][0],
            [(None, argument) for argument in arguments],
            types if any(types) else (),
        )

    def _spelled_value(self, node: Node | None) -> Value:
        """The value of an expression that the grammar may have taken for a type."""
        if node is None or node.type != "qualified_type":
            return self.value_of(node, CALL)
        holder, name = node.children[0], node.children[-1]
        return self.build.member(self.value_of(holder), self.text(name), CALL)

    def _indexed_result(self, call: Node) -> Value:
        """`f[x](a)` calls an element of `f`, or `f` itself where `x` is a type."""
        site = self.site(call) if call.id in self.calls else None
        if site is None:
            return None
        element = self.build.result(self.build.invoke(site.callee, "_value"))
        if not site.type_arguments:
            return element
        # A conversion to a generic type takes its arguments from the brackets.
        spelled = self.text(call).partition("[")[0].strip().split(".")
        path = self.path(spelled, call, TYPE) if call.type != "call_expression" else None
        head: Type = () if path is None else (("", path, None),)
        converted = self.build.typed(generic(head, site.type_arguments))
        return self.build.union([element, self.call_result(site), converted])

    def type_of_unary_expression(self, node: Node) -> Type:
        """In `f[*T]()`, the grammar takes the type for an expression."""
        is_pointer = node.children[0].type == "*"
        return self.type_of(node.child_by_field_name("operand")) if is_pointer else ()

    def type_of_selector_expression(self, node: Node) -> Type:
        """In `new(pkg.T)`, the grammar takes the type for an expression."""
        return self.type_of_qualified_type(node)

    def callee_name(self, node: Node) -> Node | None:
        inner = node.child_by_field_name(CALLEE_WRAPPERS.get(node.type, "none"))
        return self.callee_name(inner) if inner else super().callee_name(node)

    def nth_value(self, values: list[Node], position: int, count: int) -> Value:
        """What one of `count` names gets from `values`."""
        if len(values) != 1 or count == 1:
            return self.value_of(values[position]) if position < len(values) else None
        if values[0].type == "call_expression":
            return self.build.part(self.value_of(values[0]), place(position))
        return None if position else self.value_of(values[0])  # `value, ok := ...`

    def read_key(self, node: Node, parts: Parts, variant: str) -> None:
        """In a struct's literal a key is a field, and only in a map's is it an expression."""
        literal = node.parent and node.parent.parent and node.parent.parent.parent
        type_ = literal.parent.child_by_field_name("type") if literal and literal.parent else None
        if type_ and type_.type in CONTAINERS:
            self.mention(self.value_of(node), self.text(node), node)
        elif type_:
            holder = self.typed_value(type_)
            self.mention(self.build.member(holder, self.text(node), VALUE), self.text(node), node)

    def declare_key(self, node: Node, parts: Parts, variant: str) -> None:
        self.ignored.add(node.id)
