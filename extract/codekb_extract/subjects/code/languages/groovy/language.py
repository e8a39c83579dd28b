"""Groovy's settings, and the hooks by which it departs from the engine."""

from functools import partial
from typing import ClassVar

from tree_sitter import Node, Tree

from codekb_extract.api.source import Source
from codekb_extract.api.syntax import edited_tree
from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.groovy.parsing import respellings
from codekb_extract.subjects.code.languages.java.descriptions import TEST_ANNOTATIONS
from codekb_extract.subjects.code.languages.java.properties import PROPERTY
from codekb_extract.subjects.code.modifiers import describe_head
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

PRIMITIVES = ("boolean", "byte", "char", "double", "float", "int", "long", "short")


class Groovy(Language):
    family, syntax = "java", "groovy"
    grammar = "dekobon_tree_sitter_groovy:language"
    queries = ("groovy.scm",)
    identifiers = frozenset({"identifier", "type_identifier"})
    implicit_members = overloads = True
    spaces: ClassVar = {
        **dict.fromkeys(("type", "namespace"), TYPE),
        **dict.fromkeys(("function", "constructor"), CALL),
        "value": VALUE,
        "local": VALUE | CALL,
    }
    transparent = frozenset({"parenthesized_expression"})
    literals: ClassVar = {
        "string_literal": "String",
        "closure": "Closure",
        "list_literal": "List",
        "map_literal": "Map",
    }
    iteration: ClassVar = {"": ("iterator", "next")}

    @classmethod
    def parse(cls, source: Source) -> Tree:
        return edited_tree(source, cls.grammar, respellings(source.data))

    def begin(self) -> None:
        root, end = self.file.node, self.file.end
        self._root = self.open_namespace("", root, end)
        # Every file sees Groovy's own library, so no name is certainly missing from it.
        self.add_star_import(self._path(["groovy"]), shared=False)
        for package in (c for c in root.named_children if c.type == "package_declaration"):
            self.open_namespace(".".join(self.names_in(package)[1:]), root, end)

    def _path(self, names: list[str]) -> int:
        return self.build.path("scope", self._root.number, None, names)

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        names, alias = self.names_in(parts["path"][0]), first(parts, "name")
        self.add_import(self._path(names), node)
        if "*" in self.text(node):
            self.add_star_import(self._path(names), shared=False)
        else:
            name = self.text(alias) if alias else names[-1]
            self.add_alias(name, self._path(names), node, shared=False)

    def declare_scope(self, node: Node, parts: Parts, variant: str) -> None:
        """The block that was put around a nested class is none."""
        if node.children[0].end_byte > node.start_byte:
            self.open_scope(node)

    def declare_closure(self, node: Node, parts: Parts, variant: str) -> None:
        super().declare_closure(node, parts, variant)
        self.bind("it", node.start_byte)

    def declare_parameter(self, node: Node, parts: Parts, variant: str) -> None:
        name = parts["name"][0]
        if name.id not in self.declared:
            self.declared.add(name.id)
            parameter = self.add_parameter(self.text(name), first(parts, "type"))
            parameter.is_optional, parameter.is_variadic = "value" in parts, bool(variant)

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        node = above = declaration.node
        describe_head(self, declaration, node.children)
        while above.parent and above.parent.start_byte == node.start_byte and above.parent.parent:
            above = above.parent
        declaration.doc = self.doc_comment(above, ("/**",))
        declaration.name = declaration.name.strip("\"'")
        declaration.is_test = any(a[1:] in TEST_ANNOTATIONS for a in declaration.attributes)
        if node.type == "enum_constant":
            declaration.type = partial(self.exact_type, declaration.parent)
        elif declaration.kind == "function":
            declaration.placement = "private"  # What a script declares, no other file sees.
        elif declaration.kind == "class":
            root = partial(self.build.library_type, "GroovyObject")
            self.add_base(declaration, root, "delegates", node)

    def type_of_type_identifier(self, node: Node) -> Type:
        name = self.text(node)
        if name in PRIMITIVES:
            return self.build.library_type(f"${name}")
        return self.named_type([name], node) if name else ()

    def type_of_qualified_type(self, node: Node) -> Type:
        self.ignore_within(node)
        return self.named_type(self.names_in(node), node)

    def read_type_name(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self.ignored:
            self.type_of(node)

    def named_value(self, name: str, node: Node, spaces: int = READ) -> Value:
        if name in ("this", "super"):
            return self.self_value(self.enclosing_type(node), "self" if name == "this" else name)
        return super().named_value(name, node, spaces)

    def value_of_field_access(self, node: Node, spaces: int) -> Value:
        """A getter of Java's is a property here."""
        return self.default_value(node, spaces if spaces == CALL else spaces | PROPERTY)

    value_of_safe_navigation_expression = value_of_field_access

    def value_of_method_pointer_expression(self, node: Node, spaces: int) -> Value:
        return self.default_value(node, CALL)

    def callee_name(self, node: Node) -> Node | None:
        while node.type in ("generic_type", "qualified_type"):
            node = node.named_children[0 if node.type == "generic_type" else -1]
        return super().callee_name(node)

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        head, written = parts["callee"][0], self.children(parts["arguments"][0])
        # All named arguments together are one map, which comes first.
        arguments: list[tuple[None, LazyValue]] = [
            (None, argument) for argument in written if argument.type != "named_argument"
        ]
        if len(arguments) < len(written):
            arguments.insert(0, (None, partial(self.build.literal, "Map")))
        at = self.callee_name(head)
        name = self.text(at) if at else None
        if name in ("this", "super") and (class_ := self.enclosing_type(head)):
            bases = (b for owner, b, how, _ in self.bases if owner is class_ and how == "extends")
            type_ = next(bases, None) if name == "super" else partial(self.exact_type, class_)
            return self.add_call(self.instance_of(type_), name, head, arguments)
        callee = self.instance_of(head) if variant else self.value_of(head, CALL)
        if head == at and not variant and (callee is None or self.build.names[callee] != name):
            name = None
        return self.add_call(callee, name, at or head, arguments, is_indirect=name is None)
