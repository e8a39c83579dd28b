"""Solidity's settings, and the hooks by which it departs from the engine."""

from collections.abc import Iterable
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.evaluation import READ
from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.solidity.calls import Calls
from codekb_extract.subjects.code.modifiers import describe_head
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL

FULL_NAMES = {"uint": "uint256", "int": "int256", "address payable": "address"}


class Solidity(Language):
    family = "solidity"
    grammar = "tree_sitter_solidity:language"
    implicit_members = overloads = True
    spaces: ClassVar = {"function": CALL}
    transparent = frozenset({"expression", "parenthesized_expression", "call_argument"})

    def collaborators(self) -> Iterable[object]:
        self._calls = Calls(self)
        return (self._calls,)

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        node = declaration.node
        is_variable = node.type == "state_variable_declaration"
        describe_head(self, declaration, node.children, "internal" if is_variable else "public")
        declaration.doc = self.doc_comment(node, ("///", "/**"))
        declaration.is_virtual |= is_variable and declaration.visibility == "public"
        # Of two bases with one member, the later wins.
        for base in reversed([c for c in node.children if c.type == "inheritance_specifier"]):
            declaration.base_lookup = "c3"
            self.add_base(declaration, self.inner(base), "inherits", base)
        results = self.children(node.child_by_field_name("return_type"))
        if len(results) == 1:
            declaration.type = results[0].child_by_field_name("type")
        # The arguments of its modifiers, which stand above its body, can name its parameters.
        if declaration.role != "type":
            declaration.body = None

    def finish(self) -> None:
        self._calls.attach_library_functions()

    def declare_parameter(self, node: Node, parts: Parts, variant: str) -> None:
        """Results and what a `try` catches look like parameters too."""
        written, type_ = node.child_by_field_name("name"), first(parts, "type")
        name = self.text(written) if written else ""
        if self.scope.is_function and node.parent == self.scope.node:
            self.add_parameter(name, type_)
        elif not self.scope.holds_members:
            self.bind(name, node.end_byte, None, type_)

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        """What a file imports, it also passes on."""
        module = self.build.module(self.text(parts["module"][0]).strip("\"'"))
        self.add_import(module, node)
        members, aliases = map(node.children_by_field_name, ("import_name", "alias"))
        for member in members:
            after = member.next_named_sibling
            name = self.text(after if after and after in aliases else member)
            self.add_alias(name, self.build.extend(module, [self.text(member)]), node, shared=True)
        if aliases and not members:
            self.add_alias(self.text(aliases[0]), module, node, shared=True)
        elif not members:
            self.add_star_import(module, shared=True)

    def type_of_primitive_type(self, node: Node) -> Type:
        return self.build.library_type(FULL_NAMES.get(self.text(node), self.text(node)))

    def named_value(self, name: str, node: Node, spaces: int = READ) -> Value:
        if name in ("this", "super"):
            return self.self_value(self.enclosing_type(node), "self" if name == "this" else name)
        return super().named_value(name, node, spaces)

    def value_of_member_expression(self, node: Node, spaces: int) -> Value:
        return self.default_value(node, spaces | CALL)

    def receiver_value(self, node: Node) -> Value:
        return self._calls.receiver_value(node)

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        return self._calls.site(node)
