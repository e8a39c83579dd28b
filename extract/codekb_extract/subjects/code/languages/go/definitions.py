"""Go's named types, their fields and methods, and how each declaration is described."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import DeclarationPass
from codekb_extract.subjects.code.descriptions import doc_comment, one_line
from codekb_extract.subjects.code.languages.go.packages import Packages
from codekb_extract.subjects.code.languages.go.signatures import Signatures
from codekb_extract.subjects.code.scopes import Declaration, Parts

GROUPS = ("type_declaration", "var_declaration", "const_declaration")
RECEIVER_TYPE = re.compile(r"(\w+)\s*(\[.*\])?[\s,)]*$")


class Definitions:
    def __init__(self, reader: DeclarationPass, packages: Packages, signatures: Signatures) -> None:
        self._reader, self._packages, self._signatures = reader, packages, signatures

    def describe(self, declaration: Declaration) -> None:
        reader, node = self._reader, declaration.node
        declaration.visibility = "public" if declaration.name[:1].isupper() else "package"
        # Outside parentheses, the keyword and the comment belong to the one declaration.
        group = node.parent
        if group and group.type in GROUPS and group.child_count == 2:
            declaration.start, node = group.start_byte, group
        declaration.doc = doc_comment(reader, node)
        if declaration.role != "function":
            declaration.signature = one_line(reader.text(node).partition("\n")[0]).rstrip(" {")
        if declaration.name in ("_", "init"):
            declaration.placement = "none"
        if receiver := node.child_by_field_name("receiver"):
            self._attach(declaration, receiver)
        if declaration.kind == "method":
            reader.deferred.append(partial(self._signatures.write_method, declaration))

    def _attach(self, method: Declaration, receiver: Node) -> None:
        reader = self._reader
        method.placement, method.preference = "none", int(self._packages.other_build is not None)
        if found := RECEIVER_TYPE.search(reader.text(receiver)):
            method.label = f"{found[1]}.{method.name}"
            method.attached_to = reader.build.path("scope", reader.file.number, None, (found[1],))

    def declare_named_type(self, node: Node, parts: Parts, variant: str) -> None:
        """`type A B` and `type A = B`. A struct or an interface was declared by its own pattern."""
        reader, target = self._reader, parts["value"][0]
        if reader.scope.owner.node != node:
            declared = reader.define("type", reader.text(parts["name"][0]), node, {})
            reader.add_base(declared, target, "delegates", node)
            if node.type == "type_alias":
                reader.deferred.append(partial(self._signatures.write_alias, declared, target))

    def _define_member(self, kind: str, name: Node, node: Node, parts: Parts) -> None:
        """The members of a type that is no symbol are no symbols either."""
        is_symbol = self._reader.scope.owner.kind is not None
        member = self._reader.define(kind, self._reader.text(name), node, parts)
        member.kind = kind if is_symbol else None

    def declare_method_element(self, node: Node, parts: Parts, variant: str) -> None:
        self._define_member("method", parts["name"][0], node, parts)

    def declare_fields(self, node: Node, parts: Parts, variant: str) -> None:
        names = node.children_by_field_name("name")
        for name in names:
            self._define_member("field", name, node, parts)
        if not names:
            self._embed_field(parts["type"][0], node)

    def _embed_field(self, type_: Node, node: Node) -> None:
        """An embedded type is also a field, named as the type is."""
        reader = self._reader
        reader.scope.owner.base_lookup = "shallowest"
        self._embed(type_, node)
        name = reader.text(type_).partition("[")[0].rpartition(".")[2]
        field = reader.declare(name, "value", node)
        field.type = type_
        reader.publish(field)

    def declare_embedded(self, node: Node, parts: Parts, variant: str) -> None:
        self._embed(node, node)

    def _embed(self, type_: Node, node: Node) -> None:
        owner = self._reader.scope.owner
        self._reader.add_base(owner, type_, "extends", node)
        self._reader.deferred.append(partial(self._signatures.write_embedded, owner, type_))
