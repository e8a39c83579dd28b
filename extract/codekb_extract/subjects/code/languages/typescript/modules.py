"""Imports and exports, of ES modules and of CommonJS."""

from functools import partial

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import FILE_NAME
from codekb_extract.subjects.code.descriptions import comment_text
from codekb_extract.subjects.code.languages.typescript.assignments import TypeScriptAssignments
from codekb_extract.subjects.code.languages.typescript.syntax import (
    assigned,
    child_of_type,
    field,
    function_in,
    has_type,
    inner,
)
from codekb_extract.subjects.code.languages.typescript.tables import Global
from codekb_extract.subjects.code.scopes import Declaration, LazyPath, Parts
from codekb_extract.subjects.code.tables import ANY, TYPE, VALUE

EXPORTS = (["exports"], ["module", "exports"])
FILE_TAGS = ("@file", "@module", "@packageDocumentation")


class TypeScriptModules(TypeScriptAssignments):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self._exported_names: list[tuple[Declaration, str, Node]] = []
        """Each owner that exports a bare name, the name that it is exported as, and its node."""
        self._global_blocks: list[Node] = []

    def begin(self) -> None:
        super().begin()
        top = self.file.node.child(0) if self.file.node.child_count else None
        if top and top.type == "comment" and any(tag in self.text(top) for tag in FILE_TAGS):
            self.file.doc = comment_text([self.text(top)])
        self.is_script = b"require(" not in self.data

    def add_imported(self, name: str, target: LazyPath, node: Node) -> Declaration:
        """Bind a name straight to a path, which spares the resolver a step at each use."""
        alias = self.declare(name, "alias", node)
        alias.target, alias.placement = target, "none"
        self.bind_declaration(name, alias)
        return alias

    def import_as(self, name: Node, target: LazyPath) -> Declaration:
        self.ignored.add(name.id)
        return self.add_imported(self.text(name), target, name)

    def add_export(
        self, name: str, target: LazyPath, node: Node, owner: Declaration
    ) -> Declaration:
        """Let other files reach a path under a name, which means nothing in this file."""
        alias = self.declare(name, "alias", node, parent=owner)
        alias.target = target
        return alias

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        self.is_script = False
        required = child_of_type(node, "import_require_clause")
        source = field(required or node, "source")
        if source is None:
            return
        module = partial(self.build.module, self.name_of(source))
        self.add_import(module(), node)
        if required:
            self.required.add(self.import_as(required.children[0], module()))
        for clause in self.children(child_of_type(node, "import_clause")):
            if clause.type == "identifier":
                self.import_as(clause, module("default"))
            elif clause.type == "namespace_import":
                self.import_as(clause.children[-1], module())
            for item in self.children(clause) if clause.type == "named_imports" else ():
                if name := field(item, "name"):
                    self.import_as(field(item, "alias") or name, module(self.name_of(name)))

    def declare_import_alias(self, node: Node, parts: Parts, variant: str) -> None:
        name, *_, target = self.children(node)
        if names := self.dotted_name(target):
            self.import_as(name, partial(self.path, names, target))
            if has_type(node.parent, "export_statement"):
                self._exported_names.append((self.scope.owner, self.text(name), name))

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        if not self.loads_modules:
            super().declare_variable(node, parts, variant)
            return
        target, value, names = field(node, "name"), field(node, "value"), list[str]()
        if value and value.type == "member_expression":
            value, names = value.children[0], [self.text(value.children[-1])]
        specifier = self.specifier(value, b"require")
        if target is None or specifier is None or target.type == "array_pattern":
            super().declare_variable(node, parts, variant)
        elif target.type == "identifier":
            alias = self.import_as(target, self.build.module(specifier, *names))
            if not names:
                self.required.add(alias)
        else:
            for item in self.children(target):
                key = field(item, "key") or field(item, "left") or item
                name = field(item, "value") or key
                if name.child_count:
                    self.bind_pattern(name, None, self.scope)
                else:
                    self.import_as(name, self.build.module(specifier, *names, self.name_of(key)))

    def declare_export(self, node: Node, parts: Parts, variant: str) -> None:
        self.is_script &= self.scope.owner is not self.file
        source, clause = field(node, "source"), child_of_type(node, "export_clause")
        if source:
            self._reexport(node, self.name_of(source), clause)
        elif clause:
            for item in self.children(clause):
                if name := field(item, "name"):
                    exported = self.name_of(field(item, "alias") or name)
                    self._exported_names.append((self.scope.owner, exported, name))
        elif declaration := field(node, "declaration"):
            if child_of_type(node, "default") and (name := field(declaration, "name")):
                self._exported_names.append((self.scope.owner, "default", name))
        elif value := field(node, "value"):
            self._export_value("default", node, value)
        elif child_of_type(node, "=") and (value := inner(node)):
            self._export_whole(node, value)

    def _reexport(self, node: Node, specifier: str, clause: Node | None) -> None:
        module, owner = partial(self.build.module, specifier), self.scope.owner
        self.add_import(module(), node)
        if clause:
            for item in self.children(clause):
                if name := field(item, "name"):
                    exported = self.name_of(field(item, "alias") or name)
                    self.add_export(exported, module(self.name_of(name)), item, owner)
        elif namespace := child_of_type(node, "namespace_export"):
            self.add_export(self.name_of(namespace.children[-1]), module(), node, owner)
        else:
            self.add_star_import(module(), shared=True)

    def _export_value(self, name: str, node: Node, given: Node) -> None:
        value = assigned(given) or given
        owner = self.scope.owner if self.scope.owner.role == "module" else self.file
        if value.type == "identifier":
            self._exported_names.append((owner, name, value))
        elif specifier := self.specifier(value, b"require"):
            self.add_export(name, self.build.module(specifier, "default"), node, owner)
        else:
            if value.id not in self.holders:
                self.holders[value.id] = self._define_exported(name, node, given, value)
            self.holders[value.id].visibility = "public"
            self.add_export(name, partial(self.path_to, self.holders[value.id]), node, owner)

    def _define_exported(self, name: str, node: Node, given: Node, value: Node) -> Declaration:
        """A default export with no name of its own is named after its file."""
        if name == "default":
            own_name = field(value, "name")
            name = self.text(own_name) if own_name else FILE_NAME
        if function_in(value):
            return self.define_function(name, node, value, is_bound=False)
        if value.type == "class":
            return self.define_class(name, node, value, is_bound=False)
        constant = self.define("constant", name, node, {"value": [given], "unbound": []})
        if name == FILE_NAME and value.type == "object" and node.type != "export_statement":
            constant.kind = None  # `module.exports = { ... }` is the module itself.
        return constant

    def _export_whole(self, node: Node, value: Node) -> None:
        """`module.exports = value`, which is the default export, and whose members are exports."""
        self._export_value("default", node, value)
        if specifier := self.specifier(value, b"require"):
            self.star_imports.append((self.file, self.build.module(specifier), True, None))
        else:
            self.star_imports.append((self.file, partial(self._members_path, value), True, None))

    def _members_path(self, given: Node) -> int | None:
        value = assigned(given) or given
        holder = self.shapes.get(value.id) or self.holders.get(value.id)
        if value.type == "identifier":
            holder = next((d for d in self.declarations_of(value) if d.spaces & VALUE), None)
        if holder and holder.role == "value" and (held := assigned(field(holder.node, "value"))):
            holder = self.shapes.get(held.id)
        return self.path_to(holder) if holder and holder.role != "alias" else None

    def declare_assignment(self, node: Node, parts: Parts, variant: str) -> None:
        if not self.data.startswith((b"exports.", b"module.exports"), node.start_byte):
            super().declare_assignment(node, parts, variant)
            return
        target, value = field(node, "left"), field(node, "right")
        names = self.dotted_name(target)
        if target and value and (names == EXPORTS[1] or names[:-1] in EXPORTS):
            self.is_commonjs, self.is_script = True, False
            self.ignored.update((target.id, target.children[0].id))
            if names == EXPORTS[1]:
                self._export_whole(node, value)
            elif not self._is_placeholder(value):
                self._export_value(names[-1], node, value)
        else:
            super().declare_assignment(node, parts, variant)

    @staticmethod
    def _is_placeholder(given: Node) -> bool:
        """Compilers start a module with `exports.a = exports.b = void 0`."""
        value = assigned(given) or given
        return value.type == "undefined" or has_type(field(value, "operator"), "void")

    def declare_globals(self, node: Node, parts: Parts, variant: str) -> None:
        """The block of `declare global`, whose declarations are the file's own."""
        self.bodies.add(node.id)
        self._global_blocks.append(node)

    def finish(self) -> None:
        for name, path, is_exported in () if self.is_typed else self.documented_imports():
            if name not in self.scopes[0].bindings and name not in self.scopes[0].members:
                self.scope = self.scopes[0]
                self.add_imported(name, path, self.file.node)
                if is_exported:
                    self.add_export(name, path, self.file.node, self.file).spaces = TYPE
        super().finish()
        for owner, name, node in self._exported_names:
            for declaration in self.declarations_of(node):
                declaration.visibility = "public"
                alias = self.add_export(name, partial(self._export_path, declaration), node, owner)
                alias.spaces, alias.preference = declaration.spaces, declaration.preference
        if self.is_commonjs and not any(d.name == "default" for d in self.declarations):
            self.add_export("default", self.path_to(self.file), self.file.node, self.file)
        if self.is_script or self._global_blocks:
            self._add_globals()

    def _add_globals(self) -> None:
        for (owner, name), declarations in self.named.items():
            for declaration in declarations if owner is self.file else ():
                start = declaration.start
                in_block = any(b.start_byte < start < b.end_byte for b in self._global_blocks)
                if declaration.placement != "none" and (self.is_script or in_block):
                    declaration.placement, declaration.visibility = "shared", "public"
                    self.facts.add(Global(name, not self.is_typed))

    def _export_path(self, declaration: Declaration) -> int:
        return self.path_to(declaration, ["default"] if declaration in self.required else (), ANY)
