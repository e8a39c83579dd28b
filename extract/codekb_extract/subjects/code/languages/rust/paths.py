"""Where a path starts: in a scope, at a module, or in another crate.

The specifiers that `int_rust_links` gives a meaning:

    crate, self, super, super::super    as in Rust, seen from the file
    ::                                  the crates that the file's package can name
    ::name                              the same, if `name` is one of them
    mod a/b                             the file of `mod b;` within the inline module `a`
    path a/b.rs, inline path a/b.rs     the same for `#[path]`
    name!                               the file that defines a macro
"""

from collections.abc import Sequence
from itertools import takewhile

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.library import STANDARD_CRATES
from codekb_extract.subjects.code.languages.rust.syntax import CRATES, owners
from codekb_extract.subjects.code.scopes import Binding, Declaration
from codekb_extract.subjects.code.tables import ANY, CALL, MACRO, TYPE, VALUE


def crate_path(reader: Language, names: Sequence[str], spaces: int = ANY) -> int:
    """A path that starts at a crate's name, or in the prelude."""
    return reader.build.path("module", None, CRATES + names[0], names, spaces)


def path_value(reader: Language, names: list[str], node: Node, spaces: int) -> Value:
    path = reader.path(names, node, spaces)
    return None if path is None else reader.build.named(names[-1], path, spaces)


def local_bindings(reader: Language, name: str, node: Node) -> list[Binding]:
    """What a name at `node` is bound to within the functions around it."""
    found = reader.find(name, node.start_byte, VALUE | CALL)
    return found if isinstance(found, list) else []


class Paths:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build
        self._with_globs: set[Declaration] = set()

    def note_glob(self) -> None:
        """After a `use a::*` in the current scope, only the resolver can tell a crate's name."""
        if self._reader.scope.owner not in self._with_globs:
            self._with_globs.add(self._reader.scope.owner)
            self._reader.add_star_import(self._build.module(CRATES), shared=False)

    def outside_path(self, names: Sequence[str], node: Node, spaces: int) -> int | None:
        """The path of a name that does not start in the scope of `node`, or None where it may."""
        head, rest = names[0], names[1:]
        if head == "crate":
            return self._build.path("module", None, head, rest, spaces)
        if head == CRATES:
            return crate_path(self._reader, rest, spaces) if rest else self._build.module(CRATES)
        if head in ("self", "super"):
            return self._relative_path(rest if head == "self" else names, node, spaces)
        head_spaces = TYPE if rest else spaces
        if head not in STANDARD_CRATES and self._may_be_in_scope(head, node, head_spaces):
            return None
        if head_spaces == MACRO:
            return self._build.path("module", None, f"{head}!", names, spaces)
        return crate_path(self._reader, names, spaces)

    def _may_be_in_scope(self, name: str, node: Node, spaces: int) -> bool:
        """A module sees no names of the one around it, except for macros."""
        if not isinstance(self._reader.find(name, node.start_byte, spaces), Declaration):
            return True
        around = owners(self._reader, node)
        scope = around[-1].scope
        if scope and scope.members.get(name, 0) & spaces:
            return True
        return spaces != MACRO and not self._with_globs.isdisjoint(around)

    def _relative_path(self, names: Sequence[str], node: Node, spaces: int) -> int:
        levels = len(list(takewhile("super".__eq__, names)))
        module, names = owners(self._reader, node)[-1], names[levels:]
        while module.parent and (levels or module.role != "module"):
            levels -= module.role == "module"
            module = module.parent
        if module.parent:
            return self._reader.path_to(module, names, spaces)
        specifier = "::".join(["super"] * levels) or "self"
        return self._build.path("module", None, specifier, names, spaces)
