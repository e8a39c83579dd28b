"""Classes, objects and aliases, with their bases and the members that the compiler adds."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import FUNCTION, Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.java.types import function_type
from codekb_extract.subjects.code.languages.kotlin.members import Members
from codekb_extract.subjects.code.languages.kotlin.receivers import Receivers
from codekb_extract.subjects.code.languages.kotlin.syntax import (
    BODIES,
    TYPES,
    after,
    child,
    child_among,
)
from codekb_extract.subjects.code.languages.kotlin.types import Types, names_and_arguments
from codekb_extract.subjects.code.scopes import Declaration, LazyType, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE

COMPANION = "Companion"


class Classes:
    def __init__(
        self, reader: Language, types: Types, members: Members, receivers: Receivers
    ) -> None:
        self._receivers = receivers
        self._reader, self._types, self._members = reader, types, members
        self._anonymous: dict[int, Declaration] = {}

    def declare_class(self, node: Node, parts: Parts, variant: str) -> None:
        reader, outer = self._reader, self._reader.scope.owner
        name, body = node.child_by_field_name("name"), child_among(node, BODIES)
        keywords = {part.type for part in node.children}
        words = reader.text(child(node, "modifiers") or name or node).split()
        kind = "interface" if "interface" in keywords else "class"
        kind = "enum" if "modifiers" in keywords and "enum" in words else kind
        written = reader.text(name) if name else COMPANION
        type_ = reader.define(kind, written, node, {"body": [body]} if body else {})
        self._types.add_parameters_of(node)
        bases = self._add_bases(type_, node, "Enum" if kind == "enum" else "Object")
        if variant == "companion":
            self._receivers.companions[outer] = type_
            for base in bases:
                reader.add_base(outer, partial(self._lent, base, outer), "delegates", base)
        elif variant == "object":
            self._members.add_implied("INSTANCE", "value", partial(reader.exact_type, type_))
        elif kind != "interface":
            type_.spaces = TYPE | CALL
            self._members.add_primary_constructor(type_, body)
        elif "fun" in keywords:
            type_.spaces = TYPE | CALL
            reader.add_base(type_, partial(self._function_type, type_), "delegates", node)
        if kind == "enum":
            own = partial(reader.exact_type, type_)
            self._members.add_implied("valueOf", "function", own)
            self._members.add_implied("values", "function", partial(self._of, "Array", own))
            self._members.add_implied("entries", "value", partial(self._of, "List", own))

    def _of(self, collection: str, item: LazyType) -> Type:
        return self._reader.build.library_type(collection, self._reader.type_of(item))

    def _lent(self, base: Node, to: Declaration) -> Type:
        """A class stands for its companion object, and so has the members of that one's bases."""
        is_own = names_and_arguments(self._reader, base)[0][-1] == to.name
        return () if is_own else self._reader.type_of(base)

    def _add_bases(self, type_: Declaration, holder: Node, implicit: str) -> list[Node]:
        reader, bases = self._reader, []
        for specifier in reader.children(child(holder, "delegation_specifiers")):
            call = child(specifier, "constructor_invocation")
            around = call or child(specifier, "explicit_delegation") or specifier
            if base := child_among(around, TYPES):
                is_function = base.type != "user_type"
                relation = "delegates" if is_function else "extends" if call else "inherits"
                reader.add_base(type_, base, relation, base)
                bases.append(base)
        if type_.name != implicit:
            reader.add_base(
                type_, partial(reader.build.library_type, implicit), "delegates", holder
            )
        return bases

    def _function_type(self, interface: Declaration) -> Type:
        """A lambda can stand for a `fun interface`."""
        reader = self._reader
        methods = (d for d in reader.declarations if d.parent is interface and d.kind == "method")
        method = next((method for method in methods if not method.body), None)
        if method is None or method.scope is None:
            return reader.build.library_type(FUNCTION)
        parameters = [reader.type_of(parameter.type) for parameter in method.scope.parameters]
        return function_type(reader.build, parameters, reader.type_of(method.type))

    def declare_anonymous(self, node: Node, parts: Parts, variant: str) -> None:
        """The body of `object : Base {...}`, or of an enum's entry, whose base is the enum."""
        reader, enum, holder = self._reader, self._reader.scope.owner, parts["holder"][0]
        written = reader.children(child(holder, "delegation_specifiers"))
        base = reader.names_in(written[0])[0] if written else ""
        name = f"object {enum.name if holder.type == 'enum_entry' else base}".strip()
        class_ = self._anonymous[holder.id] = reader.declare(name, "type", node, "class")
        class_.placement, class_.is_searched = "none", True
        class_.signature, class_.visibility = name, "private"
        reader.open_scope(node, class_)
        if holder.type == "enum_entry":
            reader.add_base(class_, partial(reader.exact_type, enum), "extends", node)
        self._add_bases(class_, holder, "Object")

    def value_of_object_literal(self, node: Node, spaces: int) -> Value:
        return self._reader.build.typed(self._reader.exact_type(self._anonymous.get(node.id)))

    def declare_entry(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        entry = reader.define("constant", reader.text(parts["name"][0]), node, {})
        entry.type = partial(reader.exact_type, entry.parent)

    def declare_typealias(self, node: Node, parts: Parts, variant: str) -> None:
        reader, target = self._reader, after(node, "=")
        alias = reader.define("type", reader.text(parts["name"][0]), node, {})
        self._types.add_parameters_of(node)
        if target is None:
            return
        reader.add_base(alias, target, "delegates", target)
        if target.type == "user_type" and not child(target, "type_arguments"):
            # It is a second name for a class, which can be created and extended by that name.
            second = reader.declare(alias.name, "alias", node, parent=alias.parent)
            second.placement, second.preference = alias.placement, alias.preference
            second.target, alias.placement = partial(self._head, target), "none"

    def _head(self, target: Node) -> int | None:
        type_ = self._reader.type_of(target)
        return type_[0][1] if type_ else None
