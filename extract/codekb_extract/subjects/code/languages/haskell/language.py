"""Haskell's declarations. A call of a method leads to its class, which instances override."""

import re
from functools import partial
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.containers import Containers
from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.haskell.modules import TERM, Modules, spelled
from codekb_extract.subjects.code.nodes import (
    child_of,
    field_of,
    lines_above,
    parent_type,
    within,
)
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import TYPE

COMMENT = re.compile(r"--+ ?[|^]? ?|\{-#.*")
KINDS = {"data_type": "type", "newtype": "type", "type_synonym": "type", "class": "interface"}
MEMBER_LISTS = ("declarations", "class_declarations", "instance_declarations")
WRAPPERS = ("prefix_id", "infix_id")


class Haskell(Language):
    family = "haskell"
    grammar = "tree_sitter_haskell:language"
    identifiers = frozenset({"variable"})
    comment_marks = r"(?m)\A\{- ?\|? ?|-\}\Z|^[ \t]*--+ ?\|? ?"
    spaces: ClassVar = {"type": TYPE, "function": TERM, "value": TERM, "local": TERM}

    def collaborators(self) -> tuple[object, ...]:
        self._names = Containers(self)
        self._modules = Modules(self, self._names)
        return (self._modules,)

    def begin(self) -> None:
        self._functions: dict[tuple[Declaration, str], Declaration] = {}
        self._latest: Declaration | None = None
        self._modules.open(self.file.node)

    def finish(self) -> None:
        self._modules.hide()

    def _define(self, kind: str, name: Node, node: Node) -> Declaration:
        """Constructors, fields and methods are members both of their type and of the module."""
        self.ignore_within(name)
        owner, module = self.scope.owner, self._modules.module
        symbol = self._names.define(kind, spelled(self, name)[1], node)
        symbol.doc = lines_above(self, node.start_byte, COMMENT)
        if owner.role != "block":
            binding = self.bind(symbol.name, 0, scope=module.scope)
            binding.declaration, binding.spaces = symbol, symbol.spaces
            if owner is not module:
                self._names.alias(module, symbol.name, self.path_to(symbol), TERM)
        return symbol

    def declare_type(self, node: Node, parts: Parts, variant: str) -> None:
        if (name := field_of(node, "name")) and parent_type(node) == "declarations":
            type_ = self._define(KINDS[node.type], name, node)
            context = field_of(node, "context") if node.type == "class" else None
            for constraint in within(context, ("apply",)):
                self._add_base(type_, field_of(constraint, "constructor"), "extends")
            self.open_scope(node, type_)

    def _add_base(self, of: Declaration, base: Node | None, relation: str) -> None:
        if base and base.type in ("name", "qualified"):
            self.ignored.add(base.id)
            self.add_base(of, base, relation, base)

    def type_of_name(self, node: Node) -> Type:
        path = self._modules.path(*spelled(self, node), node, TYPE)
        return () if path is None else (("", path, None),)

    type_of_qualified = type_of_name

    def declare_instance(self, node: Node, parts: Parts, variant: str) -> None:
        class_, types = field_of(node, "name"), field_of(node, "patterns")
        target = next(within(types, ("name", "qualified")), None)
        name = " ".join(self.text(part) for part in (class_, target or types) if part)
        block = self._names.define("impl", one_line(name), node)
        block.placement = "none"
        # An instance for `[T]` or `(T, U)` is none for `T`.
        if types and target and self.text(types).lstrip("( ").startswith(self.text(target)):
            block.attached_to = partial(self._modules.path, *spelled(self, target), target, TYPE)
        self._add_base(block, class_, "implements")
        self.open_scope(node, block)

    def declare_constructor(self, node: Node, parts: Parts, variant: str) -> None:
        form = field_of(node, "constructor") or node
        if self.scope.owner is self._modules.module or self.scope.owner.role == "block":
            return
        if name := field_of(form, "name") or field_of(form, "operator"):
            self._define("function", name, node).kind = "constructor"
        for field in within(node, ("field_name",)):
            if self.text(field) not in self.scope.members:  # Constructors may share a field.
                self.scope.members[self.text(field)] = TERM
                self._define("field", field, field.parent or field)

    def declare_function(self, node: Node, parts: Parts, variant: str) -> None:
        place = parent_type(node)
        if place not in (*MEMBER_LISTS, "local_binds"):
            return
        for name in self._declared_names(node):
            key = spelled(self, name)[1]
            self.ignore_within(name)
            if place == "local_binds" and node.type != "signature":
                self._names.bind(self._names.local_function(key, node))
            elif place != "local_binds":
                self._add_clause(key, name, node)
        for variable in within(field_of(node, "pattern"), ("variable",)):  # `(a, b) = pair`
            self.bind(self.text(variable), self.scope.start)
        self.open_scope(node)

    def _declared_names(self, node: Node) -> list[Node]:
        if listed := field_of(node, "names"):
            return self.children(listed)
        name = field_of(node, "name") or field_of(child_of(node, "infix"), "operator")
        return [self.inner(name) or name if name.type == "infix_id" else name] if name else []

    def _add_clause(self, key: str, name: Node, node: Node) -> None:
        """A function's signature and the clauses right after it are one symbol."""
        owner = self.scope.owner
        if (earlier := self._functions.get((owner, key))) and self._latest is earlier:
            earlier.end = node.end_byte
        elif not (field_of(node, "names") and owner is self._modules.module):
            if earlier:  # Its signature stands apart.
                earlier.kind, earlier.placement = None, "none"
            kind = "function" if owner is self._modules.module else "method"
            self._latest = self._functions[owner, key] = self._define(kind, name, node)
            self._latest.is_virtual = kind == "method"
            if node.type == "signature":
                self._latest.signature = one_line(self.text(node))

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        self.ignored.add(node.id)
        if not self.scope.holds_members:
            start, statement = self.scope.start, node.parent
            while statement and self.scope.node.type == "do" and statement.type != "bind":
                statement = statement.parent
            if statement and statement.parent == self.scope.node and statement.type == "bind":
                start = statement.end_byte
            self.bind(self.text(node), start)

    def read_use(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id in self.ignored or parent_type(node) == "qualified":
            return
        is_type = (field_of(node, "id") or node).type == "name"
        qualifier, name = spelled(self, node)
        if parent_type(node) == "field_name" and not qualifier:  # No variable hides a field.
            node = self.file.node
        if name != "$":
            path = self._modules.path(qualifier, name, node, TYPE if is_type else TERM)
            self._names.use(
                path, name, parts["use"][0], is_call=not is_type and self._is_called(node)
            )

    def _is_called(self, node: Node) -> bool:
        if parent_type(node) in WRAPPERS:
            node = node.parent or node
        parent, operator = node.parent, field_of(node.parent, "operator")
        is_applied = (
            operator and self.text(operator) == "$" and field_of(parent, "left_operand") == node
        )
        # In `f . g $ x`, the left side of `$` is the whole composition.
        if not (is_applied and parent and parent_type(parent) != "infix") and node not in (
            field_of(parent, "function"),
            operator,
        ):
            return False
        return not self._is_pattern(node)

    def _is_pattern(self, node: Node) -> bool:
        while (parent := node.parent) and parent.type in ("apply", "infix", "parens", "tuple"):
            node = parent
        return parent_type(node) == "patterns" or node in (
            field_of(parent, "pattern"),
            field_of(parent, "name"),
        )
