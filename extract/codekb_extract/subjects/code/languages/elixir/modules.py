"""Elixir's modules, and the directives by which they name each other."""

import re
from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.subjects.code.containers import Containers
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.nodes import (
    child_of,
    children_of,
    field_of,
    within,
)
from codekb_extract.subjects.code.scopes import Declaration, Parts, Scope

MODULE_NAME = re.compile(r"(__MODULE__|[A-Z]\w*)(\.[A-Z]\w*)*")


class Module(NamedTuple):
    name: str
    symbol: Declaration
    imports: Declaration


def option(reader: Language, call: Node, key: str) -> Node | None:
    """The value of a keyword among a call's arguments."""
    for pair in children_of(child_of(child_of(call, "arguments"), "keywords"), "pair"):
        if reader.text(pair.children[0]).rstrip(": ") == key:
            return field_of(pair, "value")
    return None


class Modules:
    def __init__(self, reader: Language, names: Containers) -> None:
        self._reader, self._names = reader, names
        self._modules = {reader.file: Module("", reader.file, reader.file)}
        self._aliases: dict[str, list[tuple[range, str]]] = {}
        self._quotes: dict[Scope, bool] = {}

    def around(self, node: Node) -> Module:
        return self._modules[self._reader.scope_at(node.start_byte).owner]

    def is_quoted(self, node: Node) -> bool:
        """Quoted code runs in whichever module uses the macro."""
        scope: Scope | None = self._reader.scope_at(node.start_byte)
        while scope and scope not in self._quotes:
            scope = scope.outer
        return bool(scope and self._quotes[scope])

    def declare_quote(self, node: Node, parts: Parts, variant: str) -> None:
        self._quotes[self._reader.open_scope(node)] = self._reader.text(parts["word"][0]) == "quote"

    def full_name(self, node: Node | None) -> str | None:
        """The module that a node names, with any alias expanded."""
        if not node or not MODULE_NAME.fullmatch(written := self._reader.text(node)):
            return None
        head, dot, rest = written.removeprefix("Elixir.").partition(".")
        if head == "__MODULE__":
            return None if self.is_quoted(node) else self.around(node).name + dot + rest
        aliases = reversed(self._aliases.get(head, ()))
        return next((full for at, full in aliases if node.start_byte in at), head) + dot + rest

    def _alias(self, short: str, full: str, start: int, block: Node | None) -> None:
        end = block.end_byte if block else len(self._reader.data)
        self._aliases.setdefault(short, []).append((range(start, end), full))

    def declare_module(self, node: Node, parts: Parts, variant: str) -> None:
        reader, head, outer = self._reader, parts["head"][0], self.around(node)
        word, label, name = reader.text(parts["word"][0]), reader.text(head), self.full_name(head)
        protocol = name if word == "defimpl" else None
        target = self.full_name(option(reader, node, "for")) or outer.name
        if protocol:
            name = label = f"{protocol}.{target}"
        elif name and outer.name and not label.startswith("__"):
            name, short = f"{outer.name}.{label}", label.partition(".")[0]
            self._alias(short, f"{outer.name}.{short}", head.end_byte, node.parent)
        symbol, imports = self._names.open_module(label, node, outer=outer.imports)
        symbol.short_name = label.rpartition(".")[2]
        symbol.kind = "interface" if word == "defprotocol" else "module"
        symbol.signature = reader.text(node).partition("\n")[0].rstrip().removesuffix(" do")
        self._modules[symbol] = Module(name or label, symbol, imports)
        if name and not self.is_quoted(node):
            self._names.share(name, symbol)
        if protocol:
            self.implement(protocol, head)
        else:
            reader.ignore_within(head)

    def implement(self, name: str, node: Node) -> None:
        base = partial(tuple, [("", self._names.module(name), None)])
        self._reader.add_base(self.around(node).symbol, base, "implements", node)
        self._reader.ignored.add(node.id)

    def declare_directive(self, node: Node, parts: Parts, variant: str) -> None:
        reader, head, word = self._reader, parts["head"][0], self._reader.text(parts["word"][0])
        reader.ignore_within(head)
        several = child_of(head, "tuple")
        name = self.full_name(field_of(head, "left") if several else head)
        if not name:
            return
        renamed = option(reader, node, "as")
        listed = [f"{name}.{reader.text(each)}" for each in children_of(several, "alias")]
        for full in listed or [name]:
            reader.add_import(self._names.module(full), node)
            if word == "alias" or renamed:
                short = reader.text(renamed) if renamed else full.rpartition(".")[2]
                self._alias(short, full, node.end_byte, node.parent)
            elif word == "import" and not self.is_quoted(node):
                self._import(full, node)
            elif word == "use":
                path = self._names.module(full, "__using__/1")
                reader.deferred.append(
                    partial(self._names.use, path, "__using__", node, is_call=True)
                )
        if renamed:
            reader.ignored.add(renamed.id)

    def _import(self, module: str, node: Node) -> None:
        names, imports = self._names, self.around(node).imports
        if only := self._functions(option(self._reader, node, "only")):
            for key in only:
                names.alias(imports, key, names.module(module, key))
            return
        taken = names.container()
        for key in self._functions(option(self._reader, node, "except")):
            names.hide(taken, key)
        names.star(taken, names.module(module))
        names.star(imports, taken)

    def _functions(self, keywords: Node | None) -> list[str]:
        """`[put: 3]` as `put/3`."""
        return [re.sub(r":\s*", "/", self._reader.text(p)) for p in within(keywords, ("pair",))]
