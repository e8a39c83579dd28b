"""The base class of every language: runs its query over a file and writes the facts."""

import inspect
import sys
from collections.abc import Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import ClassVar

from tree_sitter import Node, Tree

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.syntax import grammar, syntax_tree
from codekb_extract.engine import registry
from codekb_extract.subjects.code import limits, rows, tables
from codekb_extract.subjects.code.calls import CallPass
from codekb_extract.subjects.code.captures import Captures
from codekb_extract.subjects.code.declarations import DeclarationPass
from codekb_extract.subjects.code.descriptions import Symbols, doc_comment
from codekb_extract.subjects.code.evaluation import EvaluationPass, Evaluator, TypeReader
from codekb_extract.subjects.code.expressions import Value, place
from codekb_extract.subjects.code.guards import TESTS, Guards
from codekb_extract.subjects.code.matches import Hooks, checked_query, find_matches
from codekb_extract.subjects.code.members import Members
from codekb_extract.subjects.code.modules import Modules
from codekb_extract.subjects.code.passing import Passing
from codekb_extract.subjects.code.queries import Rules
from codekb_extract.subjects.code.rules import TypeRules, ValueRules, names_of
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts, Scope
from codekb_extract.subjects.code.targets import Targets

FRAMES_PER_LEVEL = 12
"""Python frames that evaluating one level of the syntax tree may take."""
RULES = {"value": names_of(ValueRules), "type": names_of(TypeRules), "test": TESTS}


