"""Perl's packages: their bases, their imports and what they export."""

import re
from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.subjects.code.containers import EXPORTS, Containers
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.nodes import (
    child_of,
    children_of,
    field_of,
    within,
)
from codekb_extract.subjects.code.scopes import Declaration, Parts, Scope
from codekb_extract.subjects.code.tables import CALL

WORD = re.compile(r"[\w:&$@%]+")
LISTS = re.compile(r"(?:our\s+)?@(?:[\w:]+::)?(ISA|EXPORT)")


class Package(NamedTuple):
    symbol: Declaration
    imports: Declaration
    exports: Declaration


class Packages:
    def __init__(self, reader: Language, names: Containers) -> None:
        self._reader, self._names = reader, names
        self._main = Package(reader.file, reader.file, names.container(name=EXPORTS))
        self._packages: dict[Declaration, Package] = {}

    def around(self, node: Node) -> Package:
        scope: Scope | None = self._reader.scope_at(node.start_byte)
        while scope and scope.owner not in self._packages:
            scope = scope.outer
        return self._packages[scope.owner] if scope else self._main

    def declare_package(self, node: Node, parts: Parts, variant: str) -> None:
        reader, names = self._reader, self._names
        name, end = reader.text(parts["name"][0]), self._end(node)
        if name == "main":
            return
        symbol, imports = names.open_module(name, node, end)
        symbol.short_name = name.rpartition(":")[2]
        # Any file may open a package again. The one that starts with it stands for it.
        symbol.modifiers, symbol.namespace = ["partial"], name
        symbol.preference = min(len(self._packages), 1)
        names.share(name, symbol)
        self._packages[symbol] = Package(symbol, imports, names.container(symbol, EXPORTS))
        for attribute in children_of(field_of(node, "attributes"), "attribute"):
            if reader.text(attribute).startswith("isa") and (base := field_of(attribute, "value")):
                self._extend(node, [reader.text(base)])

    def _end(self, package: Node) -> int:
        """With no block, a package lasts up to the next one."""
        if child_of(package, "block"):
            return package.end_byte
        last = package
        while (after := last.next_named_sibling) and (
            after.type != package.type or child_of(after, "block")
        ):
            last = after
        return last.end_byte

    def _words(self, node: Node) -> list[str]:
        strings = within(node, ("string_content",))
        return [word for text in strings for word in WORD.findall(self._reader.text(text))]

    def _extend(self, node: Node, bases: list[str], relation: str = "extends") -> None:
        symbol = self.around(node).symbol
        for base in bases if symbol.kind else ():
            path = self._names.module(base)
            self._reader.add_base(symbol, partial(tuple, [("", path, None)]), relation, node)
            self._reader.add_import(path, node)

    def declare_use(self, node: Node, parts: Parts, variant: str) -> None:
        reader, names = self._reader, self._names
        module, words = reader.text(parts["module"][0]), self._words(node)
        imports = self.around(node).imports
        if module in ("parent", "base", "Mojo::Base"):
            self._extend(node, [word for word in words if word != "norequire"])
        elif module == "constant":
            self._declare_constants(node)
        elif not module.islower():  # The others are pragmas.
            reader.add_import(names.module(module), node)
            if node.named_child_count == 1:
                names.star(imports, names.module(module, EXPORTS))
            for name in filter(str.isidentifier, (word.lstrip("&") for word in words)):
                names.alias(imports, name, names.module(module, name), CALL)

    def _declare_constants(self, node: Node) -> None:
        table = child_of(node, "anonymous_hash_expression")
        keys = children_of(child_of(table or node, "list_expression"), "autoquoted_bareword")
        for key in keys if table else keys[:1]:
            constant = self._names.define(
                "constant", self._reader.text(key), key if table else node
            )
            constant.spaces = CALL
            self._names.bind(constant)

    def declare_require(self, node: Node, parts: Parts, variant: str) -> None:
        reader, written = self._reader, parts["module"][0]
        text = reader.text(written)
        if written.type == "bareword":
            reader.ignored.add(written.id)
            reader.add_import(self._names.module(text), node)
        elif file := re.fullmatch(r"""["'](?:\$[\w:]+/)?(?:\.\.?/)*([\w./-]+\.pl)["']""", text):
            self._names.include(reader.file, file[1], node)

    def declare_list(self, node: Node, parts: Parts, variant: str) -> None:
        found = LISTS.fullmatch(self._reader.text(parts["target"][0]))
        words = self._words(parts["value"][0]) if found else []
        if found and found[1] == "ISA":
            self._extend(node, words)
        else:
            package = self.around(node)
            for name in filter(str.isidentifier, (word.lstrip("&") for word in words)):
                target = partial(self._reader.path, [name], node, CALL)
                self._names.alias(package.exports, name, target, CALL)

    def declare_moose(self, node: Node, parts: Parts, variant: str) -> None:
        """`extends`, `with` and `has`, as Moose, Moo and Mojolicious have them."""
        reader, given = self._reader, field_of(node, "arguments")
        word = reader.text(parts["word"][0])
        if not given or reader.scope.function() or not self.around(node).symbol.kind:
            return
        if word in ("extends", "with"):
            self._extend(node, self._words(given), "extends" if word == "extends" else "implements")
        elif word == "has":
            name = reader.text(given.children[0] if given.type == "list_expression" else given)
            if (name := name.strip("\"'")).isidentifier():
                self._names.define("property", name, node).spaces = CALL
