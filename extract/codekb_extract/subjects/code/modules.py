"""The captures that reach across files: `@import`, `@export` and `@namespace`."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.scopes import Parts

DEFAULT = "default"
"""The name of the one value that a module hands to its importers, where it works that way."""


class Modules:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader = reader

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        reader, build = self._reader, self._reader.build
        name = first(parts, "name")
        if qualified := first(parts, "path"):
            names = reader.names_in(qualified)
            target = build.path("scope", reader.file.number, None, names)
            bound = names[-1]
        else:
            target = build.module(reader.text(parts["module"][0]).strip("\"'<>"))
            bound = ""
        reader.add_import(target, node)
        for written in (*parts.get("path", ()), *parts.get("module", ())):
            reader.ignore_within(written)
        if variant == "all":
            reader.add_star_import(target, shared=False)
            return
        if variant == "default":
            target = build.extend(target, [DEFAULT])
            reader.set_value(node, build.step("name", None, DEFAULT, target))
        if member := first(parts, "imported"):
            reader.ignored.add(member.id)
            bound = reader.text(member)
            target = build.extend(target, [bound])
        if name:
            reader.declared.add(name.id)
            bound = reader.text(name)
        if bound:
            reader.add_alias(bound, target, node, shared=False)

    def declare_export(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        exported = reader.declare(DEFAULT, "value", node, parent=reader.file)
        exported.values.append(node)
        if node.type in reader.identifiers:
            found = reader.scope.bindings.get(reader.text(node), ())
            # A declaration is passed on as itself, so that calling the import calls it.
            if found and found[-1].declaration:
                exported.role, exported.values = "alias", []
                exported.target = partial(reader.path, [reader.text(node)], node)

    def declare_namespace(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        names = reader.names_in(parts["name"][0]) if "name" in parts else []
        for name in parts.get("name", ()):
            reader.ignore_within(name)
        if "body" not in parts:
            reader.open_namespace(".".join(names), node, reader.file.end)
        else:
            outer = reader.scope.owner.namespace
            reader.open_namespace(".".join([outer, *names] if outer else names), node)
