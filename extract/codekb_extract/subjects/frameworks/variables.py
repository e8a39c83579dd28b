"""What a name stands for as a term: a local variable, a parameter, a declaration or a type."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Binding, Declaration, Scope
from codekb_extract.subjects.code.tables import CALL, VALUE
from codekb_extract.subjects.frameworks.names import Names
from codekb_extract.subjects.frameworks.syntax import Syntax
from codekb_extract.subjects.frameworks.terms import (
    UNKNOWN,
    Term,
    derived,
    either,
    gathered,
)

ASSIGNED = re.compile(rb"\b(\w+) ?=(?![=>])")
ASSIGNMENTS = ("assignment_expression", "assignment_statement")
WORD = re.compile(r"[\w$]+")


class Variables(ABC):
    def __init__(self, reader: Language, syntax: Syntax, names: Names) -> None:
        self._reader, self._syntax, self._names = reader, syntax, names
        self._bound: dict[Binding, Term] = {}

    @abstractmethod
    def of(self, node: Node | None) -> Term:
        """The term of any node, such as the value that a variable is given."""

    def child(self, node: Node, which: str | int) -> Node | None:
        if isinstance(which, str):
            return node.child_by_field_name(which)
        children = self._reader.children(node)
        return children[which] if -len(children) <= which < len(children) else None

    def _named(self, node: Node) -> Term:
        reader = self._reader
        text = reader.text(node)
        found = reader.find(text, node.start_byte, VALUE | CALL)
        expression = reader.value_of(node)
        step, operand = reader.build.step_of(expression)
        if step in ("self", "super") and (owner := reader.enclosing_type(node)):
            term = derived("instance", self.declared(owner), "()")
            term.expression = expression
            return term
        if isinstance(found, list) and not all(binding.declaration for binding in found):
            return either([self.bound(binding) for binding in found])
        path = operand if step == "name" else reader.path([text], node)
        if path is None:
            return Term(UNKNOWN)
        return self._required(path, text) if step == "part" else self._names.term(path, text)

    def _required(self, module: int, text: str) -> Term:
        """What `require` gives: the module, or the one thing that it exports."""
        exported = self._reader.build.extend(module, ["default"])
        return either([self._names.term(path, text) for path in (module, exported)])

    def dotted(self, node: Node, spaces: int, suffix: str = "") -> Term:
        """A qualified name, less any type arguments."""
        reader = self._reader
        names = WORD.findall(re.sub(r"<.*>", "", reader.text(node), flags=re.DOTALL)) or [""]
        names[-1] = names[-1].removesuffix(suffix) + suffix
        path = reader.path(names, node, spaces)
        if path is None:
            return Term(UNKNOWN)
        term = self._names.term(path, names[-1])
        if node.id in reader.members:
            term.expression = reader.value_of(node)
        return term

    def declared(self, declaration: Declaration) -> Term:
        return self._names.term(self._reader.path_to(declaration), declaration.name)

    def types(self, type_: Type, place: str = "") -> list[Term]:
        """The names at one place of a type."""
        paths = self._reader.build.paths
        return [
            self._names.term(path, "".join(paths[path].names[-1:]).partition("`")[0])
            for at, path, _ in type_
            if at == place
        ]

    def instances(self, type_: Type) -> list[Term]:
        terms = [derived("instance", name, "()") for name in self.types(type_)]
        for term in terms:
            term.expression = self._reader.build.typed(type_)
        return terms

    def bound(self, binding: Binding) -> Term:
        if binding.declaration:
            return self.declared(binding.declaration)
        if binding not in self._bound:
            self._bound[binding] = Term(UNKNOWN)
            self._bound[binding] = self._variable(binding)
        return self._bound[binding]

    def _variable(self, binding: Binding) -> Term:
        reader = self._reader
        typed = self.instances(reader.type_of(binding.type))
        scope: Scope | None = reader.scope_at(binding.start)
        while scope and binding not in scope.parameters:
            scope = scope.outer
        if scope:
            term = gathered("parameter", typed, binding.name)
            term.is_open = term.is_open or not typed
            term.position = scope.parameters.index(binding)
            term.definition = scope.owner.number if scope.owner.scope is scope else None
            term.expression = reader.bound_value(binding) if typed else None
            if not typed and scope.owner.name.startswith("test"):
                term.imported = term.libraries = self._names.fixture(binding.name)
            if scope.owner.is_extension and term.definition is not None:
                term.keys = (scope.owner.name,)
            return term
        value = binding.value if isinstance(binding.value, Node) else None
        if value is None and binding.start:
            last = reader.file.node.descendant_for_byte_range(binding.start - 1, binding.start)
            value = self.initializer(binding.name, self._around(last, binding.start))
        if value is None and (later := self.assigned(binding.name, binding.start, binding.end)):
            return self._with_type(either([*map(self.of, later)]), typed)
        if value is None and not typed:
            return Term(UNKNOWN, expression=reader.bound_value(binding))
        term = self.of(value)
        return either(typed) if typed and term.kind == UNKNOWN else self._with_type(term, typed)

    @staticmethod
    def _with_type(term: Term, typed: list[Term]) -> Term:
        """A value is of its declared type too, where that says more."""
        is_telling = any(instance.libraries for instance in typed) and not term.libraries
        return either([term, *typed]) if is_telling else term

    @staticmethod
    def _around(node: Node | None, end: int) -> Iterator[Node]:
        """The nodes around one that end with it, or just after, as a statement does."""
        while node and node.end_byte <= end + 1:
            yield node
            node = node.parent

    def initializer(self, name: str, nodes: Iterator[Node] | Sequence[Node]) -> Node | None:
        """The value that the first declarator of `name` among `nodes` gives it."""
        for node in nodes:
            if fields := self._syntax.declarators.get(node.type):
                target, value = (self.child(node, which) for which in fields)
                written = self._reader.text(target).removeprefix("mut ") if target else ""
                if written.partition(",")[0].strip("\"'") == name and value != target:
                    return value
        return None

    def assigned(self, name: str, start: int, end: int) -> list[Node]:
        """What a variable or a field with no first value is set to between two offsets."""
        root, found = self._reader.file.node, []
        for first, last in self._assignments.get(name.encode(), ()):
            node = root.descendant_for_byte_range(first, last) if start <= first < end else None
            if node and node.type in ASSIGNMENTS and (value := node.child_by_field_name("right")):
                found.append(value)
        return found

    @cached_property
    def _assignments(self) -> dict[bytes, list[tuple[int, int]]]:
        spans = defaultdict(list)
        for match in () if self._reader.runs_in_order else ASSIGNED.finditer(self._reader.data):
            spans[match[1]].append(match.span())
        return spans

    def given(self, declaration: Declaration) -> list[Node]:
        """The nodes that a variable is set to, or that a function is known to return."""
        given = declaration.values + declaration.scope.returns if declaration.scope else None
        nodes = [value for value in given or declaration.values if isinstance(value, Node)]
        if nodes or declaration.role != "value":
            return nodes
        node = declaration.node
        value = self.initializer(declaration.name, (node, *node.named_children))
        return [value] if value else []

    @cached_property
    def variables(self) -> dict[str, Declaration]:
        return {d.name: d for d in self._reader.declarations if d.role == "value"}

    def local_value(self, term: Term) -> Term:
        """What a name is likely to hold, where this file has a variable or a field of that name."""
        is_named = term.kind in ("name", "member")
        declaration = self.variables.get(term.text or "") if is_named else None
        if declaration is None:
            return term
        typed = self.instances(self._reader.type_of(declaration.type))
        return either([*map(self.of, self.given(declaration)), *typed])