class Language(CallPass):
    """Reads one file. docs/language-reference.md lists the captures and the hooks."""

    family: ClassVar[str]
    syntax: ClassVar[str | None] = None
    """The name under which frameworks know its syntax, if that is not `family`."""
    grammar: ClassVar[str]
    """`package:function`."""
    queries: ClassVar[tuple[str, ...]] = ()
    """The query's files in the language's folder, where they are more than `FAMILY.scm`."""
    sequences: ClassVar[frozenset[str]] = frozenset()
    """The node types of a list of targets or of values, as on both sides of `a, b = b, a`."""
    iteration: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For each variant of `@loop`, the methods that lead from a collection to an element."""
    exits: ClassVar[frozenset[str]] = frozenset()
    """The node types, or the first words, of the statements that leave a block."""
    test_words: ClassVar[tuple[str, ...]] = ()
    """Every type test has one of these in its text, so other conditions are passed over."""
    passed_values: ClassVar[frozenset[str]] = frozenset()
    """The node types of an argument whose type goes to a parameter that declares none."""
    nulls: ClassVar[frozenset[str]] = frozenset()
    """The node types of an argument that says nothing of such a parameter's type."""

    __slots__ = ("_hooks", "_members", "guards", "targets")

    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.guards = Guards(self, self._rules(), self.test_words, self.exits)
        self.targets = Targets(self)
        self._members = Members(self)

    @classmethod
    @cache
    def _query_files(cls) -> tuple[Path, ...]:
        folder = Path(inspect.getfile(cls)).parent
        return tuple(folder / name for name in cls.queries or [f"{cls.family}.scm"])

    @classmethod
    @cache
    def _rules(cls) -> Rules:
        return Rules(cls.grammar, cls._query_files()[0].with_name("rules.scm"), RULES)

    @classmethod
    @cache
    def _check_identifiers(cls) -> None:
        """A language with no node type for names would lose all its calls in silence."""
        if not any(grammar(cls.grammar).id_for_node_kind(kind, True) for kind in cls.identifiers):
            kinds = " or ".join(sorted(cls.identifiers))
            raise ValueError(
                f"{cls.grammar} has no node type {kinds}; "
                f"set {cls.__name__}.identifiers to the node types of a bare name"
            )

    @classmethod
    def read(cls, source: Source, facts: Facts) -> None:
        cls._check_identifiers()
        if limits.is_minified(source):
            facts.problem("minified code, with most of it in very long lines; no symbols were read")
            return
        root = cls.parse(source).root_node
        if root.has_error:
            line = source.line_of(limits.first_error(root).start_byte)
            facts.problem("syntax error; the symbols that could be read were kept", line)
        if node := limits.too_deep(root):
            reason = f"nested more than {limits.MAX_DEPTH} levels deep; deeper code was not read"
            facts.problem(reason, source.line_of(node.start_byte))
        sys.setrecursionlimit(max(sys.getrecursionlimit(), limits.MAX_DEPTH * FRAMES_PER_LEVEL))
        reader = cls(source, facts, root)
        reader.run()
        reader.release()

    @classmethod
    def parse(cls, source: Source) -> Tree:
        """Hook: the syntax tree, whose offsets must be those of `source.data`."""
        return syntax_tree(source, cls.grammar)

    def collaborators(self) -> Iterable[object]:
        """Hook: objects whose `declare_`, `read_`, `value_of_` and `type_of_` methods are hooks."""
        return ()

    def begin(self) -> None:
        """Hook: runs before the first pass."""

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        self._members.describe(declaration, parts)

    def finish(self) -> None:
        """Hook: runs between the passes, when all is declared and no symbol is written yet."""

    def bind_target(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        """Hook: declare one piece of the target of a `@local` or a `@loop`."""
        is_name = target.type in self.identifiers or not target.named_child_count
        if is_name and target.id not in self.declared:
            self.ignored.add(target.id)
            self.bind(self.text(target), start, value, type_, end=end)

    def assign_target(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        """Hook: assign to one piece of the target of an `@assignment`."""
        if target.type not in self.identifiers or target.id in self.declared:
            return
        name = self.text(target)
        scope: Scope | None = self.scope
        while scope and name not in scope.bindings:
            scope = scope.outer
        if scope is None and self.runs_in_order:
            scope = self.scope.function() or self.scope
        if scope:
            self.ignored.add(target.id)
            declared = scope.bindings[name][0].type if name in scope.bindings else None
            self.bind(name, start, value, type_ or declared, end=end, scope=scope)

    def element_of(self, items: LazyValue, variant: str = "") -> Value:
        """Hook: what a loop over `items` gives its variable."""
        methods = self.iteration.get(variant)
        return self.build.invoke(self.value_of(items), *methods) if methods else None

    def item_at(self, sequence: LazyValue, position: int) -> Value:
        """Hook: what unpacking a value gives the target at `position`."""
        return self.build.part(self.value_of(sequence), place(position))

    def takes_receiver(self, function: Declaration) -> bool:
        """Hook: whether a call through its class passes it an instance before its parameters."""
        return False

    def is_on_class(self, callee: int) -> bool:
        """Hook: whether a callee is reached through a class, where that can shift the arguments."""
        return False

    def receiver_value(self, node: Node) -> Value:
        # A tested member keeps its own value, so that it is still a mention of its field.
        narrowed = self.guards.narrowed(node) if self.guards.members else None
        return self.value_of(node) if narrowed is None else narrowed

    def doc_comment(self, node: Node, marks: tuple[str, ...] = ("",)) -> str | None:
        """The comments right above `node` that start with one of `marks`."""
        return doc_comment(self, node, marks)

    def run(self) -> None:
        engine = Captures(self), Modules(self), self._members, self.targets, self.guards
        self._hooks = Hooks((*engine, self, *self.collaborators()))
        query = checked_query(self.grammar, self._query_files(), self._hooks.verbs)
        declarations, readings = find_matches(self, query, self._hooks)
        self.begin()
        for start, _, _, _, declare, node, parts, variant in declarations:
            self.scope = self.scopes[self.scope_ranges.advance(start)]
            declare(node, parts, variant)
        self.scope_ranges.advance(len(self.data))
        self.finish()
        if self.passed_values:
            passing = Passing(self)
            passing.open_parameters()
            self.deferred.append(passing.write_arguments)
        for declare_code in registry.hooks("declare_code"):
            declare_code(self)
        for function in self.functions.values():
            if function.owner.scope is not function:
                self.infer_parameters(function)
        Symbols(self).write(self.comments)
        rows.read_declared_types(self)
        for read, node, parts, variant in readings:
            read(node, parts, variant)
        for read_code in registry.hooks("read_code"):
            read_code(self)
        rows.write_links(self)
        # Each of the two can give the other more to do.
        for count, declaration in enumerate(self.declarations, 1):
            rows.write_definition(self, declaration)
            while self.deferred and count == len(self.declarations):
                self.deferred.pop()()
        rows.write_mentions(self)
        self.facts.add(tables.Unit(self.family, self.file.doc))

    def _evaluator(self, node_type: str) -> Evaluator:
        """A node is tried on the patterns of `rules.scm`, then on its hook, then on the default."""
        hook: Evaluator = self._hooks.get(f"value_of_{node_type}") or super()._evaluator(node_type)
        if node_type in self._rules().node_types["value"]:
            return partial(ValueRules(self, self._rules(), self.element_of).apply, hook)
        return hook

    def _type_reader(self, node_type: str) -> TypeReader:
        hook: TypeReader = self._hooks.get(f"type_of_{node_type}") or self.default_type
        if node_type in self._rules().node_types["type"]:
            return partial(TypeRules(self, self._rules()).apply, hook)
        return hook

    def release(self) -> None:
        """Break the cycles, so that the next file reuses this memory with no collection."""
        for scope in self.scopes:
            for bindings in scope.bindings.values():
                for binding in bindings:
                    binding.type = binding.value = None
            scope.returns.clear()
        for declaration in self.declarations:
            declaration.scope = declaration.type = declaration.target = None
            declaration.values.clear()
        for holder in self._hooks.holders:
            vars(holder).clear()
        for name in (*DeclarationPass.__slots__, *EvaluationPass.__slots__, *Language.__slots__):
            delattr(self, name)

    def read_comment(self, node: Node, parts: Parts, variant: str) -> None:
        """Comments are read with the symbols, since TODO and FIXME notes are among them."""
