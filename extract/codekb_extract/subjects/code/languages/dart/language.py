"""Dart's settings, its types and its imports."""

import itertools
from collections.abc import Iterable
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.dart.chains import Chains
from codekb_extract.subjects.code.languages.dart.definitions import Definitions, dotted, end_of
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts, Scope
from codekb_extract.subjects.code.tables import CALL, VALUE


class Dart(Language):
    family = "dart"
    grammar = "tree_sitter_dart:language"
    identifiers = frozenset({"identifier", "identifier_dollar_escaped", "type_identifier"})
    implicit_members = True
    spaces: ClassVar = dict.fromkeys(("function", "value", "local"), VALUE | CALL)

    def collaborators(self) -> Iterable[object]:
        self._definitions, self._chains = Definitions(self), Chains(self)
        return self._definitions, self._chains

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        self._definitions.describe(declaration, parts)

    def open_scope(
        self,
        node: Node,
        owner: Declaration | None = None,
        *,
        body: Node | None = None,
        is_function: bool = False,
        end: int | None = None,
    ) -> Scope:
        end = end_of(node) if is_function else end
        return super().open_scope(node, owner, body=body, is_function=is_function, end=end)

    def expected(self, node: Node) -> Value:
        return self._chains.expected(node)

    def element_of(self, items: LazyValue, variant: str = "") -> Value:
        return self.build.member(self.build.member(self.value_of(items), "iterator"), "current")

    def type_of_type_identifier(self, node: Node) -> Type:
        """A type's prefix, name and arguments are siblings, and the first stands for them all."""
        names = dotted(node)
        self.ignored.update(name.id for name in names)
        after = names[-1].next_sibling
        listed = after.children if after and after.type == "type_arguments" else []
        starts = [b for a, b in itertools.pairwise(listed) if a.type in ("<", ",")]
        return self.named_type([*map(self.text, names)], node, map(self.type_of, starts))

    def type_of_function_type(self, node: Node) -> Type:
        lists = [child for child in node.children if child.type == "parameter_type_list"]
        taken = [p for p in self.children(lists[-1] if lists else None) if p.named_child_count]
        types = [self.type_of(self._type_start(parameter)) for parameter in taken]
        return self.build.function_type(types, self.type_of(self.inner(node)))

    def _type_start(self, parameter: Node) -> Node | None:
        start = self.inner(parameter)
        return self.inner(start) if start and start.type == "typed_identifier" else start

    def read_type_name(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self.ignored:
            self.type_of(node)

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        """An import, an export, or the link between a library and one of its parts."""
        self.ignore_within(node)
        uri = next((c for c in node.children if c.type in ("uri", "configurable_uri")), None)
        if uri is None:
            return
        written = self.text(self.inner(uri) or uri).strip("\"'")
        module = self.build.module(written if ":" in written else f"./{written.removeprefix('./')}")
        self.add_import(module, node)
        # A library's parts see all that it imports.
        shared = node.type != "import_specification" or b"\npart " in self.data
        listed = {
            self.text(c.children[0]): [*map(self.text, self.children(c))]
            for c in node.children
            if c.type == "combinator"
        }
        if prefix := next((c for c in node.children if c.type == "identifier"), None):
            self.add_alias(self.text(prefix), module, node, shared=shared)
        elif "show" in listed:
            for name in listed["show"]:
                self.add_alias(name, self.build.extend(module, [name]), node, shared=shared)
        else:
            self.add_star_import(module, shared=shared)
            for name in listed.get("hide", ()) if node.type == "import_specification" else ():
                self._hide(name, node)

    def _hide(self, name: str, node: Node) -> None:
        """A hidden name comes from elsewhere. Unless this file declares it, that is not known."""
        alias = self.add_alias(name, self.build.path("library", None, name), node, shared=False)
        alias.preference = 1
