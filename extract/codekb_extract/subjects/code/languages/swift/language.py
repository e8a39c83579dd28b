"""Swift's settings, and the hooks by which it departs from the engine."""

import re
from collections.abc import Iterable
from typing import ClassVar

from tree_sitter import Node, Tree

from codekb_extract.api.source import Source
from codekb_extract.api.syntax import Edit, edited_tree
from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.swift.definitions import Definitions
from codekb_extract.subjects.code.languages.swift.uses import Uses
from codekb_extract.subjects.code.modifiers import describe_head, marks_of
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, VALUE

EMPTY_TUPLE = re.compile(rb"(?:[(,:] ?|return )(\(\))(?=[,)]|\r?\n)")
"""The grammar rejects `()` as a value, so it is given a name in its place."""


class Swift(Language):
    family = "swift"
    grammar = "tree_sitter_swift:language"
    identifiers = frozenset({"simple_identifier", "type_identifier"})
    implicit_members = overloads = True
    spaces: ClassVar = {"function": CALL, "value": VALUE | CALL, "local": VALUE | CALL}
    iteration: ClassVar = {"": ("makeIterator", "next")}

    @classmethod
    def parse(cls, source: Source) -> Tree:
        edits = [Edit(*match.span(1), b"__") for match in EMPTY_TUPLE.finditer(source.data)]
        return edited_tree(source, cls.grammar, edits)

    def collaborators(self) -> Iterable[object]:
        self._definitions, self._uses = Definitions(self), Uses(self)
        return self._definitions, self._uses

    def text(self, node: Node) -> str:
        text = super().text(node)
        return text.strip("`") if node.type in self.identifiers else text

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        describe_head(self, declaration, marks_of(declaration.node), "internal")
        visibility = declaration.visibility
        if declaration.role == "block":  # Its name goes on meaning the type that it extends.
            declaration.doc = self.doc_comment(declaration.node)
        else:
            super().describe(
                declaration, parts | {"private": []} if visibility == "private" else parts
            )
        declaration.visibility = visibility
        self._definitions.describe(declaration, parts)

    def finish(self) -> None:
        self._definitions.share_nested_types()
        self._definitions.add_full_names()

    def named_value(self, name: str, node: Node, spaces: int = READ) -> Value:
        return self._uses.named_value(name, node, spaces)

    def receiver_value(self, node: Node) -> Value:
        return self._uses.receiver_value(node)

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        return self._uses.site(node, parts)

    def expected(self, node: Node) -> Value:
        holder = node.parent
        return self.expected_argument(
            holder if holder and holder.type == "value_argument" else node
        )

    def type_of_user_type(self, node: Node) -> Type:
        parts = self.children(node)
        names = [self.text(part) for part in parts if part.type == "type_identifier"]
        if len(names) > 1 and names[-1] == "Type":
            names.pop()
        if names == ["Self"]:
            return self.self_type(self.enclosing_type(node))
        listed = self.children(parts[-1]) if parts[-1].type == "type_arguments" else []
        return self.named_type(names, node, map(self.type_of, listed)) if names else ()

    def type_of_function_type(self, node: Node) -> Type:
        taken, *_, result = self.children(node)
        items = self.children(taken) if taken.type == "tuple_type" else []
        types = [self.type_of(self.children(item)[-1]) for item in items if item.named_child_count]
        return self.build.function_type(types, self.type_of(result))
