"""Julia's modules. One spans the files that it includes, and all of them share its imports."""

from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.subjects.code.containers import EXPORTS, Containers
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.nodes import child_of
from codekb_extract.subjects.code.scopes import Binding, Declaration, Parts, Scope

STANDARD = ("Base", "Core")


class Module(NamedTuple):
    """A module, or the top level of a file, which is a part of the module that includes it."""

    whole: Declaration
    own: Declaration
    """What is declared here. It is as near as what included files declare, since any may add a
    method to a function."""
    used: Declaration
    """What `using` gives, which the module's own names hide."""
    exports: Declaration
    outer: "Module | None"


class Modules:
    def __init__(self, reader: Language, names: Containers) -> None:
        self._reader, self._names, self._modules = reader, names, dict[Declaration, Module]()
        self._top = names.container(role="module")
        names.star(self._top, names.includers)
        self._modules[self._top] = self._module(reader.file, reader.file, None)
        reader.open_scope(reader.file.node, self._top, end=reader.file.end)

    def _module(self, whole: Declaration, own: Declaration, outer: Module | None) -> Module:
        used = self._names.container()
        self._names.star(own, used)
        return Module(whole, own, used, self._names.container(whole, EXPORTS), outer)

    def around(self, node: Node) -> Module:
        scope: Scope | None = self._reader.scope_at(node.start_byte)
        while scope and scope.owner not in self._modules:
            scope = scope.outer
        return self._modules[scope.owner if scope else self._top]

    def is_top_level(self) -> bool:
        return self._reader.scope.holds_members and self._reader.scope.owner in self._modules

    def open(self, symbol: Declaration) -> None:
        own = self._names.container()
        self._modules[symbol] = self._module(symbol, own, self.around(symbol.node))
        self._names.star(symbol, own)
        self._names.alias(own, symbol.name, self._reader.path_to(symbol))
        symbol.is_searched = True
        self._reader.open_scope(symbol.node, symbol)

    def _sought(self, module: Module, *names: str) -> int:
        return self._names.sought(module.whole if module.outer else self._top, *names)

    def declare_include(self, node: Node, parts: Parts, variant: str) -> None:
        module, path = self.around(node), self._reader.text(parts["file"][0])
        file = self._names.include(module.whole, path if path[0] in "./" else f"./{path}", node)
        self._names.star(module.exports, self._reader.build.extend(file, [EXPORTS]))

    def declare_exports(self, node: Node, parts: Parts, variant: str) -> None:
        module = self.around(node)
        self._reader.ignore_within(node)
        for name in map(self._reader.text, self._reader.children(node)):
            self._names.alias(module.exports, name, self._sought(module, name))

    def _path(self, module: Module, written: str) -> int:
        """The path of `Package.Part`, `.Child` or `..Sibling`."""
        names = written.lstrip(".").split(".")
        if not written.startswith("."):
            return self._reader.build.module(names[0], *names)
        for _ in range(len(written) - len(written.lstrip(".")) - 1):
            module = module.outer or module
        return self._sought(module, *names)

    def declare_using(self, node: Node, parts: Parts, variant: str) -> None:
        reader, module = self._reader, self.around(node)
        reader.ignore_within(node)
        selected = child_of(node, "selected_import")
        items = reader.children(selected or node)
        source = reader.text(items.pop(0)) + "." if selected else ""
        for item in items:
            written, _, alias = reader.text(item).partition(" as ")
            written = source + written.strip("():")
            path, name = self._path(module, written), alias.strip() or written.rpartition(".")[2]
            reader.add_import(path, node)
            is_using = node.type == "using_statement"
            self._names.alias(module.used if is_using else module.own, name, path)
            if is_using and not selected:
                self._names.star(module.used, reader.build.extend(path, [EXPORTS]))
            is_foreign = written.startswith(STANDARD) or (module.outer and written[0] != ".")
            if not is_using and "." in written and is_foreign:
                self._add_foreign_methods(name, module, node)

    def _add_foreign_methods(self, name: str, module: Module, node: Node) -> None:
        """A library's function that is imported to be extended has its own methods too."""
        reader, scope = self._reader, self._reader.scope
        methods = reader.declare(name, "function", node, parent=module.own)
        methods.is_overloadable = True
        methods.scope = Scope(0, 0, 0, scope, methods, node, is_function=True)
        methods.scope.parameters.append(Binding("", 0, 0, is_variadic=True))
