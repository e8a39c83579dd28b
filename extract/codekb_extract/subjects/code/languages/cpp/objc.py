"""Objective-C: C, with classes whose methods are found by their selectors."""

import re
from collections.abc import Iterable
from functools import partial

from tree_sitter import Node

from codekb_extract.api.source import Source
from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import SELF, Type, Value
from codekb_extract.subjects.code.languages.cpp.language import C
from codekb_extract.subjects.code.languages.cpp.linkage import ARROW
from codekb_extract.subjects.code.languages.cpp.preprocessor import OBJC_GRAMMAR, Parsed, parse_objc
from codekb_extract.subjects.code.languages.cpp.syntax import unwrap
from codekb_extract.subjects.code.languages.cpp.tables import Linkage
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, MACRO, VALUE

KEEPS_RECEIVER = re.compile(r"alloc|new|init(?:[A-Z:].*)?|self|class|retain|autorelease")
"""The messages that give an object of their receiver's class."""
CLASS_METHOD = "+"
"""Starts the name by which a class method is found."""


class ObjectiveC(C):
    grammar = OBJC_GRAMMAR
    queries = ("c.scm", "objc.scm")

    @classmethod
    def parsed(cls, source: Source) -> Parsed:
        return source.shared(parse_objc)

    def collaborators(self) -> Iterable[object]:
        of_c, self._messages = super().collaborators(), Messages(self)
        return *of_c, Classes(self), self._messages

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site | None:  # type: ignore[override]
        if variant == "message":
            return self._messages.site(node, parts["receiver"][0])
        return super().call_site(node, parts, variant)


class ObjectiveCHeader(ObjectiveC):
    is_header = True


def _children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.named_children if child.type == kind]


class Classes:
    def __init__(self, reader: C) -> None:
        self._reader, self._places, self._types = reader, reader.places, reader.types

    def declare_class(self, node: Node, parts: Parts, variant: str) -> None:
        """An implementation and a category add to a class that an interface declares."""
        reader, names = self._reader, _children(node, "identifier")
        is_category = any(child.type == "(" for child in node.children)
        if not names:
            return
        if node.type == "class_implementation" or is_category:
            self._places.enter_classes([reader.text(names[0])], node)
            return
        kind = "class" if node.type == "class_interface" else "interface"
        class_ = self._places.define(kind, reader.text(names[0]), node)
        reader.publish(class_)
        if base := node.child_by_field_name("superclass"):
            reader.add_base(class_, base, "extends", base)
        for holder in node.named_children:
            if holder.type in ("parameterized_arguments", "protocol_reference_list"):
                for protocol in reader.children(holder):
                    relation = "implements" if kind == "class" else "extends"
                    reader.add_base(class_, protocol, relation, protocol)
        reader.open_scope(node, class_)

    def _attach(self, member: Declaration) -> None:
        """No bare name finds a method or a property."""
        reader, owner = self._reader, self._reader.scope.owner
        member.placement = "none"
        member.attached_to = self._places.classes.get(owner) or reader.path_to(owner)

    def _define(self, kind: str, name: str, node: Node, end: int | None = None) -> Declaration:
        member, owner = self._places.define(kind, name, node, end), self._reader.scope.owner
        member.label = f"{owner.name.rstrip(':')}.{name}" if owner in self._places.classes else name
        member.short_name = name
        return member

    def declare_method(self, node: Node, parts: Parts, variant: str) -> None:
        reader, parameters = self._reader, _children(node, "method_parameter")
        words = [reader.text(word) for word in _children(node, "identifier")]
        selector = "".join(f"{word}:" for word in words) if parameters else "".join(words[:1])
        body = next(iter(_children(node, "compound_statement")), None)
        method = self._define("method", selector, node, body.start_byte if body else node.end_byte)
        if reader.data.startswith(b"+", node.start_byte):
            method.name, method.modifiers = CLASS_METHOD + selector, ["static"]
        self._attach(method)
        method.spaces, method.is_virtual, method.is_conditional = CALL, True, True
        if body is None and reader.scope.owner.kind != "interface":
            method.kind, method.spaces, method.is_virtual = None, MACRO, False
        doc = None if method.kind else method.doc
        reader.facts.add(Linkage(method.number, not method.kind, False, None, 0, doc))
        method.type = next(iter(_children(node, "method_type")), None)
        reader.open_scope(node, method, is_function=True)
        for parameter in parameters:
            type_ = next(iter(_children(parameter, "method_type")), None)
            for name in _children(parameter, "identifier")[:1]:
                reader.ignored.add(name.id)
                reader.add_parameter(reader.text(name), type_)
        own = (("", reader.force_path(method.attached_to) or 0, None),)
        for receiver in ("self", "super"):
            reader.bind(receiver, node.start_byte, None, partial(self._types.pointer_to, own))

    def declare_property(self, node: Node, parts: Parts, variant: str) -> None:
        reader, holder = self._reader, node.parent or node
        is_property = holder.type == "property_declaration"
        base = next((c for c in reader.children(node) if "qualifier" not in c.type), None)
        for written in _children(node, "struct_declarator"):
            declarator = unwrap(reader.inner(written))
            if declarator.name and base:
                field = self._define("field", reader.text(declarator.name), holder)
                field.kind = "property" if is_property else "field"
                field.type = partial(self._pointers, base, declarator.pointers)
                if is_property:
                    self._attach(field)
                reader.publish(field)

    def _pointers(self, base: Node | None, count: int) -> Type:
        type_ = self._reader.type_of(base)
        for _ in range(count):
            type_ = self._types.pointer_to(type_)
        return type_

    def declare_block(self, node: Node, parts: Parts, variant: str) -> None:
        self._reader.open_scope(node, is_function=True)
        for parameters in _children(node, "parameter_list"):
            self._reader.routines.add_parameters(parameters)

    def declare_enumeration(self, node: Node, parts: Parts, variant: str) -> None:
        """`for (Item *item in items)`"""
        reader, base = self._reader, node.child_by_field_name("type")
        declarator = unwrap(base.next_named_sibling if base else None)
        if declarator.name:
            type_ = partial(self._pointers, base, declarator.pointers)
            reader.bind(reader.text(declarator.name), declarator.name.start_byte, None, type_)

    def type_of_type_name(self, node: Node) -> Type:
        reader = self._reader
        written = [child for child in reader.children(node) if "qualifier" not in child.type]
        if written and reader.text(written[0]) == "instancetype":
            owner = reader.enclosing_type(node)
            path = owner and (self._places.classes.get(owner) or reader.path_to(owner))
            return self._types.pointer_to((("", path, SELF),)) if path else ()
        pointers = sum(child.type == "abstract_pointer_declarator" for child in written)
        return self._pointers(written[0], pointers) if written else ()

    def type_of_method_type(self, node: Node) -> Type:
        """Also `NSArray<Item *>`, whose arguments are not followed."""
        return self._reader.type_of(self._reader.inner(node))

    type_of_generic_specifier = type_of_method_type

    def type_of_typedefed_specifier(self, node: Node) -> Type:
        """`id<Protocol>`"""
        protocols = self._reader.children(self._reader.inner(node))
        return self._pointers(protocols[0], 1) if len(protocols) == 1 else ()


