"""Kotlin's settings, and the hooks by which it departs from the engine."""

from collections.abc import Iterable
from typing import ClassVar

from tree_sitter import Node, Tree

from codekb_extract.api.source import Source
from codekb_extract.api.syntax import edited_tree
from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.kotlin import descriptions
from codekb_extract.subjects.code.languages.kotlin.calls import Calls
from codekb_extract.subjects.code.languages.kotlin.classes import Classes
from codekb_extract.subjects.code.languages.kotlin.imports import Imports
from codekb_extract.subjects.code.languages.kotlin.lambdas import Lambdas
from codekb_extract.subjects.code.languages.kotlin.members import Members
from codekb_extract.subjects.code.languages.kotlin.names import Names
from codekb_extract.subjects.code.languages.kotlin.parsing import respellings
from codekb_extract.subjects.code.languages.kotlin.receivers import Receivers
from codekb_extract.subjects.code.languages.kotlin.syntax import TYPES, child, child_among
from codekb_extract.subjects.code.languages.kotlin.types import Types
from codekb_extract.subjects.code.languages.kotlin.values import Values
from codekb_extract.subjects.code.languages.kotlin.variables import SmartCasts, Variables
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE


class Kotlin(Language):
    family, syntax = "java", "kotlin"
    grammar = "tree_sitter_kotlin:language"
    queries = ("kotlin.scm",)
    implicit_members = overloads = True
    spaces: ClassVar = {
        **dict.fromkeys(("type", "namespace"), TYPE),
        **dict.fromkeys(("function", "constructor"), CALL),
        **dict.fromkeys(("value", "local"), VALUE),
    }
    transparent = frozenset({"parenthesized_expression", "spread_expression", "unary_expression"})
    sequences = frozenset({"multi_variable_declaration"})
    literals: ClassVar = {
        **dict.fromkeys(("string_literal", "multiline_string_literal"), "String"),
        **dict.fromkeys(("is_expression", "in_expression"), "$boolean"),
        "character_literal": "$char",
    }
    iteration: ClassVar = {"": ("iterator", "next")}
    exits = frozenset({"return_expression", "throw_expression"})
    test_words = ("is ",)
    is_script: ClassVar = False

    @classmethod
    def parse(cls, source: Source) -> Tree:
        return edited_tree(source, cls.grammar, respellings(source.data))

    def collaborators(self) -> Iterable[object]:
        self.guards = SmartCasts(self, self._rules(), self.test_words, self.exits)
        imports, types, receivers = Imports(self), Types(self), Receivers(self)
        names, members = Names(self, imports, receivers), Members(self, types, receivers)
        self.written_calls = Calls(self, imports, names)
        self._lambdas = Lambdas(self, self.written_calls, names, receivers)
        return (
            *(self.guards, imports, types, receivers, names, members, self.written_calls),
            *(
                self._lambdas,
                Classes(self, types, members, receivers),
                Values(self, names),
                Variables(self),
            ),
        )

    def begin(self) -> None:
        self.written_calls.find_shapes()

    def text(self, node: Node) -> str:
        text = super().text(node)
        return text[1:-1] if text[:1] == "`" and node.type == "identifier" else text

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        descriptions.describe(self, declaration, self.is_script)

    def bind_target(
        self, target: Node, value: LazyValue, start: int, end: int | None, type_: Node | None
    ) -> None:
        name = self.text(child(target, "identifier") or target)
        self.bind(name, start, value, type_ or child_among(target, TYPES), end=end)

    def item_at(self, sequence: LazyValue, position: int) -> Value:
        return self.build.invoke(self.value_of(sequence), f"component{position + 1}")

    def expected(self, node: Node) -> Value:
        return self._lambdas.expected(node)

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        return self.written_calls.site(node, parts, variant)

    def read_call(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id in self.calls:
            self.site(node)


class KotlinScript(Kotlin):
    """What a script declares, no other file sees."""

    is_script = True
