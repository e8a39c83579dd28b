"""What an assignment does in Python: to a local name, in a module or a class, and on `self`."""

import re
from collections.abc import Mapping
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.python.fields import Fields
from codekb_extract.subjects.code.languages.python.generics import Generics
from codekb_extract.subjects.code.languages.python.syntax import CLASS_NAME, SEQUENCES
from codekb_extract.subjects.code.scopes import Binding, Declaration, LazyValue, Parts, Scope
from codekb_extract.subjects.code.tables import DELETE, WRITE


class Variables:
    def __init__(
        self, reader: Language, generics: Generics, fields: Fields, receivers: Mapping[Scope, str]
    ) -> None:
        self._reader, self._generics, self._receivers = reader, generics, receivers
        self._fields = fields
        self._outer_names: set[tuple[Scope, str]] = set()
        """What each scope declares `global` or `nonlocal`."""
        self._members: dict[tuple[Declaration, str], Declaration] = {}
        """The variables of the module and of each class, by owner and name."""

    def declare_outer_names(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        self._outer_names.update((reader.scope, reader.text(n)) for n in reader.children(node))

    def declare_update(self, node: Node, parts: Parts, variant: str) -> None:
        """`a.b += c` reads the attribute and writes it."""
        self._reader.accesses[node.id] = (READ, WRITE)

    def declare_deletion(self, node: Node, parts: Parts, variant: str) -> None:
        for target in self._reader.children(node):
            if target.type == "attribute":
                self._reader.accesses[target.id] = (DELETE,)
            elif target.type in SEQUENCES or target.type == "parenthesized_expression":
                self.declare_deletion(target, parts, variant)

    def assign(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        reader, kind = self._reader, target.type
        if kind == "identifier":
            reader.ignored.add(target.id)
            statement = target.parent if reader.scope.holds_members else None
            if statement and statement.type in ("assignment", "named_expression"):
                given = value if isinstance(value, Node) else None
                self._define(reader.text(target), statement, given, type_)
            else:
                self._assign_name(target, value, start, end, type_)
        elif kind == "attribute":
            reader.accesses[target.id] = (WRITE,)
            self._assign_attribute(target, value, type_)
        elif kind in ("list_splat_pattern", "list_splat"):
            for rest in reader.children(target):
                reader.targets.assign(rest, None, start, end)

    def _assign_name(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        name, scope = self._reader.text(target), self._reader.scope
        if (scope, name) in self._outer_names:
            self._reader.bind(name, start, value, end=end).is_narrowing = True
            return
        if scope.holds_members:
            self._member(scope.owner, name, target).values.append(value)
        elif type_ is None and (earlier := scope.bindings.get(name)) and earlier[0].type:
            # A declared type holds for every later assignment, which may narrow it.
            value = partial(self._first_known, value, earlier[0])
        self._reader.bind(name, start, value, type_, end=end)

    def _first_known(self, value: LazyValue, declared: Binding) -> Value:
        known = self._reader.value_of(value)
        return self._reader.instance_of(declared.type) if known is None else known

    def _assign_attribute(self, target: Node, value: LazyValue, type_: Node | None) -> None:
        receiver, _, name = self._reader.text(target).partition(".")
        scope = self._reader.scope
        if scope.owner.parent and self._receivers.get(scope) == receiver and name.isidentifier():
            attribute = self._member(scope.owner.parent, name, target)
            attribute.values.append(value)
            attribute.type = attribute.type or type_

    def _member(self, owner: Declaration, name: str, node: Node) -> Declaration:
        """A definition that is no symbol. A method or an import of its name comes first."""
        if (owner, name) not in self._members:
            self._members[owner, name] = self._reader.declare(name, "value", node, parent=owner)
            self._members[owner, name].preference = 1
        return self._members[owner, name]

    def _define(self, name: str, node: Node, value: Node | None, type_: Node | None) -> None:
        """In a module or a class, a plain assignment makes a symbol."""
        reader, owner = self._reader, self._reader.scope.owner
        earlier = self._members.get((owner, name))
        if value and not earlier and self._generics.is_alias(name, value, type_):
            self._generics.define_alias(name, node, value)
        elif earlier and earlier.kind:
            earlier.values.append(value)
            reader.publish(earlier)
        elif value and value.type == "lambda":
            function = reader.define("function", name, node, {})
            function.values.append(value.child_by_field_name("body"))
        else:
            is_constant = name.isupper() or bool(type_ and "Final" in reader.text(type_))
            kind = "field" if owner.role == "type" else "constant" if is_constant else "variable"
            variable = self._members[owner, name] = reader.define(kind, name, node, {})
            variable.type, variable.values, variable.preference = type_, [value], 1
            if value:
                self._generics.note_type_variable(name, value)
            if owner.role == "type":
                self._fields.note(variable, owner, type_)
            if value and owner is reader.file and not type_:
                self._note_second_name(variable, value)

    def _note_second_name(self, variable: Declaration, value: Node) -> None:
        """`Old = New` lets `Old` be a base or an annotation too."""
        if value.type not in ("identifier", "attribute"):
            return
        names = self._reader.text(value).split(".")
        is_class = all(map(str.isidentifier, names)) and CLASS_NAME.fullmatch(names[-1])
        if is_class and (CLASS_NAME.fullmatch(variable.name) or self._annotates(variable.name)):
            variable.role, variable.target = "alias", partial(self._reader.path, names, value)

    def _annotates(self, name: str) -> bool:
        return bool(re.search(rf"(?:\w:|->) *{re.escape(name)}\b", self._reader.source.text))
