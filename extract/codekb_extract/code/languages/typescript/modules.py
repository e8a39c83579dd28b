"""Imports and exports, of ES modules and of CommonJS."""

from functools import partial

from tree_sitter import Node

from codekb_extract.code.descriptions import comment_text
from codekb_extract.code.languages.typescript.objects import TypeScriptObjects
from codekb_extract.code.languages.typescript.syntax import (
    child_of_type,
    field,
    has_type,
    inner,
    unwrap,
)
from codekb_extract.code.scopes import Declaration, LazyPath, Parts
from codekb_extract.code.tables import ANY
from codekb_extract.facts import Facts
from codekb_extract.source import Source
from codekb_extract.symbols import FILE_NAME

EXPORTS = (["exports"], ["module", "exports"])
FILE_TAGS = ("@file", "@module", "@packageDocumentation")


class TypeScriptModules(TypeScriptObjects):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self._exported_names: list[tuple[Declaration, str, Node]] = []
        """Each owner that exports a bare name, the name that it is exported as, and its node."""
        self._is_commonjs = False

    def begin(self) -> None:
        super().begin()
        top = self.file.node.child(0) if self.file.node.child_count else None
        if top and top.type == "comment" and any(tag in self.text(top) for tag in FILE_TAGS):
            self.file.doc = comment_text([self.text(top)])

    def add_imported(self, name: Node, target: LazyPath) -> Declaration:
        """Bind a name straight to a path, which spares the resolver a step at each use."""
        alias = self.declare(self.text(name), "alias", name)
        alias.target, alias.placement = target, "none"
        self.ignored.add(name.id)
        self.bind_declaration(alias.name, alias)
        return alias

    def add_export(
        self, name: str, target: LazyPath, node: Node, owner: Declaration
    ) -> Declaration:
        """Let other files reach a path under a name, which means nothing in this file."""
        alias = self.declare(name, "alias", node, parent=owner)
        alias.target = target
        return alias

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        required = child_of_type(node, "import_require_clause")
        source = field(required or node, "source")
        if source is None:
            return
        module = partial(self.build.module, self.name_of(source))
        self.add_import(module(), node)
        if required:
            self.required.add(self.add_imported(required.children[0], module()))
        for clause in self.children(child_of_type(node, "import_clause")):
            if clause.type == "identifier":
                self.add_imported(clause, module("default"))
            elif clause.type == "namespace_import":
                self.add_imported(clause.children[-1], module())
            for item in self.children(clause) if clause.type == "named_imports" else ():
                if name := field(item, "name"):
                    self.add_imported(field(item, "alias") or name, module(self.name_of(name)))

    def declare_import_alias(self, node: Node, parts: Parts, variant: str) -> None:
        name, *_, target = self.children(node)
        if names := self.dotted_name(target):
            self.add_imported(name, partial(self.path, names, target))
            if has_type(node.parent, "export_statement"):
                self._exported_names.append((self.scope.owner, self.text(name), name))

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        target, value, names = field(node, "name"), field(node, "value"), list[str]()
        if value and value.type == "member_expression":
            value, names = value.children[0], [self.text(value.children[-1])]
        specifier = self.specifier(value, b"require")
        if target is None or specifier is None or target.type == "array_pattern":
            super().declare_variable(node, parts, variant)
        elif target.type == "identifier":
            alias = self.add_imported(target, self.build.module(specifier, *names))
            if not names:
                self.required.add(alias)
        else:
            for item in self.children(target):
                key = field(item, "key") or field(item, "left") or item
                name = field(item, "value") or key
                if name.child_count:
                    self.bind_pattern(name, None, self.scope)
                else:
                    self.add_imported(name, self.build.module(specifier, *names, self.name_of(key)))

    def declare_export(self, node: Node, parts: Parts, variant: str) -> None:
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
        """Export an expression. What has no name of its own is named after the file."""
        value = unwrap(given) or given
        while value.type == "assignment_expression" and (right := field(value, "right")):
            value = right
        owner = self.scope.owner if self.scope.owner.role == "module" else self.file
        own_name = field(value, "name") if name == "default" else None
        label = self.text(own_name) if own_name else FILE_NAME if name == "default" else name
        if value.type == "identifier":
            self._exported_names.append((owner, name, value))
        elif specifier := self.specifier(value, b"require"):
            self.add_export(name, self.build.module(specifier, "default"), node, owner)
        elif value.id not in self.functions and value.id not in self.shapes:
            self.open_scope(node)
            if function := self.function_in(value):
                declaration = self.define_function(label, node, function)
            elif value.type == "class":
                declaration = self.define_class(label, node, value)
            else:
                declaration = self.define("constant", label, node, {"value": [given]})
            declaration.visibility = "public"
            self.add_export(name, partial(self.path_to, declaration), node, owner)

    def _export_whole(self, node: Node, value: Node) -> None:
        """`module.exports = value`, which is the default export, and whose members are exports."""
        self._export_value("default", node, value)
        if specifier := self.specifier(value, b"require"):
            self.star_imports.append((self.file, self.build.module(specifier), True))
        else:
            self.star_imports.append((self.file, partial(self._members_path, value), True))

    def _members_path(self, value: Node) -> int | None:
        holder = self.shapes.get(value.id)
        for declaration in self.declarations_of(value) if value.type == "identifier" else ():
            given = unwrap(field(declaration.node, "value"))
            if declaration.role in ("type", "module"):
                holder = declaration
            elif declaration.role == "value":
                holder = self.shapes.get(declaration.node.id) or self.shapes.get(
                    given.id if given else 0
                )
        return self.path_to(holder) if holder else None

    def declare_assignment(self, node: Node, parts: Parts, variant: str) -> None:
        target, value = field(node, "left"), field(node, "right")
        could_export = self.data.startswith((b"exports.", b"module.exports"), node.start_byte)
        names = self.dotted_name(target) if could_export else []
        if target and value and (names == EXPORTS[1] or names[:-1] in EXPORTS):
            self._is_commonjs = True
            self.ignored.update((target.id, target.children[0].id))
            if names == EXPORTS[1]:
                self._export_whole(node, value)
            elif not self._is_placeholder(value):
                self._export_value(names[-1], node, value)
        else:
            super().declare_assignment(node, parts, variant)

    @staticmethod
    def _is_placeholder(value: Node) -> bool:
        """Compilers start a module with `exports.a = exports.b = void 0`."""
        while value.type == "assignment_expression":
            value = value.children[-1]
        return value.type == "undefined" or has_type(field(value, "operator"), "void")

    def finish(self) -> None:
        super().finish()
        for owner, name, node in self._exported_names:
            for declaration in self.declarations_of(node):
                declaration.visibility = "public"
                alias = self.add_export(name, partial(self._export_path, declaration), node, owner)
                alias.spaces, alias.preference = declaration.spaces, declaration.preference
        if self._is_commonjs and not any(d.name == "default" for d in self.declarations):
            self.add_export("default", self.path_to(self.file), self.file.node, self.file)

    def _export_path(self, declaration: Declaration) -> int:
        return self.path_to(declaration, ["default"] if declaration in self.required else (), ANY)
