"""Rust's paths and imports.

The specifiers that `int_rust_links` gives a meaning:

    crate, self, super, super::super    as in Rust, seen from the file
    ::                                  the crates that the file's package can name
    ::name                              the same, if `name` is one of them
    mod a/b                             the file of `mod b;` within the inline module `a`
    path a/b.rs, inline path a/b.rs     the same for `#[path]`
    name!                               the file that defines a macro
"""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust import attributes
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import ANY, MACRO, TYPE

CRATES = "::"
SEGMENTS = {"identifier", "type_identifier", "primitive_type", "self", "super", "crate"}
SCOPED = {"scoped_identifier", "scoped_type_identifier"}
GENERIC = {"generic_type", "generic_type_with_turbofish"}
STANDARD_CRATES = {"std", "core", "alloc"}


class RustPaths(Language):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self._with_globs: set[Declaration] = set()
        self._import_preference = 0

    def name_of(self, node: Node) -> str:
        return self.text(node).removeprefix("r#")

    def segments(self, node: Node | None) -> list[str]:
        """The names of a path, without type arguments. Empty where it is no plain path."""
        if node is None:
            return []
        if node.type in SEGMENTS:
            return [self.name_of(node)]
        if node.type in SCOPED:
            prefix = node.child_by_field_name("path")
            names = self.segments(prefix) if prefix else [CRATES]
            return names and [*names, self.name_of(node.children[-1])]
        if node.type in GENERIC:
            return self.segments(node.children[0])
        return ["crate"] if node.type == "metavariable" and self.text(node) == "$crate" else []

    def owners(self, node: Node) -> list[Declaration]:
        """The declarations around a node, from the innermost to its module or its file."""
        owners = [self.scope_at(node.start_byte).owner]
        while owners[-1].role != "module" and (parent := owners[-1].parent):
            owners.append(parent)
        return owners

    def path(self, names: Sequence[str], node: Node, spaces: int = ANY) -> int | None:
        head, rest = names[0], names[1:]
        if head == "crate":
            return self.build.path("module", None, head, rest, spaces)
        if head == CRATES:
            return self.outside(rest, spaces) if rest else self.build.module(CRATES)
        if head in ("self", "super"):
            return self._relative_path(rest if head == "self" else names, node, spaces)
        if head in STANDARD_CRATES or not self._may_be_in_scope(
            head, node, TYPE if rest else spaces
        ):
            if spaces == MACRO and not rest:
                return self.build.path("module", None, f"{head}!", names, spaces)
            return self.outside(names, spaces)
        return super().path(names, node, spaces)

    def outside(self, names: Sequence[str], spaces: int = ANY) -> int:
        """A path that starts at a crate's name, or in the prelude."""
        return self.build.path("module", None, CRATES + names[0], names, spaces)

    def _may_be_in_scope(self, name: str, node: Node, spaces: int) -> bool:
        """A module sees no names of the one around it, except for macros."""
        found = self.find(name, node.start_byte, spaces)
        if not isinstance(found, Declaration):
            return True
        owners = self.owners(node)
        scope = owners[-1].scope
        if scope and scope.members.get(name, 0) & spaces:
            return True
        return spaces != MACRO and not self._with_globs.isdisjoint(owners)

    def _relative_path(self, names: Sequence[str], node: Node, spaces: int) -> int:
        levels = len(list(takewhile("super".__eq__, names)))
        module, names = self.owners(node)[-1], names[levels:]
        while module.parent and (levels or module.role != "module"):
            levels -= module.role == "module"
            module = module.parent
        if module.parent:
            return self.path_to(module, names, spaces)
        return self.build.path(
            "module", None, "::".join(["super"] * levels) or "self", names, spaces
        )

    def declare_use(self, node: Node, parts: Parts, variant: str) -> None:
        marks = attributes.written(attributes.preamble(node), self.data)
        is_private = node.children[0].type != "visibility_modifier"
        # An import may bind its name in another space than an item's, so it yields to one.
        self._import_preference = 2 + is_private + attributes.preference(marks)
        self._use(parts["value"][0], [])

    def _use(self, node: Node, prefix: list[str]) -> None:
        if node.type == "use_list":
            for child in self.children(node):
                self._use(child, prefix)
        elif node.type == "scoped_use_list":
            names = self.segments(node.child_by_field_name("path"))
            self._use(node.children[-1], prefix + names or [CRATES])
        elif node.type == "use_wildcard":
            self._use_all(prefix + self.segments(self.inner(node)), node)
        elif node.type == "use_as_clause":
            names = prefix + self.segments(node.children[0])
            self._use_one(names, self.name_of(node.children[-1]), node)
        else:
            self._use_one(prefix + self.segments(node), None, node)

    def _use_all(self, names: list[str], node: Node) -> None:
        if not names:
            return
        if self.scope.owner not in self._with_globs:
            # From here on, only the resolver can tell whether a name is a crate's.
            self._with_globs.add(self.scope.owner)
            self.add_star_import(self.build.module(CRATES), shared=False)
        target = partial(self.path, names, node, TYPE)
        self.add_star_import(target, shared=True)
        self.add_import(target, node)

    def _use_one(self, names: list[str], alias: str | None, node: Node) -> None:
        is_module = len(names) > 1 and names[-1] == "self"
        names = names[:-1] if is_module else names
        if not names:
            return
        name = alias or names[-1]
        target = partial(self._imported, names, name, node, TYPE if is_module else ANY)
        self.add_import(target, node)
        if name != "_":
            self.ignored.add(node.id)
            self.add_alias(name, target, node, shared=True).preference = self._import_preference

    def _imported(self, names: list[str], alias: str, node: Node, spaces: int) -> int | None:
        """An import cannot start at itself, as `use anyhow::anyhow` would seem to."""
        if names[0] != alias:
            return self.path(names, node, spaces)
        owner = self.owners(node)[-1]
        for declaration in self.declarations:
            is_item = declaration.name == alias and declaration.kind
            if (
                is_item
                and declaration.parent is owner
                and (len(names) == 1 or declaration.spaces & TYPE)
            ):
                return self.path_to(declaration, names[1:], spaces)
        return self.outside(names, spaces)

    def declare_extern_crate(self, node: Node, parts: Parts, variant: str) -> None:
        name, alias = self.text(parts["name"][0]), node.child_by_field_name("alias")
        target = self.build.module("crate") if name == "self" else self.outside([name])
        self.add_import(target, node)
        self.add_alias(self.text(alias) if alias else name, target, node, shared=True).spaces = TYPE
