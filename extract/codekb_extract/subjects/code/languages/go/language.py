"""Go's settings, and the hooks by which it departs from the engine."""

from collections.abc import Iterable
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.go.calls import IndexedCalls
from codekb_extract.subjects.code.languages.go.definitions import Definitions
from codekb_extract.subjects.code.languages.go.packages import Packages
from codekb_extract.subjects.code.languages.go.signatures import Signatures
from codekb_extract.subjects.code.languages.go.types import Types
from codekb_extract.subjects.code.languages.go.variables import Variables
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts

CALLEE_WRAPPERS = {"qualified_type": "name", "generic_type": "type"}
"""The field that holds the name, in each node that is more than a callee's name."""


class Go(Language):
    family = "go"
    grammar = "tree_sitter_go:language"
    identifiers = frozenset({"identifier", "type_identifier", "package_identifier"})
    transparent = frozenset({
        "parenthesized_expression", "literal_element", "slice_expression", "variadic_argument",
        "parenthesized_type", "pointer_type", "type_elem", "type_constraint",
    })  # fmt: skip
    spreads = frozenset({"variadic_argument"})
    sequences = frozenset({"expression_list"})
    variadic_type = "Slice"
    literals: ClassVar = {"interpreted_string_literal": "string", "raw_string_literal": "string"}
    iteration: ClassVar = {"key": ("_key",), "": ("_value",)}

    def collaborators(self) -> Iterable[object]:
        packages = Packages(self)
        self._definitions = Definitions(self, packages, Signatures(self, packages.import_paths))
        self._indexed_calls = IndexedCalls(self)
        return packages, self._definitions, self._indexed_calls, Types(self), Variables(self)

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        self._definitions.describe(declaration)

    def bind_target(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        """`:=` declares only what this very scope does not have yet."""
        self.ignored.add(target.id)
        name = self.text(target)
        if name != "_" and name not in self.scope.bindings:
            self.bind(name, start, value)

    def item_at(self, sequence: LazyValue, position: int) -> Value:
        """One of a call's results, or the value in `value, ok := ...`."""
        if not isinstance(sequence, Node):
            return None
        values = self.children(sequence) if sequence.type in self.sequences else [sequence]
        if len(values) == 1 and values[0].type == "call_expression":
            return self.build.part(self.value_of(values[0]), place(position))
        return self.value_of(values[position]) if position < len(values) else None

    def element_of(self, items: LazyValue, variant: str = "") -> Value:
        held = super().element_of(items, variant)
        if not isinstance(items, Node) or items.type != "call_expression":
            return held
        # An iterator is a function, and yields what it passes to its own parameter.
        yield_function = self.build.parameter(self.value_of(items), 0)
        passed = self.build.parameter(yield_function, 0 if variant == "key" else 1)
        return self.build.union([held, passed])

    def callee_text(self, callee: Node) -> str | None:
        """`(*T)(value)` is a conversion."""
        text = super().callee_text(callee)
        return None if text and text.startswith(("*", "[", "map[", "chan ", "func(")) else text

    def callee_name(self, node: Node) -> Node | None:
        inner = node.child_by_field_name(CALLEE_WRAPPERS.get(node.type, "none"))
        return self.callee_name(inner) if inner else super().callee_name(node)

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        return self._indexed_calls.site(parts, variant) or super().call_site(node, parts, variant)
