"""Calls, and the uses of constants and of a class's static members."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.php.names import Names
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, VALUE

NAMES = ("name", "qualified_name", "relative_name", "relative_scope")
NO_CONSTANT = re.compile(r"__[A-Z]+__|(?i:exit|die|self|static|parent)")


class Calls:
    def __init__(self, reader: Language, names: Names) -> None:
        self._reader, self._names = reader, names
        self._may_have_models = b"\\Models" in reader.data or b"\\Eloquent" in reader.data

    def site(self, node: Node, head: Node, variant: str) -> Site:
        reader, build = self._reader, self._reader.build
        name = reader.text(head).rpartition("\\")[2] if head.type in NAMES else None
        callee: Value = None
        if variant == "new":
            callee = self._class(head)
        elif name is None:
            callee = None if variant else reader.value_of(head)
        elif variant:
            holder = node.child(0) or head
            receiver = self._class(holder) if variant == "static" else reader.receiver_value(holder)
            callee = build.member(receiver, name, CALL)
            if self._may_have_models and receiver and holder.type != "member_access_expression":
                self._add_scope(receiver, name, head, is_static=variant == "static")
        else:
            callee = self._global(head, CALL)
        last = node.child(node.child_count - 1)
        given = reader.children(last) if last and last.type == "arguments" else []
        if name and given and given[0].type == "variadic_placeholder":  # As in `strlen(...)`.
            reader.mention(callee, name, head)
            return Site(0, None, None, ())
        arguments = [*map(reader.argument, given)]
        if variant == "new" and name is None:  # The class that it holds may be any subclass.
            reader.add_call(None, None, head, is_indirect=True)
            return Site(0, callee, None, ())
        return reader.add_call(callee, name, head, arguments, is_indirect=name is None)

    def _add_scope(self, receiver: int, name: str, at: Node, *, is_static: bool) -> None:
        """On a model of Laravel, or on its query, `active()` runs `scopeActive` if there is one."""
        build, scope = self._reader.build, f"scope{name[:1].upper()}{name[1:]}"
        if is_static or build.step_of(receiver)[0] == "call":
            model = receiver if is_static else build.member(receiver, "_model", VALUE)
            self._reader.add_call(build.member(model, scope, CALL), scope, at, is_implied=True)

    def _class(self, node: Node) -> Value:
        """An instance of the class that is named after `new` or before `::`."""
        reader = self._reader
        if node.type in NAMES:
            return reader.instance_of(node)
        # A variable there holds an instance, or the name of a class.
        value = reader.value_of(node)
        return reader.build.union([value, reader.build.member(value, "_named", VALUE)])

    def _global(self, node: Node, spaces: int) -> Value:
        """A function or a constant. Of several with its name, a file means its own."""
        reader, written = self._reader, self._reader.text(node)
        found = reader.find(written, node.start_byte, spaces)
        if isinstance(found, list):
            return reader.named_value(written, node, spaces)
        path = self._names.path(written, node.start_byte, spaces)
        return reader.build.named(written.rpartition("\\")[2], path, spaces)

    def value_of_name(self, node: Node, spaces: int) -> Value:
        return self._global(node, VALUE)

    value_of_qualified_name = value_of_name

    def read_constant(self, node: Node, parts: Parts, variant: str) -> None:
        reader, written = self._reader, self._reader.text(node)
        parent = node.parent
        is_type = parent and parent.type == "binary_expression" and self._is_tested(parent, node)
        if node.id not in reader.ignored and not is_type and not NO_CONSTANT.fullmatch(written):
            reader.mention(reader.value_of(node), written.rpartition("\\")[2], node)

    @staticmethod
    def _is_tested(operation: Node, operand: Node) -> bool:
        return operation.children[-1] == operand and operation.children[-2].type == "instanceof"

    def value_of_class_constant_access_expression(self, node: Node, spaces: int) -> Value:
        reader, holder, member = self._reader, node.children[0], node.children[-1]
        name = reader.text(member).removeprefix("$")
        if name == "class":
            return reader.build.wrap("ClassString", "0", self._class(holder))
        return reader.build.member(self._class(holder), name, VALUE)

    value_of_scoped_property_access_expression = value_of_class_constant_access_expression

    def read_static(self, node: Node, parts: Parts, variant: str) -> None:
        reader, member = self._reader, node.children[-1]
        if node.parent and node.parent.type.startswith("use_"):
            return
        value, name = reader.value_of(node), reader.text(member).removeprefix("$")
        if name != "class":
            reader.mention(value, name, member)

    def read_callable(self, node: Node, parts: Parts, variant: str) -> None:
        """`[$this, 'total']` and `[Cart::class, 'total']` stand for a method, if there is one."""
        reader, holder, method = self._reader, parts["holder"][0], parts["method"][0]
        name, written = reader.text(method)[1:-1], reader.text(holder)
        if name.isidentifier() and (written == "$this" or written.endswith("::class")):
            owner = (
                reader.value_of(holder) if written == "$this" else self._class(holder.children[0])
            )
            reader.mention(reader.build.member(owner, name, CALL), name, method)

    def declare_assertion(self, node: Node, parts: Parts, variant: str) -> None:
        """`assertInstanceOf(Cart::class, $cart)`, with its arguments in either order."""
        reader = self._reader
        given = [reader.inner(argument) or argument for argument in reader.children(node)[:2]]
        for class_, subject in (given, given[::-1]) if len(given) == 2 else ():
            if reader.text(class_).endswith("::class"):
                end = reader.certain_until(node)
                reader.guards.narrow(subject, node.end_byte, end, class_.children[0])

    def declare_case(self, node: Node, parts: Parts, variant: str) -> None:
        """`case $item instanceof Book:`, unless the case above falls through to it."""
        guards, above = self._reader.guards, node.prev_named_sibling
        if above is None or above.is_extra or guards.leaves(above):
            guards.declare_guard(node, {**parts, "then": [node]}, "")
