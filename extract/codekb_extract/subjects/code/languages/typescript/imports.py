"""`import` statements, and variables that hold a `require`."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.names import Names, bind_declaration
from codekb_extract.subjects.code.languages.typescript.patterns import bind_pattern
from codekb_extract.subjects.code.languages.typescript.syntax import (
    child_of_type,
    field,
    name_of,
    specifier,
)
from codekb_extract.subjects.code.scopes import Declaration, LazyPath, Parts


def add_imported(reader: Language, name: str, target: LazyPath, node: Node) -> Declaration:
    """Bind a name straight to a path, which spares the resolver a step at each use."""
    alias = reader.declare(name, "alias", node)
    alias.target, alias.placement = target, "none"
    bind_declaration(reader, name, alias)
    return alias


def import_as(reader: Language, name: Node, target: LazyPath) -> Declaration:
    reader.ignored.add(name.id)
    return add_imported(reader, reader.text(name), target, name)


class Imports:
    def __init__(self, reader: Language, names: Names) -> None:
        self._reader, self._names = reader, names
        self._has_require = b"require(" in reader.data

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        self._names.is_script = False
        reader, required = self._reader, child_of_type(node, "import_require_clause")
        source = field(required or node, "source")
        if source is None:
            return
        module = partial(reader.build.module, name_of(reader, source))
        reader.add_import(module(), node)
        if required:
            self._names.required.add(import_as(reader, required.children[0], module()))
        for clause in reader.children(child_of_type(node, "import_clause")):
            if clause.type == "identifier":
                import_as(reader, clause, module("default"))
            elif clause.type == "namespace_import":
                import_as(reader, clause.children[-1], module())
            for item in reader.children(clause) if clause.type == "named_imports" else ():
                if name := field(item, "name"):
                    import_as(reader, field(item, "alias") or name, module(name_of(reader, name)))

    def bind_required(self, target: Node, value: Node | None) -> bool:
        """Read `target = require("m")` or `require("m").name` as an import, if it is one."""
        if not self._has_require:
            return False
        reader, names = self._reader, []
        if value and value.type == "member_expression":
            value, names = value.children[0], [reader.text(value.children[-1])]
        source = specifier(reader, value, b"require")
        if source is None or target.type == "array_pattern":
            return False
        module = partial(reader.build.module, source, *names)
        if target.type == "identifier":
            alias = import_as(reader, target, module())
            if not names:
                self._names.required.add(alias)
            return True
        for item in reader.children(target):
            key = field(item, "key") or field(item, "left") or item
            name = field(item, "value") or key
            if name.child_count:
                bind_pattern(reader, name, None, reader.scope)
            else:
                import_as(reader, name, module(name_of(reader, key)))
        return True
