"""What a file offers to others: the exports of ES modules and of CommonJS."""

from functools import partial

from tree_sitter import Node

from codekb_extract.api.symbols import FILE_NAME
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.classes import Classes
from codekb_extract.subjects.code.languages.typescript.functions import Functions
from codekb_extract.subjects.code.languages.typescript.imports import import_as
from codekb_extract.subjects.code.languages.typescript.names import Names
from codekb_extract.subjects.code.languages.typescript.shapes import Shapes
from codekb_extract.subjects.code.languages.typescript.syntax import (
    assigned,
    child_of_type,
    dotted_name,
    field,
    function_in,
    has_type,
    inner,
    name_of,
    specifier,
)
from codekb_extract.subjects.code.scopes import Declaration, LazyPath, Parts
from codekb_extract.subjects.code.tables import ANY, VALUE

EXPORTS, MODULE_EXPORTS = ["exports"], ["module", "exports"]


def add_export(
    reader: Language, name: str, target: LazyPath, node: Node, owner: Declaration
) -> Declaration:
    """Let other files reach a path under a name, which means nothing in this file."""
    alias = reader.declare(name, "alias", node, parent=owner)
    alias.target = target
    return alias


class Exports:
    """`export` before a declaration is one of its keywords, which `describe` reads."""

    def __init__(
        self,
        reader: Language,
        names: Names,
        shapes: Shapes,
        functions: Functions,
        classes: Classes,
        holders: dict[int, Declaration],
    ) -> None:
        self._reader, self._names, self._shapes = reader, names, shapes
        self._functions, self._classes = functions, classes
        self._holders = holders
        """The symbol that is given a value, by the id of that value's node."""
        self._bare_names: list[tuple[Declaration, str, Node]] = []
        """Each owner that exports a bare name, the name that it is exported as, and its node."""

    def declare_export(self, node: Node, parts: Parts, variant: str) -> None:
        reader, owner = self._reader, self._reader.scope.owner
        self._names.is_script &= owner is not reader.file
        source, clause = field(node, "source"), child_of_type(node, "export_clause")
        if source:
            self._reexport(node, name_of(reader, source), clause)
        elif clause:
            for item in reader.children(clause):
                if name := field(item, "name"):
                    exported = name_of(reader, field(item, "alias") or name)
                    self._bare_names.append((owner, exported, name))
        elif declaration := field(node, "declaration"):
            if child_of_type(node, "default") and (name := field(declaration, "name")):
                self._bare_names.append((owner, "default", name))
        elif value := field(node, "value"):
            self._export_value("default", node, value)
        elif child_of_type(node, "=") and (value := inner(node)):
            self._export_whole(node, value)

    def _reexport(self, node: Node, source: str, clause: Node | None) -> None:
        reader, owner = self._reader, self._reader.scope.owner
        module = partial(reader.build.module, source)
        reader.add_import(module(), node)
        if clause:
            for item in reader.children(clause):
                if name := field(item, "name"):
                    exported = name_of(reader, field(item, "alias") or name)
                    add_export(reader, exported, module(name_of(reader, name)), item, owner)
        elif namespace := child_of_type(node, "namespace_export"):
            add_export(reader, name_of(reader, namespace.children[-1]), module(), node, owner)
        else:
            reader.add_star_import(module(), shared=True)

    def declare_import_alias(self, node: Node, parts: Parts, variant: str) -> None:
        """`import a = b.c`, which may be exported."""
        reader = self._reader
        name, *_, target = reader.children(node)
        if names := dotted_name(reader, target):
            import_as(reader, name, partial(reader.path, names, target))
            if has_type(node.parent, "export_statement"):
                self._bare_names.append((reader.scope.owner, reader.text(name), name))

    def export_assigned(self, node: Node, target: Node, value: Node) -> bool:
        """Read `exports.name = value` or `module.exports = value`, if the assignment is one."""
        reader = self._reader
        if not reader.data.startswith((b"exports.", b"module.exports"), node.start_byte):
            return False
        names = dotted_name(reader, target)
        if names != MODULE_EXPORTS and names[:-1] not in (EXPORTS, MODULE_EXPORTS):
            return False
        self._names.is_commonjs, self._names.is_script = True, False
        reader.ignored.update((target.id, target.children[0].id))
        if names == MODULE_EXPORTS:
            self._export_whole(node, value)
        elif not _is_placeholder(value):
            self._export_value(names[-1], node, value)
        return True

    def _export_value(self, name: str, node: Node, given: Node) -> None:
        reader, value = self._reader, assigned(given) or given
        owner = reader.scope.owner if reader.scope.owner.role == "module" else reader.file
        if value.type == "identifier":
            self._bare_names.append((owner, name, value))
        elif source := specifier(reader, value, b"require"):
            add_export(reader, name, reader.build.module(source, "default"), node, owner)
        else:
            holder = self._holders.get(value.id) or self._define(name, node, given, value)
            self._holders[value.id], holder.visibility = holder, "public"
            add_export(reader, name, partial(reader.path_to, holder), node, owner)

    def _define(self, name: str, node: Node, given: Node, value: Node) -> Declaration:
        """A default export with no name of its own is named after its file."""
        if name == "default":
            own_name = field(value, "name")
            name = self._reader.text(own_name) if own_name else FILE_NAME
        if function_in(value):
            return self._functions.define(name, node, value, is_bound=False)
        if value.type == "class":
            return self._classes.define(name, node, value, is_bound=False)
        constant = self._reader.define("constant", name, node, {"value": [given], "unbound": []})
        if name == FILE_NAME and value.type == "object" and node.type != "export_statement":
            constant.kind = None  # `module.exports = { ... }` is the module itself.
        return constant

    def _export_whole(self, node: Node, value: Node) -> None:
        """`module.exports = value`, which is the default export, and whose members are exports."""
        reader = self._reader
        self._export_value("default", node, value)
        source = specifier(reader, value, b"require")
        members = reader.build.module(source) if source else partial(self._members_path, value)
        reader.star_imports.append((reader.file, members, True, None))

    def _members_path(self, given: Node) -> int | None:
        value = assigned(given) or given
        holder = self._shapes.of(value) or self._holders.get(value.id)
        if value.type == "identifier":
            holder = next((d for d in self._names.declarations_of(value) if d.spaces & VALUE), None)
        if holder and holder.role == "value" and (held := assigned(field(holder.node, "value"))):
            holder = self._shapes.of(held)
        return self._reader.path_to(holder) if holder and holder.role != "alias" else None

    def finish(self) -> None:
        reader, file = self._reader, self._reader.file
        for owner, name, node in self._bare_names:
            for declaration in self._names.declarations_of(node):
                declaration.visibility = "public"
                within = ["default"] if declaration in self._names.required else []
                target = partial(reader.path_to, declaration, within, ANY)
                alias = add_export(reader, name, target, node, owner)
                alias.spaces, alias.preference = declaration.spaces, declaration.preference
        if self._names.is_commonjs and not any(d.name == "default" for d in reader.declarations):
            add_export(reader, "default", reader.path_to(file), file.node, file)


def _is_placeholder(given: Node) -> bool:
    """Compilers start a module with `exports.a = exports.b = void 0`."""
    value = assigned(given) or given
    return value.type == "undefined" or has_type(field(value, "operator"), "void")
