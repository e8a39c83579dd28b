"""Terraform. A symbol's name is its address in the module, such as `var.region`."""

from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import ANY

PREFIXES = {"variable": ["var"], "resource": []}
"""What stands before a block's labels in its address, where that is not its keyword."""
BLOCKS = ("check", "data", "ephemeral", "module", "output", "resource", "variable")
BUILT_IN = ("count", "each", "path", "self", "terraform")
META_ARGUMENTS = ("count", "depends_on", "for_each", "providers", "source", "version")
NAMES_NOTHING = ("from", "ignore_changes", "provider", "providers", "configuration_aliases")
"""The arguments in which a dotted name is no address of something that exists."""


class Terraform(Language):
    family = "terraform"
    grammar = "tree_sitter_hcl:language"

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        node = declaration.node
        declaration.short_name = declaration.name.rpartition(".")[2]
        description = dict(self._arguments(node)).get("description")
        holder = node.parent
        above = holder if holder and not node.prev_sibling else node
        text = self.text(description.children[-1]).strip('"') if description else None
        declaration.doc = text or self.doc_comment(above)

    def _arguments(self, block: Node) -> Iterator[tuple[str, Node]]:
        for body in (child for child in block.children if child.type == "body"):
            for child in body.children:
                if child.type == "attribute":
                    yield self.text(child.children[0]), child

    def declare_block(self, node: Node, parts: Parts, variant: str) -> None:
        keyword = self.text(parts["keyword"][0])
        written = [c for c in node.children[1:] if c.type in ("string_lit", "identifier")]
        labels = [self.text(label).strip('"') for label in written]
        if keyword == "locals":
            for name, attribute in self._arguments(node):
                self.define("variable", f"local.{name}", attribute, {})
        elif keyword in BLOCKS and labels:
            address = ".".join([*PREFIXES.get(keyword, [keyword]), *labels])
            self.define("variable", address, node, {})
            if keyword == "module":
                self._declare_source(node, address)

    def _declare_source(self, block: Node, address: str) -> None:
        """Give the called module a name, by which any file of this folder finds its outputs."""
        arguments = dict(self._arguments(block))
        if "source" not in arguments:
            return
        source = self.text(arguments["source"].children[-1]).strip('"')
        module = self.build.module(source)
        self.add_import(module, arguments["source"])
        self.add_alias(f"{address}.source", module, block, shared=True)
        for name, attribute in arguments.items():
            if name not in META_ARGUMENTS and source.startswith("."):
                path = self.build.extend(module, [f"var.{name}"])
                self.deferred.append(partial(self._mention_path, path, f"var.{name}", attribute))

    def _mention_path(self, path: int, name: str, at: Node) -> None:
        self.mention(self.build.named(name, path), name, at)

    def declare_dynamic(self, node: Node, parts: Parts, variant: str) -> None:
        self.open_scope(node)
        iterator = dict(self._arguments(node)).get("iterator")
        name = iterator.children[-1] if iterator else parts["label"][0]
        self.bind(self.text(name), node.start_byte)

    def read_reference(self, node: Node, parts: Parts, variant: str) -> None:
        names = self._traversal(node)
        length = 3 if names[0] in ("data", "ephemeral") else 2
        is_local = isinstance(self.find(names[0], node.start_byte, ANY), list)
        if len(names) < length or is_local or names[0] in BUILT_IN or self._names_nothing(node):
            return
        address, start = ".".join(names[:length]), self.file.number
        self._mention_path(self.build.path("scope", start, None, [address]), address, node)
        if names[0] == "module" and len(names) > length:
            output = f"output.{names[length]}"
            path = self.build.path("scope", start, None, [f"{address}.source", output])
            self._mention_path(path, output, node)

    def _traversal(self, node: Node) -> list[str]:
        """The names of `a.b[0].c`, whose steps are siblings."""
        names, step = [self.text(node)], node.next_named_sibling
        while step and step.type in ("get_attr", "index", "splat"):
            steps = step.named_children[0].named_children if step.type == "splat" else [step]
            names += [self.text(s.children[-1]) for s in steps if s.type == "get_attr"]
            step = step.next_named_sibling
        return names

    def _names_nothing(self, node: Node) -> bool:
        holder = node.parent
        while holder and holder.type != "attribute":
            holder = holder.parent
        return holder is not None and self.text(holder.children[0]) in NAMES_NOTHING
