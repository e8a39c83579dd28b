"""Structs, unions, classes, enums and typedefs."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.cpp.places import Places
from codekb_extract.subjects.code.languages.cpp.syntax import (
    Declarator,
    qualified,
    unwrap,
    with_templates,
)
from codekb_extract.subjects.code.languages.cpp.types import BUILT_IN, WRITTEN, Types
from codekb_extract.subjects.code.scopes import Binding, Declaration, LazyType, Parts, Scope
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

KINDS = {
    "struct_specifier": "struct",
    "union_specifier": "struct",
    "class_specifier": "class",
    "enum_specifier": "enum",
}
NAMED_TYPES = ("type_identifier", "qualified_identifier", "template_type", "dependent_type")
SCOPED_ENUM = re.compile(rb"enum\s+(?:class|struct)\b")
IS_FULL = re.compile(rb"template\s*<\s*>")
PARTIAL = "?"
"""Ends the name of a partial specialization, which no arguments are known to mean."""
CONVERSION = "implicit operator"


def add_conversion(reader: Language, node: Node, source: LazyType, target: LazyType) -> None:
    """Let overloads take a value of one type for a parameter of another."""
    conversion = reader.declare(CONVERSION, "function", node, parent=reader.file)
    conversion.placement, conversion.type = "none", target
    conversion.scope = Scope(0, 0, 0, None, conversion, node)
    conversion.scope.parameters.append(Binding("", 0, 0, type=source))


class Records:
    def __init__(self, reader: Language, places: Places, types: Types) -> None:
        self._reader, self._places, self._types = reader, places, types
        self._sections: dict[Declaration, list[tuple[int, str]]] = {}
        """Where each `public:` and the like of a class starts."""
        self._announced: list[tuple[Declaration, str, Node]] = []
        """The nested classes that have no body within their class."""
        self.derived: set[Declaration] = set()
        """The classes that have bases."""

    def visibility(self, member: Declaration) -> str:
        sections = self._sections.get(member.parent, ()) if member.parent else ()
        return next((word for start, word in reversed(sections) if start <= member.start), "public")

    def declare_record(self, node: Node, parts: Parts, variant: str) -> None:
        reader, places = self._reader, self._places
        whole, body = with_templates(node), node.child_by_field_name("body") or node
        written, holder = node.child_by_field_name("name"), node.parent
        if holder and holder.type == "type_definition":
            whole = holder if written is None else whole
            written = written or self._only_name(holder)
        names, is_rooted, arguments = qualified(written) if written else ([], False, None)
        outer = reader.scope.owner
        places.enter_classes([*map(reader.text, names[:-1])], whole, is_rooted=is_rooted)
        if names:
            record = places.define(KINDS[node.type], reader.text(names[-1]), whole, body.start_byte)
            record.visibility = self.visibility(record)
            record.doc = record.doc or (places.doc(holder.start_byte) if holder else None)
            self._place(record, [*map(reader.text, names)], arguments, outer)
        else:
            record = reader.declare_nameless(node)
            if holder and outer.role == "type" and not holder.child_by_field_name("declarator"):
                reader.add_base(outer, partial(reader.exact_type, record), "delegates", node)
        self._types.records[node.id], record.is_searched = record, reader.implicit_members
        reader.open_scope(whole if names else node, record, body=body)
        places.add_template_parameters(whole)
        if node.type == "enum_specifier":
            if not SCOPED_ENUM.match(reader.data, node.start_byte):
                reader.add_base(record, partial(self._types.library, "$int"), "delegates", node)
        elif reader.implicit_members:
            self._read_class(record, node, body)

    @staticmethod
    def _only_name(typedef: Node) -> Node | None:
        """The `T` of `typedef struct {...} T, *Pointer`."""
        declarators = typedef.children_by_field_name("declarator")
        return next((d for d in declarators if d.type == "type_identifier"), None)

    def _place(
        self, record: Declaration, names: list[str], arguments: Node | None, outer: Declaration
    ) -> None:
        reader, places = self._reader, self._places
        record.spaces = TYPE | WRITTEN | (CALL if reader.overloads else 0)
        record.label = ".".join(names)
        branch = places.branch(record.start)
        # A function hides a class of its name, and the default build's class hides another's.
        record.preference = 2 if branch and not branch.is_default else 1
        if arguments:
            # It is found by all that its head spells, and so only by the very same arguments.
            record.short_name, record.name = record.name, self._types.spelled(names[-1], arguments)
            record.label += " ".join(reader.text(arguments).split())
            record.name += PARTIAL if not IS_FULL.match(reader.data, record.node.start_byte) else ""
            self._types.specializations[record.name] = record
            record.placement = "none" if len(names) > 1 else "shared"
        elif len(names) > 1:
            record.placement = "none"
            alias = reader.declare("::".join(names[-2:]), "alias", record.node, parent=outer)
            alias.target = reader.path_to(record)
        elif outer.role == "namespace" and places.is_internal(record.node, []):
            record.placement = "shared" if places.is_header else "private"
        reader.publish(record)
        if branch and not branch.is_default and record.placement != "none":
            own = reader.bind(record.name, branch.start, end=branch.end)
            own.declaration, own.spaces, own.is_narrowing = record, record.spaces, True

    def _read_class(self, record: Declaration, node: Node, body: Node) -> None:
        reader = self._reader
        default = "private" if node.type == "class_specifier" else "public"
        labels = [c for c in body.named_children if c.type == "access_specifier"]
        self._sections[record] = [(0, default), *((c.start_byte, reader.text(c)) for c in labels)]
        for clause in (c for c in node.named_children if c.type == "base_class_clause"):
            self.derived.add(record)
            for base in (c for c in clause.named_children if c.type in NAMED_TYPES):
                reader.add_base(record, base, "extends", base)

    def announce(self, specifier: Node) -> None:
        """`struct Impl;` in a class."""
        name, owner = specifier.child_by_field_name("name"), self._reader.scope.owner
        if name and owner.role == "type" and not specifier.child_by_field_name("body"):
            self._announced.append((owner, self._reader.text(name), specifier))

    def link_announced(self) -> None:
        """A nested class that is defined elsewhere lies in a namespace, as `Outer::Inner`."""
        reader = self._reader
        for owner, name, node in self._announced:
            if owner.scope and name not in owner.scope.members:
                alias = reader.declare(name, "alias", node, parent=owner)
                alias.target = reader.build.path(
                    "scope", owner.number, None, [f"{owner.short_name or owner.name}::{name}"]
                )
                alias.spaces = TYPE | WRITTEN | CALL

    def declare_enumerator(self, node: Node, parts: Parts, variant: str) -> None:
        reader, enum = self._reader, self._reader.scope.owner
        constant = self._places.define("constant", reader.text(parts["name"][0]), node)
        constant.type, constant.spaces = partial(reader.exact_type, enum), VALUE
        reader.publish(constant)
        is_scoped = SCOPED_ENUM.search(reader.data, enum.node.start_byte, reader.scope.body_start)
        inner, outer = reader.scope, reader.scope.outer
        if outer and not is_scoped:
            reader.scope = outer
            is_shared = self._places.is_header or outer.owner.role == "type"
            alias = reader.declare(constant.name, "alias", node)
            alias.target, alias.spaces = reader.path_to(constant), VALUE
            alias.placement = "shared" if is_shared else "private"
            reader.publish(alias)
            reader.scope = inner

    def declare_concept(self, node: Node, parts: Parts, variant: str) -> None:
        reader, whole = self._reader, with_templates(node)
        concept = self._places.define("type", reader.text(parts["name"][0]), whole)
        reader.publish(concept)
        reader.open_scope(whole, concept)
        self._places.add_template_parameters(whole)

    def declare_typedef(self, node: Node, parts: Parts, variant: str) -> None:
        base = node.child_by_field_name("type")
        if base and node.type == "alias_declaration":
            declarator = unwrap(base.child_by_field_name("declarator"))
            declarator.name = node.child_by_field_name("name")
            self._typedef(with_templates(node), base, declarator)
            return
        has_body = base is not None and base.child_by_field_name("body") is not None
        is_nameless = base is not None and has_body and not base.child_by_field_name("name")
        own_name = self._only_name(node) if is_nameless else None
        written = [d for d in node.children_by_field_name("declarator") if d != own_name]
        for declarator_node in written:
            whole = declarator_node if has_body or len(written) > 1 else node
            self._typedef(whole, node, unwrap(declarator_node))

    def _typedef(self, whole: Node, holder: Node, declarator: Declarator) -> None:
        """One that only renames a type is an alias. Any other is a type that delegates."""
        reader, places = self._reader, self._places
        base = holder.child_by_field_name("type")
        if base is None or declarator.name is None:
            return
        name = reader.text(declarator.name)
        named = base.child_by_field_name("name") if base.type in KINDS else base
        declarator.is_function_pointer |= declarator.function is not None
        is_plain = not (declarator.pointers or declarator.is_function_pointer)
        if is_plain and named and reader.text(named) == name:
            return
        typedef = places.define("type", name, whole, min(whole.end_byte, whole.start_byte + 200))
        typedef.visibility, owner = self.visibility(typedef), reader.scope.owner
        is_shared = places.is_header or owner.role == "type"
        typedef.placement, typedef.spaces = "shared" if is_shared else "private", TYPE | WRITTEN
        branch = places.branch(typedef.start)
        typedef.preference = 2 if branch and not branch.is_default else 1
        type_ = self._types.declared(holder, declarator)
        target, is_renaming = self._target(named) if named and is_plain else (None, False)
        if target is not None:
            alias = reader.declare(name, "alias", whole)
            alias.target, alias.placement = target, typedef.placement
            alias.preference, alias.spaces = typedef.preference, TYPE * is_renaming | CALL
            if not reader.overloads:
                alias.spaces = TYPE
            typedef.spaces = WRITTEN if is_renaming else typedef.spaces
            reader.publish(alias)
        reader.publish(typedef)
        reader.add_base(typedef, type_, "delegates", base)
        if whole.type == "template_declaration":
            reader.open_scope(whole, typedef)
            places.add_template_parameters(whole)

    def _target(self, written: Node) -> tuple[int | None, bool]:
        """The path of the class that a typedef names, and whether that is all that it says."""
        reader = self._reader
        if written.type in ("primitive_type", "sized_type_specifier"):
            return self._head(reader.type_of(written)), True
        if written.type not in NAMED_TYPES:
            return None, False
        parts, is_rooted, _ = qualified(written)
        names = [*map(reader.text, parts)]
        if names and names[-1] in BUILT_IN:
            return self._head(self._types.library(BUILT_IN[names[-1]])), True
        path = self._places.path_from(names, is_rooted=is_rooted) if names else None
        return path, path is not None and "<" not in reader.text(written)

    @staticmethod
    def _head(type_: Type) -> int | None:
        return type_[0][1] if type_ else None
