"""What TypeScript's expressions stand for, and what the code around one expects of it."""

import re
from collections.abc import Iterable

from tree_sitter import Node

from codekb_extract.code.calls import Site
from codekb_extract.code.declarations import first
from codekb_extract.code.expressions import Value, place
from codekb_extract.code.languages.typescript.syntax import field, has_type, inner, last_operand
from codekb_extract.code.languages.typescript.types import (
    INSTANCE,
    STATIC,
    TUPLE_ITEMS,
    TypeScriptTypes,
)
from codekb_extract.code.scopes import Declaration, LazyValue, Parts
from codekb_extract.code.tables import CALL, VALUE

ALTERNATIVES = {"||", "??"}
CLASS_NAME = re.compile(rb"\b(?:[A-Z][A-Z\d]*[a-z]\w*|constructor)\Z")
MAX_NAME = 64
MAX_ITEMS = 4
"""How many items of an array literal are looked at to find its type."""


class TypeScriptValues(TypeScriptTypes):
    def value_of_identifier(self, node: Node, spaces: int) -> Value:
        # A type and a value may share a name, and an expression never means the type.
        name, spaces = self.text(node), CALL if spaces == CALL else VALUE
        found = self.find(name, node.start_byte, spaces)
        if isinstance(found, Declaration):
            if self.is_global(name, found):
                return self.name_step(name, self.global_path([name], spaces), spaces)
            path = self.build.path("scope", found.number, None, (name,), spaces)
            return self.name_step(name, path, spaces)
        declaration = found[0].declaration
        if declaration and declaration in self.required:
            return self.required_value(name, self.path_to(declaration), spaces)
        if declaration:
            return self.name_step(name, self.path_to(declaration, (), spaces), spaces)
        return self.bound_value(found[0])

    value_of_shorthand_property_identifier = value_of_identifier

    def name_step(self, name: str, path: int, spaces: int) -> Value:
        return self.build.step("name", None, name, path, None, spaces)

    def required_value(self, name: str, module: int, spaces: int) -> Value:
        exported = self.name_step(name, self.build.extend(module, ["default"], spaces), spaces)
        if spaces == CALL:
            return exported
        return self.build.union([exported, self.name_step(name, module, spaces)])

    def value_of_this(self, node: Node, spaces: int) -> Value:
        found = self.find("this", node.start_byte, VALUE)
        return None if isinstance(found, Declaration) else self.bound_value(found[0])

    def value_of_super(self, node: Node, spaces: int) -> Value:
        return self.self_value(self.enclosing_type(node), "super")

    def value_of_member_expression(self, node: Node, spaces: int) -> Value:
        receiver, name = field(node, "object"), field(node, "property")
        if name is None:
            return None
        text = self.text(name)
        if text in self.narrowed_members and spaces != CALL:
            found = self.find(self.text(node), node.start_byte, VALUE)
            if isinstance(found, list):
                return self.bound_value(found[0])
        # The resolver does not tell a class from its prototype or from its instances.
        if text in ("prototype", "constructor"):
            return self.value_of(receiver)
        side = STATIC if receiver and self._is_class(receiver) else INSTANCE
        spaces = CALL if spaces == CALL else VALUE
        return self.build.member(self.value_of(receiver), text, spaces | side)

    def _is_class(self, receiver: Node) -> bool:
        """Whether it is written as classes are. This only parts a static member from a namesake."""
        if receiver.type == "this" and self.static_receivers:
            found = self.find("this", receiver.start_byte, VALUE)
            return isinstance(found, list) and found[0] in self.static_receivers
        end = receiver.end_byte
        return bool(CLASS_NAME.search(self.data, max(receiver.start_byte, end - MAX_NAME), end))

    def value_of_subscript_expression(self, node: Node, spaces: int) -> Value:
        receiver, index = self.value_of(field(node, "object")), field(node, "index")
        if receiver is None or index is None:
            return None
        if index.type == "number" and self.text(index).isdecimal():
            return self.item(receiver, int(self.text(index)[:9]))
        keys = ["[]"]
        if index.type == "string":
            keys.append(self.name_of(index))
        elif index.type == "identifier" and self._is_declared(index):
            keys.append(f"[{self.text(index)}]")  # A member whose key is a constant symbol.
        return self.build.union([self.build.member(receiver, key, VALUE) for key in keys])

    def _is_declared(self, name: Node) -> bool:
        found = self.find(self.text(name), name.start_byte, VALUE)
        return isinstance(found, Declaration) or found[0].declaration is not None

    def item(self, receiver: Value, position: int) -> Value:
        return self.build.member(receiver, str(position) if position < TUPLE_ITEMS else "[]")

    def element(self, iterable: LazyValue, iterator: str = "[Symbol.iterator]") -> Value:
        return self.build.part(self.build.invoke(self.value_of(iterable), iterator), "0")

    def awaited(self, value: Value) -> Value:
        """What a promise holds. Anything else stays as it is."""
        return self.build.union([self.build.member(value, "[awaited]"), value])

    def value_of_non_null_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(last_operand(node.children[0]), spaces)

    def value_of_await_expression(self, node: Node, spaces: int) -> Value:
        return self.awaited(self.value_of(inner(node)))

    def value_of_call_expression(self, node: Node, spaces: int) -> Value:
        if module := self.specifier(node, b"require"):
            return self.required_value(module, self.build.module(module), spaces)
        if module := self.specifier(node, b"import"):
            return self.build.wrap(
                "Promise", "0", self.name_step(module, self.build.module(module), VALUE)
            )
        result = self.default_value(node, spaces)
        return self.awaited(result) if node.children[0].type == "await_expression" else result

    def value_of_new_expression(self, node: Node, spaces: int) -> Value:
        created, arguments = field(node, "constructor"), field(node, "type_arguments")
        if created and arguments and (type_ := self.applied_type(created, arguments)):
            return self.build.typed(type_)
        return self.default_value(node, spaces)

    def value_of_as_expression(self, node: Node, spaces: int) -> Value:
        value, type_ = inner(node), node.children[-1]
        if type_.type != "const":
            return self.annotated(type_)
        if value is None or value.type != "array":
            return self.value_of(value)
        items = enumerate(map(self.value_of, self.children(value)[:TUPLE_ITEMS]))
        return self.build.union([self.build.wrap("Tuple", place(n), item) for n, item in items])

    def value_of_type_assertion(self, node: Node, spaces: int) -> Value:
        return self.annotated(inner(node.children[0]))

    def value_of_array(self, node: Node, spaces: int) -> Value:
        return self.build.wrap("Array", "0", self.any_of(self.children(node)[:MAX_ITEMS]))

    def value_of_spread_element(self, node: Node, spaces: int) -> Value:
        return self.element(inner(node))

    def value_of_class(self, node: Node, spaces: int) -> Value:
        shape = self.shapes.get(node.id)
        return self.shape_value(shape) if shape else None

    def any_of(self, values: Iterable[LazyValue]) -> Value:
        return self.build.union([self.value_of(value) for value in values])

    def shape_value(self, shape: Declaration) -> Value:
        return self.build.typed((("", self.path_to(shape), None),))

    def value_of_ternary_expression(self, node: Node, spaces: int) -> Value:
        return self.any_of([field(node, "consequence"), field(node, "alternative")])

    def value_of_binary_expression(self, node: Node, spaces: int) -> Value:
        operator = field(node, "operator")
        if has_type(operator, *ALTERNATIVES):
            return self.any_of([field(node, "left"), field(node, "right")])
        return self.value_of(field(node, "right")) if has_type(operator, "&&") else None

    def value_of_assignment_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(field(node, "right"))

    def value_of_augmented_assignment_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(field(node, "left"))

    def value_of_sequence_expression(self, node: Node, spaces: int) -> Value:
        return self.value_of(node.children[-1], spaces)

    def _read_site(self, parts: Parts, variant: str) -> Site:
        callee = last_operand(parts["callee"][0])
        while callee.type in ("non_null_expression", "parenthesized_expression") and inner(callee):
            callee = inner(callee) or callee
        self.ignored.add(callee.id)
        if callee.type != "super":
            return super()._read_site({**parts, "callee": [callee]}, variant)
        constructor = self.build.member(self.value_of(callee), "constructor", CALL)
        arguments = [self.argument(child) for child in self.children(first(parts, "arguments"))]
        return self.add_call(constructor, "super", callee, arguments)

    def read_call(self, node: Node, parts: Parts, variant: str) -> None:
        if module := self.specifier(node, b"require") or self.specifier(node, b"import"):
            self.add_import(self.build.module(module), node)
        else:
            self.site(node)

    def read_tag(self, node: Node, parts: Parts, variant: str) -> None:
        """`<Button />` calls its component. A name in lower case is the browser's own."""
        name = node.children[-1] if node.type == "member_expression" else node
        text = self.text(name)
        if name != node or (text[:1].isupper() and text.isidentifier()):
            self.ignored.add(node.id)
            self._read_site({"callee": [node]}, variant)
