"""The second pass over a file: what each name, type and expression stands for."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import filterfalse
from operator import attrgetter
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.declarations import DeclarationPass
from codekb_extract.subjects.code.expressions import SELF, Type, Value, generic
from codekb_extract.subjects.code.scopes import (
    Binding,
    Declaration,
    LazyPath,
    LazyType,
    LazyValue,
    Parts,
    Ranges,
    Scope,
    lasting,
    reaching,
    type_parameters_among,
)
from codekb_extract.subjects.code.tables import ANY, TYPE, VALUE

READ = TYPE | VALUE
"""Where a name is looked for when it is neither called nor in a type."""
IS_EXTRA = attrgetter("is_extra")
Evaluator = Callable[[Node, int], Value]
TypeReader = Callable[[Node], Type]


class EvaluationPass(DeclarationPass):
    identifiers: ClassVar[frozenset[str]] = frozenset({"identifier"})
    """The node types of a bare name, in an expression or in a type."""
    literals: ClassVar[Mapping[str, str]] = {}
    """The library type of each node type that is a literal."""
    transparent: ClassVar[frozenset[str]] = frozenset()
    """Node types, such as parentheses, that stand for their first named child."""
    variadic_type: ClassVar[str] = "Array"
    """The library type that holds a variadic parameter's arguments."""

    __slots__ = (
        "_alternatives",
        "_evaluators",
        "_type_readers",
        "_types",
        "_values",
        "accesses",
        "members",
        "mentions",
        "symbol_ranges",
    )

    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.symbol_ranges = Ranges()
        self.members: dict[int, Parts] = {}
        self.accesses: dict[int, tuple[int, ...]] = {}
        """By node id, the ways in which a member is used where it is not only read."""
        self._alternatives: dict[tuple[Declaration, ...], int] = {}
        self._values: dict[int, Value] = {}
        self._types: dict[int, Type] = {}
        self.mentions: dict[tuple[Value, int, str, Value], int] = {}
        """The first offset at which a symbol names a value."""
        self._evaluators: dict[int, Evaluator] = {}
        """By the number of a node's type, which is quicker to ask for than its name."""
        self._type_readers: dict[int, TypeReader] = {}

    def find(self, name: str, position: int, spaces: int) -> list[Binding] | Declaration:
        """The local bindings of a name, or else the declaration to search outwards from."""
        scope: Scope | None = self.scopes[self.scope_ranges.at(position)]
        start = None
        runs_later = False
        while scope is not None:
            in_body = position >= scope.body_start
            if name in scope.bindings:
                bindings = scope.bindings[name]
                if not in_body or (runs_later and scope.holds_members and self.runs_in_order):
                    found = type_parameters_among(bindings, spaces)
                elif (last := bindings[-1]).start <= position < last.end and last.spaces & spaces:
                    return [last]
                else:
                    found = reaching(bindings, position, spaces)
                    if not found and (runs_later or self.runs_in_order) and not scope.holds_members:
                        found = lasting(bindings, spaces)
                if found:
                    return found
            if in_body:
                owner = scope.owner
                if owner.is_searched and owner.scope is scope:
                    start = start or owner
                    if name in scope.members and scope.members[name] & spaces:
                        break
                runs_later = runs_later or scope.is_function
            scope = scope.outer
        return start or self.file

    def path_to(
        self, declaration: Declaration, names: Sequence[str] = (), spaces: int = ANY
    ) -> int:
        """The path to a declaration of this file, and on to `names` within it."""
        # While its target is worked out, an alias stands for nothing, so that a cycle ends.
        lazy, declaration.target = declaration.target, None
        target = declaration.target = self.force_path(lazy)
        if target is not None:
            return self.build.extend(target, names, spaces)
        return self.build.path("definition", declaration.number, None, names, spaces)

    def path(self, names: Sequence[str], node: Node, spaces: int = ANY) -> int | None:
        """The path of a dotted name written at `node`. None where it starts at a variable."""
        found = self.find(names[0], node.start_byte, TYPE if len(names) > 1 else spaces)
        if isinstance(found, Declaration):
            return self.build.path("scope", found.number, None, names, spaces)
        if (shared := self._path_to_alternatives(found)) is not None:
            return self.build.extend(shared, names[1:], spaces)
        declaration = next((b.declaration for b in reversed(found) if b.declaration), None)
        return self.path_to(declaration, names[1:], spaces) if declaration else None

    def _path_to_alternatives(self, found: list[Binding]) -> int | None:
        """One path to all the functions, types and imports that branches give a name."""
        if len(found) < 2:
            return None
        declared = tuple(b.declaration for b in found if b.declaration)
        if len(declared) < len(found) or any(d.role == "value" for d in declared):
            return None
        if declared not in self._alternatives:
            holder = self.declare("", "module", declared[0].node, parent=self.file)
            holder.placement = "none"
            for declaration in declared:
                alias = self.declare(found[0].name, "alias", declaration.node, parent=holder)
                alias.target = self.path_to(declaration)
            self._alternatives[declared] = self.path_to(holder, [found[0].name])
        return self._alternatives[declared]

    def force_path(self, path: LazyPath) -> int | None:
        return path() if callable(path) else path

    def type_of(self, node: LazyType) -> Type:
        if node is None:
            return ()
        if not isinstance(node, Node):
            return node()
        key, types = node.id, self._types
        if key not in types:
            types[key] = ()
            if (read := self._type_readers.get(node.kind_id)) is None:
                read = self._type_readers[node.kind_id] = self._type_reader(node.type)
            types[key] = read(node)
        return types[key]

    def _type_reader(self, node_type: str) -> TypeReader:
        return self.default_type

    def default_type(self, node: Node) -> Type:
        if node.type in self.identifiers:
            return self.named_type([self.text(node)], node)
        return self.type_of(self.inner(node)) if node.type in self.transparent else ()

    def named_type(self, names: Sequence[str], node: Node, arguments: Iterable[Type] = ()) -> Type:
        """The type that a dotted name at `node` means. The symbol around it USES that type."""
        self.ignored.add(node.id)
        found = self.find(names[0], node.start_byte, TYPE)
        slot = found[0].slot if isinstance(found, list) and len(names) == 1 else None
        path = self.path(names, node, TYPE)
        if path is None:
            return ()
        if arguments := list(arguments):
            path = self.build.extend(path, (), TYPE, len(arguments))
        if not slot:
            name = self.written(names[-1])
            self.mention(self.build.step("name", None, name, path), name, node)
        return generic((("", path, slot),), arguments)

    def written(self, name: str) -> str:
        """Hook: a type's name as the source spells it, given the one that it is looked up by."""
        return name

    def enclosing_type(self, node: Node) -> Declaration | None:
        """The type or block whose member holds `node`."""
        owner: Declaration | None = self.scope_at(node.start_byte).owner
        while owner and owner.role not in ("type", "block"):
            owner = owner.parent
        return owner

    def exact_type(self, declaration: Declaration | None) -> Type:
        return (("", self.path_to(declaration), None),) if declaration else ()

    def instance_of(self, type_: LazyType) -> Value:
        return self.build.typed(self.type_of(type_))

    def self_type(self, declaration: Declaration | None) -> Type:
        """The type of `self` in a type or an attached block, which a subtype's caller refines."""
        if declaration is None:
            return ()
        attached = self.force_path(declaration.attached_to)
        return (("", self.path_to(declaration) if attached is None else attached, SELF),)

    def self_value(self, declaration: Declaration | None, step: str = "self") -> Value:
        """`self`, or with the step `super`, the same as its bases see it."""
        number = self.build.type_number(self.self_type(declaration))
        return None if number is None else self.build.step(step, None, None, number)

    def value_of(self, node: LazyValue, spaces: int = READ) -> Value:
        if not isinstance(node, Node):
            return None if node is None else node()
        key, values = node.id, self._values
        if key in values:
            return values[key]
        values[key] = None  # Whatever depends on itself is unknown.
        if (evaluate := self._evaluators.get(node.kind_id)) is None:
            evaluate = self._evaluators[node.kind_id] = self._evaluator(node.type)
        value = values[key] = evaluate(node, spaces)
        return value

    def set_value(self, node: Node, value: Value) -> None:
        self._values[node.id] = value

    def _evaluator(self, node_type: str) -> Evaluator:
        if node_type in self.identifiers:
            return self._name_value
        return self._literal_value if node_type in self.literals else self.default_value

    def _name_value(self, node: Node, spaces: int) -> Value:
        return self.named_value(self.text(node), node, spaces)

    def _literal_value(self, node: Node, spaces: int) -> Value:
        return self.build.literal(self.literals[node.type])

    def any_of(self, nodes: Sequence[LazyValue]) -> Value:
        if len(nodes) < 2:
            return self.value_of(nodes[0]) if nodes else None
        return self.build.union([self.value_of(node) for node in nodes])

    def default_value(self, node: Node, spaces: int) -> Value:
        """What a node stands for where the language has no hook for it."""
        if parts := self.members.get(node.id):
            receiver = self.receiver_value(parts["receiver"][0])
            return self.build.member(receiver, self.text(parts["name"][0]), spaces)
        kind = node.type
        if kind in self.identifiers:
            return self.named_value(self.text(node), node, spaces)
        if kind in self.literals:
            return self.build.literal(self.literals[kind])
        return self.value_of(self.inner(node), spaces) if kind in self.transparent else None

    def receiver_value(self, node: Node) -> Value:
        """What a node stands for where a member is taken from it."""
        return self.value_of(node)

    def named_value(self, name: str, node: Node, spaces: int = READ) -> Value:
        """What a bare name at `node` stands for."""
        found = self.find(name, node.start_byte, spaces)
        if isinstance(found, list):
            return self.bound_value(found[0]) if len(found) == 1 else self._merged_value(found)
        return self.build.sought(name, found.number, spaces)

    def _merged_value(self, found: list[Binding]) -> Value:
        if (path := self._path_to_alternatives(found)) is not None:
            return self.build.step("name", None, found[0].name, path)
        return self.build.union([self.bound_value(binding) for binding in found])

    def bound_value(self, binding: Binding) -> Value:
        if not binding.is_evaluated:
            binding.is_evaluated = True
            if binding.declaration:
                path = self.path_to(binding.declaration)
                binding.result = self.build.step("name", None, binding.name, path)
            elif binding.type is not None and (type_ := self.type_of(binding.type)):
                if binding.is_variadic:
                    type_ = self.build.library_type(self.variadic_type, type_)
                binding.result = self.build.typed(type_)
            else:
                binding.result = self.value_of(binding.value)
        return binding.result

    def mention(self, value: Value, name: str, node: Node, expected: Value = None) -> None:
        """Note that the symbol around `node` names something without calling it."""
        position = node.start_byte
        symbol = self.symbol_ranges.at(position)
        key = value, symbol, name, expected
        if position < self.mentions.get(key, position + 1):
            self.mentions[key] = position

    def inner(self, node: Node) -> Node | None:
        """The first named child that is no comment."""
        child = node.named_child(0) if node.named_child_count else None
        if child is None or not child.is_extra:
            return child
        return next(filterfalse(IS_EXTRA, node.named_children), None)

    def children(self, node: Node | None) -> list[Node]:
        """The named children that are no comments."""
        if node is None or not (count := node.named_child_count):
            return []
        # A node's list of children holds each bracket and comma too, and takes long to make.
        if count == 1:
            child = node.named_child(0)
            return [] if child is None or child.is_extra else [child]
        return [*filterfalse(IS_EXTRA, node.named_children)]
