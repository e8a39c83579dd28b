"""Java's settings, and the hooks by which it departs from the engine."""

from collections.abc import Iterable
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.java import calls, descriptions
from codekb_extract.subjects.code.languages.java.definitions import Definitions
from codekb_extract.subjects.code.languages.java.imports import Imports
from codekb_extract.subjects.code.languages.java.lambdas import Lambdas
from codekb_extract.subjects.code.languages.java.types import Types
from codekb_extract.subjects.code.languages.java.values import Values
from codekb_extract.subjects.code.languages.java.variables import Variables
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE


class Java(Language):
    family = "java"
    grammar = "tree_sitter_java:language"
    implicit_members = overloads = True
    spaces: ClassVar = {
        **dict.fromkeys(("type", "namespace"), TYPE),
        **dict.fromkeys(("function", "constructor"), CALL),
        **dict.fromkeys(("value", "local"), VALUE),
    }
    transparent = frozenset(
        {"parenthesized_expression", "update_expression", "expression_statement"}
    )
    literals: ClassVar = {
        "string_literal": "String",
        "character_literal": "$char",
        "null_literal": "null",
        "decimal_floating_point_literal": "$double",
        **{f"{base}_integer_literal": "$int" for base in ("decimal", "hex", "octal", "binary")},
        **dict.fromkeys(("true", "false", "instanceof_expression"), "$boolean"),
    }
    iteration: ClassVar = {"": ("iterator", "next")}

    def collaborators(self) -> Iterable[object]:
        imports, variables = Imports(self), Variables(self)
        self._definitions = Definitions(self, variables)
        self._lambdas = Lambdas(self, imports)
        values = Values(self, self._lambdas)
        return imports, variables, self._definitions, self._lambdas, values, Types(self)

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        descriptions.describe(self, declaration, parts)

    def finish(self) -> None:
        self._definitions.add_implicit_bases()
        self._definitions.add_generated_methods()

    def expected(self, node: Node) -> Value:
        return self._lambdas.expected(node)

    def callee_name(self, node: Node) -> Node | None:
        while node.type in ("generic_type", "scoped_type_identifier", "annotated_type"):
            node = node.named_children[0 if node.type == "generic_type" else -1]
        return node

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        return calls.site(self, node, parts, variant) or super().call_site(node, parts, variant)
