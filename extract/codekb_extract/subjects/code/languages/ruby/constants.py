"""Classes, modules and other constants. Any file may open a class again, so each is partial."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.ruby.methods import FACTORIES, Methods
from codekb_extract.subjects.code.languages.ruby.selves import Self, Selves
from codekb_extract.subjects.code.languages.ruby.syntax import (
    CONSTANT,
    CONSTANT_PATH,
    CONSTANTS,
    arguments,
    comment_above,
    word,
)
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts
from codekb_extract.subjects.code.tables import STATIC, TYPE, VALUE

GENERIC = re.compile(r"(?m)^@generic (\w+)")
CORE = (
    *("Array", "Date", "DateTime", "File", "Float", "Hash", "Integer", "NilClass", "Numeric"),
    *("Range", "Regexp", "Set", "String", "Symbol", "Time"),
)
UNWRITTEN = 1000
"""The preference of a module that is only named, as `Shop` is in `class Shop::Cart`."""


class Constants:
    def __init__(self, reader: Language, selves: Selves, methods: Methods) -> None:
        self._reader, self._selves, self._methods = reader, selves, methods
        self._root = reader.scope.owner

    def declare_module(self, node: Node, parts: Parts, variant: str) -> None:
        reader, name = self._reader, node.child_by_field_name("name")
        if name is None or not CONSTANT_PATH.fullmatch(reader.text(name)):
            return
        clause = node.child_by_field_name("superclass")
        header = clause or name
        class_ = self._open(node.type, name, node, header.end_byte)
        base = reader.inner(clause) if clause else None
        if base and base.type == "call":
            self._use_factory(class_, base)
        elif base:  # `ActiveRecord::Migration[7.1]` has its name in front.
            self._extend(class_, base.children[0] if base.type == "element_reference" else base)

    def _open(self, kind: str, name: Node, node: Node, header_end: int) -> Declaration:
        reader = self._reader
        reader.ignore_within(name)
        *outer, last = names = reader.text(name).split("::")
        parent = self._holder(outer, name)
        class_ = self._declare_part(last, node, kind, parent)
        class_.label, class_.visibility = ".".join(filter(None, names)), "public"
        class_.signature = one_line(reader.data[node.start_byte : header_end].decode())
        class_.doc, class_.is_searched = comment_above(reader, node), True
        scope = reader.open_scope(node, class_)
        scope.body_start = header_end
        self._selves.of_scopes[scope] = Self(class_, STATIC)
        self._selves.open_section(node)
        if parent is self._root and last in CORE and "@generic" not in (class_.doc or ""):
            # It only adds methods to a class of Ruby's. The stub, which declares some, is generic.
            class_.placement, class_.attached_to = "none", reader.build.path("library", None, last)
        for parameter in GENERIC.findall(class_.doc or ""):
            reader.add_type_parameter(parameter, node)
        if last == "ClassMethods" and parent.role == "type":  # A concern extends its includer.
            reader.add_base(parent, partial(reader.exact_type, class_), "delegates", node)
        return class_

    def _declare_part(
        self, name: str, node: Node, kind: str | None, parent: Declaration
    ) -> Declaration:
        part = self._reader.declare(name, "type", node, kind, parent)
        part.spaces, part.modifiers, part.preference = TYPE | STATIC, ["partial"], UNWRITTEN
        part.namespace = f"{parent.namespace}.{name}".lstrip(".")
        return part

    def _holder(self, names: list[str], node: Node) -> Declaration:
        """What the names in front of a constant's own stand for."""
        holder: Declaration | None = self._reader.scope.owner
        while holder and holder.role not in ("type", "namespace"):
            holder = holder.parent
        around = holder
        while names and around and around.name != names[0]:
            around = around.parent
        if names and around:  # The first is a module around it, or is empty for the outermost.
            holder, names = around, names[1:]
        holder = holder or self._root
        for name in names:
            holder = self._declare_part(name, node, None, holder)
        return holder

    def _extend(self, class_: Declaration, base: Node) -> None:
        reader, written = self._reader, self._reader.text(base)
        if written == class_.name and class_.parent and (outer := class_.parent.parent):
            # Its own name is not defined yet, so this means a class further out.
            path = reader.build.path("scope", outer.number, None, [written], TYPE)
            reader.ignored.add(base.id)
            reader.add_base(class_, lambda: (("", path, None),), "extends", base)
        elif base.type in CONSTANTS:
            reader.add_base(class_, base, "extends", base)
        if written.endswith("ActiveRecord::Base"):
            reader.add_base(class_, partial(reader.build.library_type, "Record"), "delegates", base)

    def _use_factory(self, class_: Declaration, call: Node) -> None:
        """`Class.new(Base)` names a base, and `Struct.new(:a, :b)` has attributes."""
        reader = self._reader
        for given in arguments(reader, call)[0]:
            if given.type == "simple_symbol":
                self._methods.add_attribute(word(reader, given) or "", given, writes=True)
            elif reader.text(call).startswith("Class.new"):
                self._extend(class_, given)
        reader.add_base(class_, partial(reader.build.library_type, "Struct"), "delegates", call)

    def assign(self, target: Node, value: LazyValue) -> None:
        reader, written = self._reader, self._reader.text(target)
        if not CONSTANT_PATH.fullmatch(written):
            return
        node, given = target.parent or target, value if isinstance(value, Node) else None
        if (
            given
            and given.type == "call"
            and (made := FACTORIES.match(reader.data, given.start_byte))
        ):
            block = given.child_by_field_name("block")
            method = given.child_by_field_name("method")
            if method and method.end_byte == made.end():
                kind = "module" if made[1] == b"Module" else "class"
                end = block.start_byte if block else given.end_byte
                self._use_factory(self._open(kind, target, node, end), given)
                self._methods.bodies.add(block.id if block else 0)
                return
        reader.ignore_within(target)
        *outer, name = written.split("::")
        constant = reader.declare(name, "value", node, "constant", self._holder(outer, target))
        constant.spaces, constant.preference, constant.values = VALUE, 1, [value]
        constant.doc, constant.visibility = comment_above(reader, node), "public"
        constant.label = written.removeprefix("::").replace("::", ".")
        if given and given.type in CONSTANTS and not name.isupper():
            constant.role, constant.spaces = "alias", CONSTANT
            constant.target = partial(self.path, given, CONSTANT)

    def path(self, node: Node, spaces: int) -> int | None:
        reader, written = self._reader, self._reader.text(node)
        if not CONSTANT_PATH.fullmatch(written):
            return None
        first, *rest = names = written.split("::")
        if not first:
            return reader.build.path("scope", self._root.number, None, rest, spaces)
        return reader.path(names, node, spaces)

    def value_of_constant(self, node: Node, spaces: int) -> Value:
        reader, name = (
            self._reader,
            self._reader.text(node.children[-1] if node.child_count else node),
        )
        if (path := self.path(node, CONSTANT)) is not None:
            return reader.build.named(name, path, CONSTANT)
        holder = reader.value_of(node.child_by_field_name("scope"))  # As in `self.class::LIMIT`.
        return reader.build.member(holder, name, CONSTANT)

    value_of_scope_resolution = value_of_constant

    def type_of_constant(self, node: Node) -> Type:
        path = self.path(node, TYPE)
        return () if path is None else (("", path, None),)

    type_of_scope_resolution = type_of_constant

    def read_constant(self, node: Node, parts: Parts, variant: str) -> None:
        reader, name = self._reader, node.children[-1] if node.child_count else node
        if node.id not in reader.ignored:
            reader.mention(reader.value_of(node), reader.text(name), name)
        # Only the last name is a use. The ones before it say where that is.
        for part in node.named_children:
            if part.type in CONSTANTS:
                reader.ignored.add(part.id)
