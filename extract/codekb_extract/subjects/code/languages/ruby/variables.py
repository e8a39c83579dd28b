"""Local variables, instance variables, and the tests that narrow them."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.ruby.constants import Constants
from codekb_extract.subjects.code.languages.ruby.selves import Self, Selves
from codekb_extract.subjects.code.languages.ruby.syntax import BLOCKS, CONSTANTS, SIDES
from codekb_extract.subjects.code.scopes import (
    Binding,
    Declaration,
    LazyValue,
    Parts,
    Scope,
    reaching,
    recent,
)
from codekb_extract.subjects.code.tables import CALL, INSTANCE, STATIC, VALUE

FIELDS = ("instance_variable", "class_variable")


class Variables:
    def __init__(self, reader: Language, selves: Selves, constants: Constants) -> None:
        self._reader, self._selves, self._constants = reader, selves, constants
        self._fields: dict[tuple[Declaration, str, int], Declaration] = {}
        self._outside: dict[str, list[LazyValue]] = {}
        """What is assigned to the instance variables of code in no class, such as a spec."""
        self.setters: dict[int, bool] = {}
        """By the id of each call that is assigned to, whether it is also read."""

    def find(self, name: str, position: int) -> list[Binding]:
        scope: Scope | None = self._reader.scope_at(position)
        while scope:
            if name in scope.bindings and (
                found := reaching(recent(scope.bindings[name], position), position, VALUE)
            ):
                return found
            scope = scope.outer if self._is_block(scope) else None
        return []

    @staticmethod
    def _is_block(scope: Scope) -> bool:
        return scope.node.type in BLOCKS or scope.node.type == "assignment"

    def assign(self, target: Node, value: LazyValue, start: int, end: int | None) -> None:
        reader, kind = self._reader, target.type
        if kind == "identifier":
            reader.ignored.add(target.id)
            self._assign_name(reader.text(target), target, value, start, end)
        elif kind in FIELDS:
            self._assign_field(reader.text(target), target, value)
        elif kind in CONSTANTS:
            self._constants.assign(target, value)
        elif kind == "rest_assignment" and (inner := reader.inner(target)):
            self.assign(inner, None, start, end)
        elif kind == "call":
            self.setters.setdefault(target.id, False)
            if reader.text(target).startswith("self.") and len(target.children) == 3:
                self._assign_field(f"@{reader.text(target.children[2])}", target, value)

    def _assign_name(
        self, name: str, target: Node, value: LazyValue, start: int, end: int | None
    ) -> None:
        reader = self._reader
        scope: Scope | None = reader.scope
        while scope and not any(
            binding.spaces == VALUE and not binding.is_narrowing
            for binding in scope.bindings.get(name, ())
        ):
            scope = scope.outer if self._is_block(scope) else None
        if scope is None:  # From here on the name is a variable, whether or not this runs.
            reader.bind(name, target.start_byte)
        reader.bind(name, start, value, end=end or reader.certain_until(target), scope=scope)

    def _assign_field(self, name: str, target: Node, value: LazyValue) -> None:
        reader = self._reader
        class_, side = self._selves.at(target.start_byte)
        if class_ is None:
            self._outside.setdefault(name, []).append(value)
            return
        side = side if side in (INSTANCE, STATIC) and not name.startswith("@@") else SIDES
        if (class_, name, side) not in self._fields:
            field = reader.declare(name, "value", target, parent=class_)
            field.spaces = SIDES if class_.kind == "module" else side
            field.spaces |= CALL
            self._fields[class_, name, side] = field
        self._fields[class_, name, side].values.append(value)

    def value_of_instance_variable(self, node: Node, spaces: int) -> Value:
        reader, name = self._reader, self._reader.text(node)
        if tested := self.find(name, node.start_byte):
            return reader.bound_value(tested[0])
        class_, side = self._selves.at(node.start_byte)
        if class_ is None:
            given = self._outside.get(name, [])
            return reader.value_of(given[0]) if len(given) == 1 else None
        return self._selves.member(Self(class_, side), name)

    value_of_class_variable = value_of_instance_variable

    def declare_update(self, node: Node, parts: Parts, variant: str) -> None:
        """After `||=` a variable has either value. Other operators are taken to keep its type."""
        target, value = node.children[0], node.child_by_field_name("right")
        if target.type == "call":
            self.setters[target.id] = True
        is_default = node.children[1].type == "||="
        self.assign(target, value if is_default else None, node.end_byte, node.end_byte)

    def declare_append(self, node: Node, parts: Parts, variant: str) -> None:
        target = parts["target"][0]
        self._assign_field(
            self._reader.text(target), target, partial(self._array, parts["value"][0])
        )

    def _array(self, item: Node) -> Value:
        value = self._reader.value_of(item)
        return value and self._reader.build.wrap("Array", "0", value)

    def declare_rescue(self, node: Node, parts: Parts, variant: str) -> None:
        reader, target = self._reader, parts["target"][0]
        classes = reader.children(node.child_by_field_name("exceptions"))
        error = partial(reader.instance_of, partial(self._any_type, classes))
        self.assign(target, error, target.end_byte, node.end_byte)

    def _any_type(self, classes: list[Node]) -> Type:
        """A name in capitals is rather a value, such as a pattern or a list of classes."""
        reader = self._reader
        are_classes = all(c.type in CONSTANTS and not reader.text(c).isupper() for c in classes)
        return sum(map(reader.type_of, classes), ()) if are_classes else ()

    def declare_pattern(self, node: Node, parts: Parts, variant: str) -> None:
        """The variables of `in {user: User => author, title:}`."""
        reader, children = self._reader, self._reader.children(node)
        value: LazyValue = None
        if node.type == "as_pattern":
            self.declare_pattern(children[0], parts, variant)
            value = partial(reader.instance_of, partial(self._any_type, children[:1]))
            node = children[-1]
        elif node.type == "keyword_pattern" and len(children) == 1:
            self._assign_name(reader.text(children[0]), node, None, node.end_byte, None)
        if node.type == "identifier":
            self.assign(node, value, node.end_byte, None)
        elif not node.type.endswith("reference_pattern"):
            for child in children:
                self.declare_pattern(child, parts, variant)

    def declare_unless(self, node: Node, parts: Parts, variant: str) -> None:
        """`return unless item.is_a?(Book)`."""
        guards, condition = self._reader.guards, parts["value"]
        if guards.is_test(condition[0]) and guards.leaves(parts["then"][0]):
            guards.declare_guard(node, {"value": condition}, "assert")

    def declare_case(self, node: Node, parts: Parts, variant: str) -> None:
        reader, subject = self._reader, parts["value"][0]
        if subject.type == "identifier" and not self.find(reader.text(subject), node.start_byte):
            return
        for clause in reader.children(node):
            body = clause.child_by_field_name("body") if clause.type == "when" else None
            classes = [p.children[0] for p in clause.children_by_field_name("pattern") if body]
            if body and all(c.type in CONSTANTS and not reader.text(c).isupper() for c in classes):
                reader.guards.narrow(subject, *body.byte_range, partial(self._any_type, classes))
