"""Rust's settings and collaborators, and the hooks by which it departs from the engine."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from tree_sitter import Node, Parser, Tree

from codekb_extract.api.source import Source
from codekb_extract.api.syntax import grammar
from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust import descriptions, expectations, namesakes
from codekb_extract.subjects.code.languages.rust.blocks import Blocks
from codekb_extract.subjects.code.languages.rust.calls import Calls
from codekb_extract.subjects.code.languages.rust.catalog import Catalog
from codekb_extract.subjects.code.languages.rust.fields import Fields
from codekb_extract.subjects.code.languages.rust.forms import Forms
from codekb_extract.subjects.code.languages.rust.generics import Generics
from codekb_extract.subjects.code.languages.rust.impls import Impls
from codekb_extract.subjects.code.languages.rust.imports import Imports
from codekb_extract.subjects.code.languages.rust.items import Items
from codekb_extract.subjects.code.languages.rust.macros import Macros
from codekb_extract.subjects.code.languages.rust.paths import Paths
from codekb_extract.subjects.code.languages.rust.patterns import Patterns
from codekb_extract.subjects.code.languages.rust.results import Results
from codekb_extract.subjects.code.languages.rust.strings import Strings
from codekb_extract.subjects.code.languages.rust.types import Types
from codekb_extract.subjects.code.languages.rust.unfolding import unfold
from codekb_extract.subjects.code.languages.rust.values import Values
from codekb_extract.subjects.code.languages.rust.variables import Variables
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts
from codekb_extract.subjects.code.tables import ANY, CALL, TYPE, VALUE


class Rust(Language):
    family = "rust"
    grammar = "tree_sitter_rust:language"
    overloads = True
    spaces: ClassVar = {
        "type": TYPE,
        "module": TYPE,
        "function": CALL,
        "value": VALUE,
        "local": VALUE | CALL,
    }
    literals: ClassVar = {
        "string_literal": "str",
        "raw_string_literal": "str",
        "char_literal": "char",
        "boolean_literal": "bool",
        "unit_expression": "unit",
    }
    transparent = frozenset({
        "parenthesized_expression", "unsafe_block", "const_block", "else_clause",
        "generic_function", "bracketed_type",
    })  # fmt: skip
    iteration: ClassVar = {"": ("into_iter", "next")}

    @classmethod
    def parse(cls, source: Source) -> Tree:
        return unfold(super().parse(source), source.data, Parser(grammar(cls.grammar)))

    def collaborators(self) -> Iterable[object]:
        catalog = self._catalog = Catalog(self)
        fields = self._fields = Fields(self)
        forms, generics = Forms(self), Generics(self, catalog)
        types, results = Types(self, catalog, generics), Results(self, catalog, fields, forms)
        self._paths = Paths(self)
        self._calls = Calls(self, catalog, forms)
        self._patterns = Patterns(self, catalog, fields)
        self._variables = Variables(self, self._patterns, results, forms)
        self._impls = Impls(self, catalog, generics, types)
        return (
            *(Imports(self, self._paths), Items(self, Macros(self, fields)), self._impls, generics),
            *(self._patterns, self._variables, Strings(self)),
            *(types, Values(self, catalog), Blocks(self), fields, self._calls, results),
        )

    def begin(self) -> None:
        self.file.doc = descriptions.doc_among(self, self.file.node.children, "inner")

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        descriptions.describe(self, self._catalog, declaration)

    def finish(self) -> None:
        self._impls.finish()
        namesakes.rank_methods(self, self._catalog)
        namesakes.label_namesakes(self)

    def bind_target(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        self._patterns.bind(target, value, start, end or self.scope.end)

    def assign_target(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        self._variables.fill(target, value, start)

    def element_of(self, items: LazyValue, variant: str = "") -> Value:
        return self._fields.get(super().element_of(items), "Some.0")

    def path(self, names: Sequence[str], node: Node, spaces: int = ANY) -> int | None:
        path = self._paths.outside_path(names, node, spaces)
        return super().path(names, node, spaces) if path is None else path

    def site(self, node: Node) -> Site | None:
        """None for what only looks like a call, such as a variant or a pattern in `matches!`."""
        if node.id not in self.sites:
            self.sites[node.id] = None
            self.sites[node.id] = self._calls.read_site(node)
        return self.sites[node.id]

    def expected(self, node: Node) -> Value:
        return expectations.expected(self, self._fields, node)
