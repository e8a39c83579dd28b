"""Variables, which belong to their whole function, and what is assigned to properties."""

from collections import defaultdict
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.php.docblocks import VARIABLE, Docblocks, split_type
from codekb_extract.subjects.code.languages.php.types import Types, item_name
from codekb_extract.subjects.code.scopes import (
    Binding,
    Declaration,
    LazyType,
    LazyValue,
    Parts,
    Scope,
    reaching,
    recent,
)
from codekb_extract.subjects.code.tables import VALUE

MAX_ITEMS, MAX_TUPLE = 8, 3
KEYS = ("string", "encapsed_string", "integer")


class Variables:
    def __init__(self, reader: Language, docs: Docblocks, types: Types) -> None:
        self._reader, self._docs, self._types = reader, docs, types
        self._assigned: dict[tuple[Declaration, str], dict[bool, list[LazyValue]]] = {}
        """For a class and a property: what the constructor gives it (True), and other methods."""

    def find(self, name: str, position: int) -> list[Binding]:
        scope: Scope | None = self._reader.scope_at(position)
        while scope:
            if name in scope.bindings and (
                found := reaching(recent(scope.bindings[name], position), position, VALUE)
            ):
                return found
            scope = scope.outer if self._captures(scope.node, name) else None
        return []

    def _captures(self, function: Node, name: str) -> bool:
        """Whether a function sees a variable of the code around it."""
        if function.type != "anonymous_function":
            return function.type == "arrow_function"
        clause = next((c for c in function.children if c.type.endswith("use_clause")), None)
        variable = name.partition("->")[0].partition("[")[0]
        return variable == "$this" or bool(clause and variable in self._reader.names_in(clause))

    def value_of_variable_name(self, node: Node, spaces: int) -> Value:
        reader, name = self._reader, self._reader.text(node)
        found = self.find(name, node.start_byte)
        if not found and name == "$this":
            return reader.self_value(reader.enclosing_type(node))
        return reader.build.union([*map(reader.bound_value, found)])

    def value_of_subscript_expression(self, node: Node, spaces: int) -> Value:
        guards = self._reader.guards
        if guards.members and (tested := guards.narrowed(node)):
            return tested
        array, *keys = self._reader.children(node)
        is_literal = keys and keys[0].type in KEYS
        return self._item(array, self._reader.text(keys[0]) if is_literal else None)

    def value_of_array_creation_expression(self, node: Node, spaces: int) -> Value:
        """The first few items tell the type of all, and those of a short list each their own."""
        reader, build, items = self._reader, self._reader.build, self._reader.children(node)
        values = [*map(reader.value_of, items[:MAX_ITEMS])]
        if not any(values):
            return None
        if len(items) == 1:
            return build.wrap("Array", place(0), values[0])
        is_short = len(items) <= MAX_TUPLE and all(item.child_count == 1 for item in items)
        placed = [build.union(values), *(values if is_short else ())]
        return build.union(v and build.wrap("Items", place(n), v) for n, v in enumerate(placed))

    def _item(self, array: LazyValue, key: str | None) -> Value:
        build, value = self._reader.build, self._reader.value_of(array)
        shaped = None if key is None else build.member(value, item_name(key))
        return build.union([build.invoke(value, "offsetGet"), shaped])

    def declare_hint(self, node: Node, parts: Parts, variant: str) -> None:
        """`/** @var Cart $cart */` among statements."""
        reader = self._reader
        tags = () if reader.scope.owner.role == "type" else self._docs.of(node).all("var")
        for written, rest in map(split_type, reversed(tags)):
            if written.startswith("$"):
                written, rest = split_type(rest.lstrip())[0], written
            type_ = self._types.declared(None, written, node)
            if type_ and (variable := VARIABLE.match(rest)):
                reader.bind(variable[1], node.end_byte, None, type_, end=reader.certain_until(node))

    def declare_foreach(self, node: Node, parts: Parts, variant: str) -> None:
        reader, body = self._reader, node.child_by_field_name("body")
        if len(written := reader.children(node)) < 2:
            return
        items, target = written[:2]
        start, end = target.end_byte, (body or node).end_byte
        if target.type == "pair":
            key, *_, target = reader.children(target)
            self.assign(key, None, start, end, None, node)
        self.assign(target, partial(reader.element_of, items), start, end, None, node)

    def declare_default(self, node: Node, parts: Parts, variant: str) -> None:
        """After `??=`, a variable may still have its earlier value."""
        self.assign(parts["target"][0], parts["value"][0], node.end_byte, node.end_byte, None)

    def assign(
        self,
        target: Node,
        value: LazyValue,
        start: int,
        end: int | None,
        type_: LazyType,
        statement: Node | None = None,
    ) -> None:
        reader, kind = self._reader, target.type
        statement = statement or target
        if kind == "variable_name":
            name = reader.text(target)
            hint = self._docs.of(statement).type("var", name)
            type_ = type_ or (self._types.declared(None, hint, target) if hint else None)
            reader.bind(name, start, value, type_, end=end or reader.certain_until(target))
        elif kind == "by_ref" and (inner := reader.inner(target)):
            self.assign(inner, value, start, end, None, statement)
        elif kind == "list_literal":
            for key, piece in self._pieces(target):
                self.assign(piece, partial(self._item, value, key), start, end, None, statement)
        elif kind == "subscript_expression":
            array, *keys = reader.children(target)
            # An array with literal keys is a record, whose items have types of their own.
            if not (keys and keys[0].type in KEYS):
                self.assign(array, partial(self._array_of, value), start, start, None, statement)
        elif kind in ("member_access_expression", "scoped_property_access_expression"):
            self._assign_property(target, value, start, end)

    def _array_of(self, item: LazyValue) -> Value:
        value = self._reader.value_of(item)
        return value and self._reader.build.wrap("Array", "0", value)

    def _pieces(self, target: Node) -> list[tuple[str | None, Node]]:
        """Each target in `[$a, , 'key' => $b]`, with its key."""
        pieces: list[tuple[str | None, Node]] = []
        key: str | None = "0"
        position = 0
        for child in target.children:
            if child.type == ",":
                position += 1
                key = str(position)
            elif child.type == "=>" and pieces:
                written = pieces.pop()[1]
                key = self._reader.text(written) if written.type in KEYS else None
            elif child.is_named and not child.is_extra:
                pieces.append((key, child))
        return pieces

    def _assign_property(self, target: Node, value: LazyValue, start: int, end: int | None) -> None:
        reader, method = self._reader, self._reader.scope.owner
        holder, *_, name = map(reader.text, reader.children(target))
        if holder not in ("$this", "self", "static") or method.parent is None:
            return
        assigned = self._assigned.setdefault((method.parent, name.lstrip("$")), defaultdict(list))
        if not (isinstance(value, Node) and (value.type == "null" or reader.text(value) == "[]")):
            assigned[method.kind == "constructor"].append(value)

    def give_properties_their_values(self) -> None:
        """A property with no type has that of what the constructor assigns, or else any method."""
        reader = self._reader
        declared = {(d.parent, d.name): d for d in reader.declarations if d.role == "value"}
        for (class_, name), assigned in self._assigned.items():
            field = declared.get((class_, name))
            if field and not field.type and assigned:
                field.values = assigned[True] or assigned[False]
            elif not field and assigned and class_.role == "type" and name.isidentifier():
                field = reader.declare(name, "value", class_.node, parent=class_)
                field.values, field.preference = assigned[True] or assigned[False], 1
