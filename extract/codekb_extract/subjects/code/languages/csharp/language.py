"""C#'s settings and collaborators, and the hooks by which it departs from the engine."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from tree_sitter import Node, Tree

from codekb_extract.api.source import Source
from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp import calls, descriptions, variables
from codekb_extract.subjects.code.languages.csharp.branches import Branches
from codekb_extract.subjects.code.languages.csharp.closures import Closures
from codekb_extract.subjects.code.languages.csharp.definitions import Definitions
from codekb_extract.subjects.code.languages.csharp.expectations import Expectations
from codekb_extract.subjects.code.languages.csharp.library import ARRAY, item_name
from codekb_extract.subjects.code.languages.csharp.linq import Linq
from codekb_extract.subjects.code.languages.csharp.members import Members
from codekb_extract.subjects.code.languages.csharp.namespaces import Namespaces
from codekb_extract.subjects.code.languages.csharp.patterns import Patterns
from codekb_extract.subjects.code.languages.csharp.preprocessor import GRAMMAR, preprocess
from codekb_extract.subjects.code.languages.csharp.tuples import Tuples
from codekb_extract.subjects.code.languages.csharp.types import Types
from codekb_extract.subjects.code.languages.csharp.values import Values
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts, Scope
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE


class CSharp(Language):
    family = "csharp"
    grammar = GRAMMAR
    implicit_members = True
    overloads = True
    spaces: ClassVar = {
        **dict.fromkeys(("type", "type_parameter", "namespace", "alias"), TYPE),
        **dict.fromkeys(("function", "local"), VALUE | CALL),
        "value": VALUE | CALL | descriptions.IMPLEMENTED,
        "constructor": CALL,
    }
    literals: ClassVar = {
        **dict.fromkeys(("boolean_literal", "is_expression", "is_pattern_expression"), "Boolean"),
        "character_literal": "Char",
        "interpolated_string_expression": "String",
        "null_literal": "null",
        "range_expression": "Range",
        "sizeof_expression": "Int32",
        "typeof_expression": "Type",
    }
    transparent = frozenset({
        "arrow_expression_clause", "assignment_expression", "checked_expression",
        "collection_element", "expression_element", "parenthesized_expression",
        "postfix_unary_expression", "ref_expression", "return_statement", "with_expression",
    })  # fmt: skip
    variadic_type = ARRAY
    iteration: ClassVar = {"": ("GetEnumerator",), "async": ("GetAsyncEnumerator",)}

    @classmethod
    def parse(cls, source: Source) -> Tree:
        return source.shared(preprocess).tree

    def collaborators(self) -> Iterable[object]:
        parsed = self.source.shared(preprocess)
        self.data = parsed.data
        self._branches = Branches(self, parsed)
        self._namespaces = Namespaces(self, self._branches)
        self._definitions = Definitions(self)
        self._closures = Closures(self)
        self._expectations = Expectations(self)
        aliases = self._namespaces.spelled_aliases
        return (
            *(self._namespaces, self._definitions, self._closures, Tuples(self)),
            *(variables.Variables(self), Patterns(self), Linq(self)),
            *(Types(self, aliases), Values(self, aliases), Members(self)),
            *(calls.Calls(self), self._expectations),
        )

    def begin(self) -> None:
        self._branches.report()

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        descriptions.describe(self, declaration, self._branches.is_optional(declaration.node))

    def finish(self) -> None:
        self._definitions.bind_backing_fields()
        self._branches.mark_twins()

    def children(self, node: Node | None) -> list[Node]:
        """The grammar gives `this` no name."""
        every = node.children if node else []
        return [c for c in every if (c.is_named and not c.is_extra) or c.type == "this"]

    def inner(self, node: Node) -> Node | None:
        return next(iter(self.children(node)), None)

    def certain_until(self, node: Node) -> int:
        return self._branches.certain_until(node)

    def bind_target(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        if target.type == "identifier":
            variables.bind_local(self, target, value, type_, start)
        else:
            variables.bind_target(self, target, value, start)

    def element_of(self, items: LazyValue, variant: str = "") -> Value:
        return self.build.member(super().element_of(items, variant), "Current", VALUE)

    def item_at(self, sequence: LazyValue, position: int) -> Value:
        return self.build.member(self.value_of(sequence), item_name(position), VALUE)

    def written(self, name: str) -> str:
        """A generic type is looked up with its arity, as ``List`1``."""
        return name.partition("`")[0]

    def path(self, names: Sequence[str], node: Node, spaces: int = TYPE) -> int | None:
        """An empty first name stands for `global::`."""
        if names[0]:
            return super().path(names, node, spaces)
        return self.path_to(self._namespaces.root, names[1:], spaces)

    def argument(self, node: Node) -> tuple[str | None, LazyValue]:
        return calls.argument(self, node)

    def callee_name(self, node: Node) -> Node | None:
        if node.type in ("qualified_name", "alias_qualified_name"):
            node = node.children[-1]
        return node.children[0] if node.type == "generic_name" else super().callee_name(node)

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        if variant == "new":
            return super().call_site(node, parts, variant)
        callee = parts["callee"][0]
        return self.written_call(callee, parts["arguments"][0], calls.type_arguments(callee))

    def expected(self, node: Node) -> Value:
        return self._expectations.expected(node)

    def infer_parameters(self, closure: Scope) -> None:
        super().infer_parameters(closure)
        self._closures.infer_from_delegate(closure)
