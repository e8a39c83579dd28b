"""Interfaces, enums, type aliases and namespaces."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type, generic
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.blocks import Blocks
from codekb_extract.subjects.code.languages.typescript.descriptions import set_exported
from codekb_extract.subjects.code.languages.typescript.generics import add_type_parameters
from codekb_extract.subjects.code.languages.typescript.shapes import Shapes
from codekb_extract.subjects.code.languages.typescript.syntax import (
    dotted_name,
    field,
    name_of,
    operands,
)
from codekb_extract.subjects.code.languages.typescript.types import SAME_MEMBERS
from codekb_extract.subjects.code.scopes import Declaration, Parts, Scope


class Definitions:
    def __init__(self, reader: Language, shapes: Shapes, blocks: Blocks) -> None:
        self._reader, self._shapes, self._blocks = reader, shapes, blocks

    def declare_interface(self, node: Node, parts: Parts, variant: str) -> None:
        self._reader.declare_definition(node, parts, "interface")
        add_type_parameters(self._reader, node)

    def declare_enum(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        reader.declare_definition(node, parts, "enum")
        for member in reader.children(parts["body"][0]):
            reader.define("constant", name_of(reader, field(member, "name") or member), member, {})

    def declare_supertype(self, node: Node, parts: Parts, variant: str) -> None:
        """`extends Omit<Base, "key">` has members of Base without being one."""
        reader = self._reader
        is_derived = node.type == "generic_type" and reader.text(node.children[0]) in SAME_MEMBERS
        reader.add_base(reader.scope.owner, node, "delegates" if is_derived else variant, node)

    def declare_type_alias(self, node: Node, parts: Parts, variant: str) -> None:
        alias = self._reader.define("type", self._reader.text(parts["name"][0]), node, {})
        add_type_parameters(self._reader, node)
        value = field(node, "value")
        if value and value.type == "object_type":
            self._shapes.add(value, alias)
        elif value:
            self._join(alias, value)

    def _join(self, owner: Declaration, type_: Node) -> None:
        """Make the types of a union or an intersection bases, so that each keeps its arguments."""
        reader, (operator, parts) = self._reader, operands(type_)
        if operator == "union_type":
            owner.base_lookup = "each"
        # Members that are written out here come first, since they refine those of the named types.
        for part in sorted(parts, key=lambda part: part.type != "object_type"):
            if operands(part)[0]:
                joined = reader.declare_nameless(part)
                self._join(joined, part)
                base = partial(self._generic_as, reader.scope, joined)
                reader.add_base(owner, base, "delegates", part)
            else:
                reader.add_base(owner, part, "delegates", part)

    def _generic_as(self, alias: Scope, part: Declaration) -> Type:
        """A part of an alias, with the alias's type parameters as its arguments."""
        arguments = [self._reader.named_type([p.name], part.node) for p in alias.type_parameters]
        return generic(self._reader.exact_type(part), arguments)

    def declare_namespace(self, node: Node, parts: Parts, variant: str) -> None:
        """`namespace a.b {}` is two namespaces, and `module "a" {}` has a name that none finds."""
        reader, name, body = self._reader, field(node, "name"), field(node, "body")
        if name is None or body is None:
            return
        self._blocks.share_scope(body)
        reader.ignored.add(name.id)
        for position, part in enumerate(dotted_name(reader, name) or [reader.text(name)]):
            namespace = reader.define("module", part.strip("\"'"), node, {"body": [body]})
            if name.type == "string":
                namespace.placement = "none"
            elif position:
                namespace.start = name.start_byte + reader.text(name).index(f".{part}")
                set_exported(namespace, True)
