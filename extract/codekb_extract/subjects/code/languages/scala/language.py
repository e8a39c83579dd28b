"""Scala's settings, and the hooks by which it departs from the engine."""

from collections.abc import Iterable
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Arguments, Site
from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Step, Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.scala.definitions import Definitions
from codekb_extract.subjects.code.languages.scala.imports import Imports
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts
from codekb_extract.subjects.code.tables import CALL, STATIC, TYPE, VALUE

WRAPPED_TYPES = ("compound_type", "applied_constructor_type", "generic_type")
"""The types whose first child names the class that `new` creates."""


class Scala(Language):
    family, syntax = "java", "scala"
    grammar = "tree_sitter_scala:language"
    queries = ("scala.scm",)
    identifiers = frozenset({"identifier", "operator_identifier", "type_identifier"})
    implicit_members = overloads = True
    spaces: ClassVar = dict.fromkeys(("function", "value", "local"), VALUE | CALL)
    transparent = frozenset({"parenthesized_expression"})
    literals: ClassVar = {"string": "String"}
    variadic_type = "Seq"

    def collaborators(self) -> Iterable[object]:
        self._imports, self._definitions = Imports(self), Definitions(self)
        return self._imports, self._definitions

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        self._definitions.describe(declaration, parts)

    def finish(self) -> None:
        self._definitions.finish()

    def bind_target(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        """In a pattern, a name that starts in lower case is a new variable."""
        if target.type == "identifier" and self.text(target)[:1].islower():
            super().bind_target(target, value, start, end, type_)
        elif target.type.endswith("_pattern") or target.type == "identifiers":
            is_typed = target.type == "typed_pattern"
            written = target.child_by_field_name("type") if is_typed else None
            for part in self.children(target):
                self.bind_target(part, None, start, end, written)

    def type_of_stable_type_identifier(self, node: Node) -> Type:
        self.ignore_within(node)
        return self.named_type(self.names_in(node), node)

    def type_of_function_type(self, node: Node) -> Type:
        types = map(self.type_of, self.children(node.child_by_field_name("parameter_types")))
        return self.build.function_type(
            types, self.type_of(node.child_by_field_name("return_type"))
        )

    def read_type_name(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self.ignored:
            self.type_of(node)

    def named_value(self, name: str, node: Node, spaces: int = READ) -> Value:
        if name in ("this", "super"):
            return self.self_value(self.enclosing_type(node), "self" if name == "this" else name)
        found, opened = (
            self.find(name, node.start_byte, spaces),
            self._imports.values_opened_at(node.start_byte),
        )
        if isinstance(found, list) or not opened or name[:1].isupper():
            return super().named_value(name, node, spaces)
        path = self.build.path("scope", found.number, None, (name,), spaces)
        steps = [Step("member", value, name, None, None, spaces) for value in opened]
        return self.build.first_of(name, [*steps, Step("name", None, name, path, None, spaces)])

    def value_of_field_expression(self, node: Node, spaces: int) -> Value:
        """A method needs no parentheses, and `Name.member` is first sought in the object."""
        if (parts := self.members.get(node.id)) is None:
            return None
        receiver, name = parts["receiver"][0], self.text(parts["name"][0])
        value, owner = self.value_of(receiver), self.callee_name(receiver)
        if name == "this":
            return None
        if not (owner and self.text(owner)[:1].isupper()):
            return self.build.member(value, name, spaces | CALL)
        places = STATIC, spaces | CALL
        return self.build.first_of(
            name, [Step("member", value, name, None, None, s) for s in places]
        )

    def argument(self, node: Node) -> tuple[str | None, LazyValue]:
        name = node.child_by_field_name("left") if node.type == "assignment_expression" else None
        return (self.text(name), node.child_by_field_name("right")) if name else (None, node)

    def _arguments(self, holder: Node | None) -> Arguments:
        if holder is None or holder.type in ("arguments", "tuple_expression", "unit"):
            return [*map(self.argument, self.children(holder))]
        inner = self.inner(holder) if holder.type == "block" else None
        return [(None, inner if inner and inner.type == "lambda_expression" else holder)]

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        head, arguments = parts["callee"][0], self._arguments(first(parts, "arguments"))
        if variant == "new":
            return self._creation(node, head)
        if variant == "infix":
            return self._infix(head, parts["receiver"][0], arguments)
        head = head.children[0] if head.type == "generic_function" else head
        at, callee = self.callee_name(head), self.value_of(head, CALL)
        name = self.text(at) if at else None
        if name == "this":
            class_ = self.enclosing_type(head)
            callee, name = (
                self.build.typed(self.exact_type(class_)),
                class_.name if class_ else None,
            )
        elif head == at and (callee is None or self.build.names[callee] != name):
            name = None
        elif at and name and name[:1].isupper():
            self.mention(callee, name, at)
            callee = self._applied(callee, name)
        return self.add_call(callee, name, at or head, arguments, is_indirect=name is None)

    def _applied(self, named: Value, name: str) -> Value:
        """`Name(...)` calls the `apply` of the object of that name, or else creates the class."""
        step, path = self.build.step_of(named)
        itself = Step("part", named, None, None, "", TYPE | CALL)
        if step == "name":
            itself = Step("name", None, name, path, None, TYPE | CALL)
        return self.build.first_of(
            name, [Step("member", named, "apply", None, None, STATIC), itself]
        )

    def _creation(self, node: Node, type_: Node) -> Site:
        holder, name = node.child_by_field_name("arguments"), type_
        while name.type in WRAPPED_TYPES:
            holder = name.children[-1] if name.type == "applied_constructor_type" else holder
            name = name.children[0]
        if name.type == "template_body":
            return self.add_call(None, None, name)
        created = self.instance_of(name if type_.type == "compound_type" else type_)
        return self.add_call(created, self.names_in(name)[-1], name, self._arguments(holder))

    def _infix(self, operator: Node, left: Node, arguments: Arguments) -> Site:
        """An operator is listed only where it is found, since most are those of the library."""
        name, receiver = self.text(operator), None
        before = left.child_by_field_name("operator") if left.type == "infix_expression" else None
        is_word = operator.type == "identifier"
        # With mixed operators, or one that ends in a colon, the left side may not be the receiver.
        if is_word or not (name.endswith(":") or (before and self.text(before) != name)):
            receiver = self.value_of(left)
        callee = self.build.member(receiver, name, CALL)
        return self.add_call(callee, name, operator, arguments, is_implied=not is_word)
