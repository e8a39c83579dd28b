"""Modules, export lists and included files, for languages whose names need no types to resolve.

Each is spelled with what the resolver knows already: definitions, aliases and star imports. A
container is a definition that is no symbol and only holds some of these.
"""

from functools import cached_property

from tree_sitter import Node

from codekb_extract.subjects.code.calls import CallPass
from codekb_extract.subjects.code.declarations import ROLES
from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.scopes import Declaration, LazyPath
from codekb_extract.subjects.code.tables import ANY, TYPE

EXPORTS = "<exports>"
"""The member of a module that holds what an import with no list takes."""
INCLUDER = "<includer>"
"""The member of a file that holds what the files which include it can see."""


class Containers:
    def __init__(self, reader: CallPass) -> None:
        self._reader = reader

    @cached_property
    def root(self) -> Declaration:
        """The namespace that all files of the language share."""
        root = self.container(role="namespace")
        root.namespace = ""
        return root

    def container(
        self, parent: Declaration | None = None, name: str = "", role: str = "type"
    ) -> Declaration:
        """As a type, it is never said to be missing a name, which a macro may have declared."""
        reader = self._reader
        container = reader.declare(name, role, reader.file.node, parent=parent or reader.file)
        container.placement, container.spaces = "shared" if name else "none", ANY
        container.is_searched = role != "type"
        return container

    def alias(self, into: Declaration, name: str, target: LazyPath, spaces: int = ANY) -> None:
        alias = self._reader.declare(name, "alias", into.node, parent=into)
        alias.target, alias.spaces = target, spaces

    def hide(self, into: Declaration, name: str) -> None:
        """Keep a container from having a name that its star imports would give it."""
        self.alias(into, name, self.sought(self.root, "<hidden>"))

    def star(self, into: Declaration, target: LazyPath | Declaration) -> None:
        path = self._reader.path_to(target) if isinstance(target, Declaration) else target
        self._reader.star_imports.append((into, path, True, None))

    def sought(self, start: Declaration, *names: str, spaces: int = ANY) -> int:
        """The path of names that are sought from a container outwards, or else in a library."""
        return self._reader.build.path("scope", start.number, None, names, spaces)

    def module(self, full_name: str, *names: str, spaces: int = ANY) -> int:
        """The path to a module that some file has shared, and on to `names` within it."""
        return self.sought(self.root, full_name, *names, spaces=spaces if names else TYPE)

    def share(self, full_name: str, module: Declaration) -> None:
        self.alias(self.root, full_name, self._reader.path_to(module), TYPE)

    def open_module(
        self, name: str, node: Node, end: int | None = None, outer: Declaration | None = None
    ) -> tuple[Declaration, Declaration]:
        """Gives a module's symbol, and the container for its imports, which are no members."""
        reader = self._reader
        imports = self.container(outer, role="module")
        reader.open_scope(node, imports, end=end)
        module = reader.declare(name, "type", node, "module")
        module.placement, module.visibility, module.end = "none", "public", end or node.end_byte
        reader.open_scope(node, module, end=end)
        return module, imports

    def define(
        self,
        kind: str,
        name: str,
        node: Node,
        *,
        key: str | None = None,
        parent: Declaration | None = None,
        body: Node | None = None,
    ) -> Declaration:
        """A symbol that is looked up as `key`, with its text up to `body` as its signature."""
        reader = self._reader
        role = "type" if kind == "module" else ROLES[kind]
        symbol = reader.declare(key or name, role, node, kind, parent)
        symbol.label, symbol.short_name, symbol.visibility = name, name, "public"
        header = reader.text_between(node.start_byte, body.start_byte if body else node.end_byte)
        symbol.signature = one_line(header if body else header.partition("\n")[0]).rstrip(" ={,")
        return symbol

    def bind(self, declaration: Declaration, start: int | None = None) -> None:
        """Let a bare name in the scope in hand mean a declaration, by default from its start."""
        reader = self._reader
        binding = reader.bind(declaration.name, reader.scope.start if start is None else start)
        binding.declaration, binding.spaces = declaration, declaration.spaces

    def local_function(self, name: str, node: Node) -> Declaration:
        """A function that is no symbol. Its calls count as those of the symbol around it."""
        function = self._reader.declare(name, "function", node)
        function.placement = "none"
        return function

    @cached_property
    def includers(self) -> int:
        """The path to what the files that include this one can see."""
        # Without this last resort, the search would go on to the includers of an included file.
        self.container(name=INCLUDER).preference = 1
        return self.sought(self._reader.file, INCLUDER)

    def include(self, into: Declaration, specifier: str, node: Node) -> int:
        """Run another file as if its text stood in `into`, so that each sees the other's names."""
        reader = self._reader
        file = reader.build.module(specifier)
        reader.add_import(file, node)
        self.star(into, file)
        includer = self.container(name=INCLUDER)
        includer.placement, includer.attached_to = "none", file
        self.star(includer, into)
        if into is reader.file:
            self.star(includer, self.includers)
        return file

    def use(self, path: int | None, name: str, at: Node, *, is_call: bool) -> None:
        """Record a call or a mention of what a path leads to. A variable has no path."""
        reader = self._reader
        value = None if path is None else reader.build.named(name, path)
        if is_call:
            reader.add_call(value, name, at, is_indirect=value is None)
        elif value is not None:
            reader.mention(value, name, at)
