"""The first pass over a file: scopes, declarations and local names, in source order."""

import re
from bisect import insort
from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.expressions import Expressions, function_slot, place
from codekb_extract.subjects.code.numbering import Numbering
from codekb_extract.subjects.code.scopes import (
    Binding,
    Declaration,
    LazyPath,
    LazyType,
    LazyValue,
    Parts,
    Ranges,
    Scope,
)
from codekb_extract.subjects.code.tables import ANY, TYPE, InactiveLines

ROLES = {
    **dict.fromkeys(("class", "struct", "enum", "interface", "trait", "record", "type"), "type"),
    **dict.fromkeys(("function", "method", "macro"), "function"),
    **dict.fromkeys(("field", "property", "event", "constant", "variable"), "value"),
    "constructor": "constructor",
    "module": "module",
    "impl": "block",
}
CALLABLE_ROLES = ("function", "constructor")
NAME = re.compile(r"[\w$]+")
START = attrgetter("start")


def first(parts: Parts, name: str) -> Node | None:
    nodes = parts.get(name)
    return nodes[0] if nodes else None


class DeclarationPass:
    implicit_members: ClassVar[bool] = False
    """Whether a bare name can mean a member of the type around it."""
    overloads: ClassVar[bool] = False
    """Whether functions of one name are told apart by their parameters."""
    runs_in_order: ClassVar[bool] = False
    """Whether declarations are statements, and a variable is local to its whole function."""
    spaces: ClassVar[Mapping[str, int]] = {}
    """The spaces of each role, and of `local`. What is not listed lies in all."""
    comment_marks: ClassVar[str | None] = None
    """A pattern for what makes a comment one, where that is not `//`, `/* */` or `#`."""

    # Past 30 attributes outside slots, CPython looks up each of them, and each method, slowly.
    __slots__ = (
        "_branch_ends",
        "_choice_ends",
        "_latin",
        "_numbering",
        "bases",
        "build",
        "comments",
        "data",
        "declarations",
        "declared",
        "deferred",
        "facts",
        "file",
        "functions",
        "ignored",
        "imports",
        "scope",
        "scope_ranges",
        "scopes",
        "source",
        "star_imports",
    )

    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        self.source = source
        self.data = source.data
        self._latin = source.text if source.text.isascii() else source.data.decode("latin-1")
        self.facts = facts
        self.build = Expressions(facts)
        end = len(source.data) + 1
        self.file = Declaration(0, "", "file", None, root, None, 0, end, placement="none")
        self.file.is_searched = True
        self.scope = self.file.scope = Scope(0, end, 0, None, self.file, root)
        """The innermost scope at the match in hand."""
        self.declarations = [self.file]
        self._numbering = Numbering()
        self._branch_ends: list[int] = []
        self._choice_ends: dict[int, int] = {}
        self.scopes = [self.scope]
        self.scope_ranges = Ranges()
        self.scope_ranges.add(0, end, 0)
        self.functions: dict[int, Scope] = {}
        """The scope of each function and closure, by its node's id."""
        self.ignored: set[int] = set()
        """The ids of nodes that are no mention of anything."""
        self.declared: set[int] = set()
        """The ids of the names that a pattern has declared, which later patterns leave alone."""
        self.bases: list[tuple[Declaration, LazyType, str, Node]] = []
        self.star_imports: list[tuple[Declaration, LazyPath, bool, int | None]] = []
        self.imports: list[tuple[LazyPath, Node, bool]] = []
        self.comments: list[Node] = []
        self.deferred: list[Callable[[], object]] = []

    def text(self, node: Node) -> str:
        # With one character for each byte, most nodes need no decoding.
        text = self._latin[node.start_byte : node.end_byte]
        return text if text.isascii() else text.encode("latin-1").decode(errors="replace")

    def text_between(self, start: int, end: int) -> str:
        return self.data[start:end].decode(errors="replace")

    def names_in(self, node: Node) -> list[str]:
        """The names in a qualified name, whatever joins them: `a.b`, `a::b` or `a\\b`."""
        return NAME.findall(self.text(node)) or [""]

    def ignore_within(self, node: Node) -> None:
        self.ignored.add(node.id)
        for child in node.named_children:
            self.ignore_within(child)

    def scope_at(self, position: int) -> Scope:
        return self.scopes[self.scope_ranges.at(position)]

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        """Hook: fill in or correct a declaration that the query captured, before it is bound."""

    def open_scope(
        self,
        node: Node,
        owner: Declaration | None = None,
        *,
        body: Node | None = None,
        is_function: bool = False,
        end: int | None = None,
    ) -> Scope:
        start, end = node.start_byte, end or node.end_byte
        body_start = body.start_byte if body else start
        outer = self.scope
        self.scope = Scope(start, end, body_start, outer, owner or outer.owner, node, is_function)
        self.scope_ranges.add(start, end, len(self.scopes))
        self.scopes.append(self.scope)
        if owner:
            owner.scope = self.scope
        if is_function:
            self.functions[node.id] = self.scope
        return self.scope

    def declare(
        self,
        name: str,
        role: str,
        node: Node,
        kind: str | None = None,
        parent: Declaration | None = None,
    ) -> Declaration:
        """A declaration that no bare name finds yet. It is a symbol only if it has a kind."""
        parent = parent or self.scope.owner
        number = self._numbering.member(name, parent.number)
        declaration = Declaration(
            number, name, role, kind, node, parent, node.start_byte, node.end_byte
        )
        declaration.spaces = self.spaces.get(role, ANY)
        self.declarations.append(declaration)
        return declaration

    def declare_nameless(self, node: Node, parent: Declaration | None = None) -> Declaration:
        """A type that no name finds, such as that of an object literal."""
        type_ = self.declare("", "type", node, parent=parent)
        type_.placement = "none"
        return type_

    def publish(self, declaration: Declaration) -> None:
        """Make a declaration visible by its name in the current scope."""
        scope, name = self.scope, declaration.name
        if declaration.placement == "none":
            return
        holds_members = scope.holds_members
        if holds_members:
            scope.members[name] = scope.members.get(name, 0) | declaration.spaces
        else:
            declaration.placement = "none"
        if self.runs_in_order or not holds_members:
            start = declaration.node.end_byte if self.runs_in_order else scope.start
            binding = self.bind(name, start, end=self.certain_until(declaration.node))
            binding.declaration, binding.spaces = declaration, declaration.spaces

    def certain_until(self, node: Node) -> int:
        """Hook: the end of the stretch that only runs after `node` has."""
        ends, position = self._branch_ends, node.start_byte
        while ends and ends[-1] <= position:
            ends.pop()
        return ends[-1] if ends and ends[-1] < self.scope.end else self.scope.end

    def bind(
        self,
        name: str,
        start: int,
        value: LazyValue = None,
        type_: LazyType = None,
        *,
        end: int | None = None,
        scope: Scope | None = None,
    ) -> Binding:
        """Give a local name a value or a declared type, from `start` on."""
        scope = scope or self.scope
        spaces = self.spaces.get("local", ANY)
        binding = Binding(name, start, end or scope.end, spaces, type_, value)
        if end and self._choice_ends:
            ends = self._choice_ends
            binding.gaps = [range(e, ends[e]) for e in self._branch_ends if e >= end and e in ends]
        if name in scope.bindings:
            insort(scope.bindings[name], binding, key=START)
        else:
            scope.bindings[name] = [binding]
        return binding

    def narrow(self, name: str, within: Node, type_: LazyType) -> None:
        """Give a name another type inside one node, as a type test does."""
        self.bind(name, within.start_byte, None, type_, end=within.end_byte).is_narrowing = True

    def add_parameter(self, name: str, type_: LazyType, value: LazyValue = None) -> Binding:
        scope = self.scope.function() if not self.scope.holds_members else None
        scope = scope or self.scope
        binding = self.bind(name, scope.start, value, type_, scope=scope)
        scope.parameters.append(binding)
        return binding

    def add_type_parameter(self, name: str, node: Node, slot: str | None = None) -> Declaration:
        scope = self.scope
        declaration = self.declare(name, "type_parameter", node)
        declaration.placement = "none"
        binding = self.bind(name, scope.start)
        default_slot = function_slot if scope.is_function else place
        binding.slot = slot or default_slot(len(scope.type_parameters))
        binding.declaration, binding.spaces = declaration, TYPE
        scope.type_parameters.append(binding)
        return declaration

    def add_base(self, of: Declaration, base: LazyType, relation: str, node: Node) -> None:
        self.bases.append((of, base, relation, node))

    def add_alias(self, name: str, target: LazyPath, node: Node, *, shared: bool) -> Declaration:
        """Bind a name to what a path leads to. A shared alias can be imported from here."""
        alias = self.declare(name, "alias", node)
        alias.target, alias.placement = target, "shared" if shared else "private"
        self.publish(alias)
        return alias

    def add_star_import(
        self, target: LazyPath, *, shared: bool, preference: int | None = None
    ) -> None:
        self.scope.owner.is_searched = True
        self.star_imports.append((self.scope.owner, target, shared, preference))

    def add_import(self, target: LazyPath, node: Node, *, module_only: bool = False) -> None:
        """Note that this file IMPORTS the file that a path leads to."""
        self.imports.append((target, node, module_only))

    def add_inactive(self, start: int, end: int) -> None:
        """Note that the default build leaves out the code between two offsets."""
        self.facts.add(InactiveLines(self.source.line_of(start), self.source.line_of(end - 1)))

    def open_namespace(self, full_name: str, node: Node, end: int | None = None) -> Declaration:
        """Open a namespace that other files can add to. The outermost is named ''."""
        namespace = self.declare(full_name.rpartition(".")[2], "namespace", node)
        namespace.namespace, namespace.placement, namespace.is_searched = full_name, "none", True
        self.open_scope(node, namespace, end=end)
        return namespace

    def define(self, kind: str, name: str, node: Node, parts: Parts) -> Declaration:
        """Declare a symbol, describe it, make it visible, and open its scope."""
        in_type = self.scope.holds_members and self.scope.owner.role in ("type", "block")
        kind = "method" if kind == "function" and in_type else kind
        declaration = self.declare(name, ROLES[kind], node, kind)
        declaration.body = first(parts, "body")
        declaration.type = first(parts, "type")
        declaration.values.extend(parts.get("value", ()))
        declaration.is_overloadable = self.overloads and declaration.role in CALLABLE_ROLES
        declaration.is_virtual = kind in ("method", "property", "event")
        declaration.is_searched = kind == "module" or (
            self.implicit_members and declaration.role == "type"
        )
        if declaration.role == "block":
            declaration.placement = "none"
        is_function = declaration.role in CALLABLE_ROLES or kind in ("property", "event")
        has_scope = is_function or declaration.role != "value"
        self.describe(declaration, parts)
        self.publish(declaration)
        if has_scope:
            self.open_scope(node, declaration, body=declaration.body, is_function=is_function)
        return declaration

    # What each capture does. `variant` is the part of its name after the dot.

    def declare_definition(self, node: Node, parts: Parts, variant: str) -> None:
        name = first(parts, "name")
        if name and not name.is_missing and name.id not in self.declared:
            self.declared.add(name.id)
            self.define(variant, self.text(name), node, parts)
            if "function" in parts:
                self.functions[parts["function"][0].id] = self.scope

    def declare_branch(self, node: Node, parts: Parts, variant: str) -> None:
        self.certain_until(node)  # It drops the branches that have ended.
        self._branch_ends.append(node.end_byte)
        if "choice" in parts:
            self._choice_ends[node.end_byte] = parts["choice"][0].end_byte

    def declare_closure(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self.functions:
            self.open_scope(node, is_function=True)
        self.functions[node.id].returns.extend(parts.get("value", ()))
