"""What Java's expressions stand for."""

from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.expressions import FUNCTION, RESULT, Value
from codekb_extract.subjects.code.languages.java.lambdas import JavaLambdas
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE

COMPARISONS = frozenset({"==", "!=", "<", ">", "<=", ">=", "&&", "||", "!"})
VOID_CLASSES = ("void.class", "Void.class")
OBJECT_METHODS = {b"toString()": "String", b"hashCode()": "$int", b"getClass()": "Class"}


class JavaValues(JavaLambdas):
    transparent = frozenset(
        {"parenthesized_expression", "update_expression", "expression_statement"}
    )
    literals: ClassVar = {
        "string_literal": "String",
        "character_literal": "$char",
        "null_literal": "null",
        **dict.fromkeys(("true", "false", "instanceof_expression"), "$boolean"),
    }

    def value_of_decimal_integer_literal(self, node: Node, spaces: int) -> Value:
        return self.build.literal("$long" if self.text(node)[-1] in "lL" else "$int")

    value_of_hex_integer_literal = value_of_decimal_integer_literal
    value_of_octal_integer_literal = value_of_decimal_integer_literal
    value_of_binary_integer_literal = value_of_decimal_integer_literal

    def value_of_decimal_floating_point_literal(self, node: Node, spaces: int) -> Value:
        return self.build.literal("$float" if self.text(node)[-1] in "fF" else "$double")

    def value_of_class_literal(self, node: Node, spaces: int) -> Value:
        named = () if self.text(node) in VOID_CLASSES else self.type_of(self.inner(node))
        return self.build.typed(self.build.library_type("Class", named))

    def value_of_this(self, node: Node, spaces: int) -> Value:
        return self.self_value(self.enclosing_type(node))

    def value_of_super(self, node: Node, spaces: int) -> Value:
        return self.self_value(self.enclosing_type(node), "super")

    def value_of_field_access(self, node: Node, spaces: int) -> Value:
        if node.id in self.members:
            return self.default_value(node, spaces)
        return self.value_of(node.child_by_field_name("object"))  # `Outer.this`

    def value_of_method_invocation(self, node: Node, spaces: int) -> Value:
        """Object's methods have the same result on any receiver, even an unknown one."""
        start = node.child_by_field_name("name") or node
        result = OBJECT_METHODS.get(self.data[start.start_byte : node.end_byte])
        if result:
            return self.build.literal(result)
        if self.data.startswith(b"collect(", start.start_byte) and (site := self.collector(node)):
            return self.call_result(site)
        return self.default_value(node, spaces)

    def value_of_object_creation_expression(self, node: Node, spaces: int) -> Value:
        """A collection made with `<>` from another has that one's type arguments."""
        created = self.default_value(node, spaces)
        site = self.site(node) if node.id in self.calls else None
        type_ = node.child_by_field_name("type")
        if not (site and len(site.arguments) == 1 and type_ and self.text(type_).endswith("<>")):
            return created
        copy = self.add_call(self.build.member(created, "$copy", CALL), None, node, site.arguments)
        return self.build.union([created, self.call_result(copy)])

    def value_of_cast_expression(self, node: Node, spaces: int) -> Value:
        return self.build.typed(self.type_of(node.child_by_field_name("type")))

    def value_of_array_creation_expression(self, node: Node, spaces: int) -> Value:
        type_ = self.type_of(node.child_by_field_name("type"))
        for size in node.children_by_field_name("dimensions"):
            is_sized = size.type == "dimensions_expr"
            type_ = self.array_of(type_) if is_sized else self.with_dimensions(type_, size)
        return self.build.typed(type_)

    def value_of_array_access(self, node: Node, spaces: int) -> Value:
        return self.build.part(self.value_of(node.child_by_field_name("array")), "0")

    def value_of_assignment_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(node.child_by_field_name("left"))

    def value_of_ternary_expression(self, node: Node, spaces: int) -> Value:
        return self._either([node.child_by_field_name(f) for f in ("consequence", "alternative")])

    def value_of_switch_expression(self, node: Node, spaces: int) -> Value:
        rules = self.children(node.child_by_field_name("body"))
        return self._either([self._yielded(rule) for rule in rules])

    def _yielded(self, rule: Node) -> Node | None:
        """The expression that a case of a switch ends with."""
        last = next(reversed(self.children(rule)), None)
        if last and last.type == "expression_statement" and rule.type == "switch_rule":
            return last
        if last and last.type == "block":
            return self._yielded(last)
        return self.inner(last) if last and last.type == "yield_statement" else None

    def _either(self, branches: list[Node | None]) -> Value:
        return self.build.union(
            self.value_of(b) for b in branches if b and b.type != "null_literal"
        )

    def value_of_binary_expression(self, node: Node, spaces: int) -> Value:
        """An operator's result is the wider of its operands, which the stub's `$with` picks."""
        operator = node.child_by_field_name("operator")
        if operator and operator.type in COMPARISONS:
            return self.build.literal("$boolean")
        operands, string = self.children(node), self.build.literal("String")
        values = [self.value_of(operand) for operand in operands]
        if string in values:
            return string
        site = self.add_call(
            self.build.member(values[0], "$with", CALL), None, node, [(None, operands[-1])]
        )
        return self.call_result(site)

    value_of_unary_expression = value_of_binary_expression

    def value_of_method_reference(self, node: Node, spaces: int) -> Value:
        return self.build.wrap(FUNCTION, RESULT, self._referenced(node)[1])

    def _referenced(self, node: Node) -> tuple[Value, Value]:
        """What `a::b` names, and what calling that gives."""
        holder, name = node.children[0], node.children[-1]
        receiver = (
            self.build.typed(self.type_of(holder))
            if "type" in holder.type
            else self.value_of(holder)
        )
        if name.type == "new":
            return None, receiver
        method = self.build.member(receiver, self.text(name), CALL)
        return method, self.build.result(method)

    def read_method_reference(self, node: Node, parts: Parts, variant: str) -> None:
        if (name := node.children[-1]).type == "identifier":
            self.mention(self._referenced(node)[0], self.text(name), name)

    def callee_name(self, node: Node) -> Node | None:
        while node.type in ("generic_type", "scoped_type_identifier", "annotated_type"):
            node = node.named_children[0 if node.type == "generic_type" else -1]
        return node

    def _read_site(self, node: Node, parts: Parts, variant: str) -> Site:
        """The grammar has no node for `a.b` in `a.b()`, nor for the type that `super()` makes."""
        callee = parts["callee"][0]
        call = callee.parent
        receiver = call.child_by_field_name("object") if call and not variant else None
        outer = call.child(0) if call and variant == "new" else None
        outer = outer if outer and outer.is_named else None
        if variant != "own" and not receiver and not outer:
            return super()._read_site(node, parts, variant)
        arguments = [(None, argument) for argument in self.children(first(parts, "arguments"))]
        if outer:  # `outer.new Inner()`
            name = "".join(self.dotted(callee)[-1:])
            inner = self.build.member(self.value_of(outer), name, TYPE)
            return self.add_call(inner, name, callee, arguments)
        if receiver and call:
            name, holder = self.text(callee), call.child_by_field_name("type_arguments")
            method = self.build.member(self.value_of(receiver), name, CALL)
            return self.add_call(
                method, name, callee, arguments, list(map(self.type_of, self.children(holder)))
            )
        return self.add_call(*self._constructed(callee), callee, arguments)

    def _constructed(self, keyword: Node) -> tuple[Value, str | None]:
        """The type, and its name, whose constructor `this`, `super` or an enum's constant calls."""
        owner: Declaration | None = self.enclosing_type(keyword)
        if owner and keyword.type != "super":
            return self.build.typed(self.exact_type(owner)), owner.name
        clause = owner.node.child_by_field_name("superclass") if owner else None
        if base := self.inner(clause) if clause else None:
            return self.build.typed(self.type_of(base)), next(reversed(self.dotted(base)), None)
        return None, None
