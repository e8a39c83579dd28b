"""`use`, `extern crate` and `mod`."""

from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust import attributes
from codekb_extract.subjects.code.languages.rust.descriptions import doc_among
from codekb_extract.subjects.code.languages.rust.paths import Paths, crate_path
from codekb_extract.subjects.code.languages.rust.syntax import (
    CRATES,
    field,
    name_of,
    owners,
    segments,
)
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import ANY, TYPE


class Imports:
    def __init__(self, reader: Language, paths: Paths) -> None:
        self._reader, self._paths = reader, paths

    def declare_use(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        marks = attributes.written(attributes.preamble(node), reader.data)
        is_private = node.children[0].type != "visibility_modifier"
        # An import may bind its name in another space than an item's, so it yields to one.
        preference = 2 + is_private + attributes.preference(marks)
        for prefix, leaf in self._leaves(parts["value"][0], []):
            if leaf.type == "use_wildcard":
                self._use_all(prefix + segments(reader, reader.inner(leaf)), leaf)
            elif leaf.type == "use_as_clause":
                names = prefix + segments(reader, leaf.children[0])
                self._use_one(names, name_of(reader, leaf.children[-1]), leaf, preference)
            else:
                self._use_one(prefix + segments(reader, leaf), None, leaf, preference)

    def _leaves(self, node: Node, prefix: list[str]) -> Iterator[tuple[list[str], Node]]:
        """Each item of a tree such as `a::{b, c::{d, e}}`, after the names that lead to it."""
        if node.type == "use_list":
            for child in self._reader.children(node):
                yield from self._leaves(child, prefix)
        elif node.type == "scoped_use_list":
            names = segments(self._reader, field(node, "path"))
            yield from self._leaves(node.children[-1], prefix + names or [CRATES])
        else:
            yield prefix, node

    def _use_all(self, names: list[str], node: Node) -> None:
        if names:
            self._paths.note_glob()
            target = partial(self._reader.path, names, node, TYPE)
            self._reader.add_star_import(target, shared=True)
            self._reader.add_import(target, node)

    def _use_one(self, names: list[str], alias: str | None, node: Node, preference: int) -> None:
        is_module = len(names) > 1 and names[-1] == "self"
        names = names[:-1] if is_module else names
        if not names:
            return
        name = alias or names[-1]
        target = partial(self._imported, names, name, node, TYPE if is_module else ANY)
        self._reader.add_import(target, node)
        if name != "_":
            self._reader.ignored.add(node.id)
            self._reader.add_alias(name, target, node, shared=True).preference = preference

    def _imported(self, names: list[str], alias: str, node: Node, spaces: int) -> int | None:
        """An import cannot start at itself, as `use anyhow::anyhow` would seem to."""
        reader = self._reader
        if names[0] != alias:
            return reader.path(names, node, spaces)
        module = owners(reader, node)[-1]
        for item in reader.declarations:
            is_namesake = item.name == alias and item.kind and item.parent is module
            if is_namesake and (len(names) == 1 or item.spaces & TYPE):
                return reader.path_to(item, names[1:], spaces)
        return crate_path(reader, names, spaces)

    def declare_extern_crate(self, node: Node, parts: Parts, variant: str) -> None:
        reader, name = self._reader, self._reader.text(parts["name"][0])
        target = reader.build.module("crate") if name == "self" else crate_path(reader, [name])
        reader.add_import(target, node)
        alias = field(node, "alias") or parts["name"][0]
        reader.add_alias(reader.text(alias), target, node, shared=True).spaces = TYPE

    def declare_module(self, node: Node, parts: Parts, variant: str) -> None:
        """With no body, it is another name for a file."""
        reader, around = self._reader, _folders(self._reader.scope.owner)
        module = reader.define("module", reader.text(parts["name"][0]), node, parts)
        if module.body:
            module.doc = module.doc or doc_among(reader, module.body.children, "inner")
            return
        if path := attributes.module_path(module.attributes):
            specifier = f"{'inline path' if around else 'path'} {'/'.join([*around, path])}"
        else:
            specifier = f"mod {'/'.join([*around, module.name])}"
        module.role, module.target = "alias", reader.build.module(specifier)
        reader.add_import(module.target, node)


def _folders(owner: Declaration | None) -> list[str]:
    """The folders that the inline modules around a declaration stand for."""
    if owner is None:
        return []
    outer = _folders(owner.parent)
    if owner.role != "module":
        return outer
    return [*outer, attributes.module_path(owner.attributes) or owner.name]