class Messages:
    def __init__(self, reader: C) -> None:
        self._reader, self._types = reader, reader.types

    def _object(self, node: Node) -> Value:
        pointer = self._reader.value_of(node)
        return self._types.pointee(pointer) or self._reader.build.member(pointer, ARROW, VALUE)

    def _is_class(self, receiver: Node) -> bool:
        reader, text = self._reader, self._reader.text(receiver)
        if receiver.type == "message_expression":
            return text[:-1].rstrip().endswith(" class")
        if text in ("self", "super"):
            return reader.scope_at(receiver.start_byte).owner.name.startswith(CLASS_METHOD)
        is_name = receiver.type == "identifier" and text[:1].isupper()
        return is_name and isinstance(reader.find(text, receiver.start_byte, VALUE), Declaration)

    def _receiver(self, node: Node) -> Value:
        reader, text = self._reader, self._reader.text(node)
        if node.type == "identifier" and text[0].isupper() and self._is_class(node):
            return self._types.typed(reader.type_of(node))
        return self._object(node)

    def site(self, node: Node, receiver: Node) -> Site | None:
        reader, words = self._reader, node.children_by_field_name("method")
        if not words:
            return None
        selector = self._selector(words)
        value = self._receiver(receiver)
        if reader.text(receiver) == "super" and (own := self._types.type_written_for(value)):
            value = reader.build.step("super", None, None, reader.build.type_number(own))
        name = CLASS_METHOD + selector if self._is_class(receiver) else selector
        return reader.add_call(reader.build.member(value, name, CALL), selector, words[0])

    def _selector(self, words: list[Node]) -> str:
        has_arguments = (after := words[0].next_sibling) and after.type == ":"
        return "".join(self._reader.text(word) + (":" if has_arguments else "") for word in words)

    def value_of_message_expression(self, node: Node, spaces: int) -> Value:
        reader, receiver = self._reader, node.child_by_field_name("receiver")
        site = reader.site(node) if node.id in reader.calls else None
        if not (site and site.name and receiver):
            return None
        value = self._receiver(receiver)
        if KEEPS_RECEIVER.fullmatch(site.name):
            type_ = self._types.type_written_for(value)
            return (
                self._types.typed(self._types.pointer_to(type_))
                if type_
                else reader.value_of(receiver)
            )
        getter = None if ":" in site.name else reader.build.member(value, site.name, VALUE)
        return reader.build.union([reader.call_result(site), getter])

    def value_of_field_expression(self, node: Node, spaces: int) -> Value:
        """A dot also takes a property from a pointer."""
        reader, parts = self._reader, self._reader.members.get(node.id)
        if parts is None:
            return None
        receiver, name = parts["receiver"][0], reader.text(parts["name"][0])
        holder = reader.build.union([reader.value_of(receiver), self._object(receiver)])
        return reader.build.member(holder, name, spaces)
