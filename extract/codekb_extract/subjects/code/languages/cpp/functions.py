"""Functions, methods and their prototypes. A prototype is no symbol, and SQL links it to one."""

import re
from collections import defaultdict
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.cpp.made_functions import MadeFunctions
from codekb_extract.subjects.code.languages.cpp.places import Places
from codekb_extract.subjects.code.languages.cpp.records import Records
from codekb_extract.subjects.code.languages.cpp.syntax import (
    Declarator,
    qualified,
    unwrap,
    with_templates,
)
from codekb_extract.subjects.code.languages.cpp.types import Types
from codekb_extract.subjects.code.scopes import Declaration, Parts

MODIFIERS = re.compile(r"\b(?:static|inline|extern|virtual|explicit|constexpr|friend|__global__)\b")
QUALIFIERS = re.compile(r"\b(?:const|override|final)\b|&&?")
IS_PURE = re.compile(rb"=\s*0\s*;?\Z")
SPACE_AFTER_OPERATOR = re.compile(r"(?<=\W) | (?=\W)")


class Functions:
    def __init__(
        self, reader: Language, places: Places, types: Types, records: Records, made: MadeFunctions
    ) -> None:
        self._made = made
        self._reader, self._places, self._types, self._records = reader, places, types, records
        self.declared: dict[tuple[Declaration, str], list[Declaration]] = defaultdict(list)
        """The functions of each name in each class or namespace."""

    def declare_routine(self, node: Node, parts: Parts, variant: str) -> None:
        declarator = self._declarator(node.child_by_field_name("declarator"))
        if declarator.function and declarator.name and self._made.is_made(declarator.name):
            self._made.define(node, declarator.name)
            self.add_parameters(declarator.function.child_by_field_name("parameters"))
        elif declarator.function and declarator.name:
            self.add(node, declarator)
        else:
            self._reader.open_scope(node, is_function=True)

    def _declarator(self, written: Node | None) -> Declarator:
        """The parameters of `operator bool()` lie within its name."""
        declarator = unwrap(written)
        last = qualified(declarator.name).names[-1:] if declarator.name else ()
        if last and last[0].type == "operator_cast":
            inner = unwrap(last[0].child_by_field_name("declarator"))
            declarator.function, declarator.pointers = inner.function, inner.pointers
        return declarator

    def add_prototype(self, node: Node, written: Node) -> bool:
        """Declare what a declarator says, if that is a function."""
        declarator = self._declarator(written)
        if not (declarator.function and declarator.name):
            return False
        if self._made.is_made(declarator.name):
            return True
        if self._reader.scope.function() is None or self._reader.scope.holds_members:
            outer = self._reader.scope
            self.add(node, declarator, written)
            self._reader.scope = outer
        return True

    def add(self, node: Node, declarator: Declarator, prototype: Node | None = None) -> None:
        reader, places = self._reader, self._places
        assert declarator.name and declarator.function
        names, is_rooted, _ = qualified(declarator.name)
        if not names:
            return
        whole = with_templates(node)
        if prototype and len(node.children_by_field_name("declarator")) > 1:
            whole = prototype
        name = self._name(names[-1], declarator.function)
        modifiers = MODIFIERS.findall(reader.text_between(whole.start_byte, names[0].start_byte))
        outer = reader.scope.owner
        places.enter_classes([*map(reader.text, names[:-1])], whole, is_rooted=is_rooted)
        owner = reader.scope.owner
        in_class = owner.role == "type" and "friend" not in modifiers
        class_name = reader.text(names[-2]) if names[1:] else owner.short_name or owner.name
        kind = ("constructor" if name == class_name else "method") if in_class else "function"
        parameters = declarator.function.child_by_field_name("parameters")
        function = places.define(kind, name, whole, declarator.function.end_byte)
        tail = (
            reader.text_between(parameters.end_byte, declarator.function.end_byte)
            if parameters
            else ""
        )
        function.modifiers = modifiers + QUALIFIERS.findall(
            tail.partition("->")[0].partition("(")[0]
        )
        is_pure = in_class and IS_PURE.search(
            reader.data, declarator.function.end_byte, node.end_byte
        )
        function.kind = kind if prototype is None or is_pure else None
        function.label = ".".join([*map(reader.text, names[:-1]), name])
        function.visibility = self._records.visibility(function)
        function.is_overloadable = reader.overloads and not self._has_c_linkage(node, in_class)
        reader.ignore_within(declarator.name)
        if owner is not outer:
            function.attached_to = places.classes[owner]
            reader.deferred.append(partial(self._mention_class, function, class_name, names[-2]))
        elif owner.role == "type" and not in_class:
            while function.parent and function.parent.role == "type":
                function.parent = function.parent.parent
        elif not in_class and places.is_internal(node, modifiers):
            function.visibility = "private"
        self.declared[function.parent or owner, name].append(function)
        if function.parent is owner and owner is outer:
            reader.scope.members[name] = reader.scope.members.get(name, 0) | function.spaces
        reader.open_scope(whole, function, is_function=True)
        places.add_template_parameters(whole)
        self.add_parameters(parameters)
        self._set_result(function, node, declarator, names[-1])

    def _name(self, name: Node, function: Node) -> str:
        text = self._reader.text(name)
        if name.type in ("identifier", "field_identifier"):
            return text
        if name.type == "operator_cast":
            text = self._reader.text_between(name.start_byte, function.start_byte)
        return SPACE_AFTER_OPERATOR.sub("", " ".join(text.split()))

    def _has_c_linkage(self, node: Node, in_class: bool) -> bool:
        holder = node.parent
        holder = holder.parent if holder and holder.type == "declaration_list" else holder
        if in_class or holder is None or holder.type != "linkage_specification":
            return False
        return not self._reader.data.startswith(b'extern "C++"', holder.start_byte)

    def _mention_class(self, function: Declaration, name: str, at: Node) -> None:
        reader = self._reader
        if (path := reader.force_path(function.attached_to)) is not None:
            reader.mention(reader.build.named(name, path), name, at)

    def _set_result(
        self, function: Declaration, node: Node, declarator: Declarator, name: Node
    ) -> None:
        reader = self._reader
        last = declarator.function.children[-1] if declarator.function else node
        holder = name if name.type == "operator_cast" else node
        base = holder.child_by_field_name("type")
        if last.type == "trailing_return_type":
            function.type, function.return_type = last, one_line(reader.text(last)[2:])
        elif base and function.role != "constructor":
            function.type = self._types.declared(holder, declarator)
            function.return_type = one_line(reader.text(base)) + "*" * declarator.pointers

    def add_parameters(self, written: Node | None) -> None:
        reader = self._reader
        for node in written.children if written else ():
            kind = node.type
            if kind in ("...", "variadic_parameter"):
                parameter = reader.add_parameter("", None)
                parameter.is_variadic, parameter.label = True, "..."
            elif kind == "identifier":  # As in `int f(a) int a; {`.
                reader.ignored.add(node.id)
                reader.add_parameter(reader.text(node), None)
            elif kind.endswith("parameter_declaration"):
                self._add_parameter(node)

    def _add_parameter(self, node: Node) -> None:
        reader, written = self._reader, node.child_by_field_name("declarator")
        if written is None and reader.text(node) == "void":
            return
        declarator = unwrap(written)
        declarator.is_function_pointer |= declarator.function is not None
        name = declarator.name
        type_ = self._types.declared(node, declarator)
        parameter = reader.add_parameter(reader.text(name) if name else "", type_)
        if not reader.overloads:
            return
        parameter.is_optional = node.type == "optional_parameter_declaration"
        end = (written or node.child_by_field_name("type") or node).end_byte
        end = end if parameter.is_optional else node.end_byte
        before, after = name.byte_range if name else (end, end)
        label = reader.text_between(node.start_byte, before).rstrip() + reader.text_between(
            after, end
        )
        parameter.label = " ".join(label.split())
        if node.type == "variadic_parameter_declaration":
            parameter.is_variadic = True
            reader.bind(parameter.name, parameter.start, None, type_)

    def declare_lambda(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        reader.open_scope(node, is_function=True)
        for parameter in reader.children(node.child_by_field_name("template_parameters")):
            reader.add_type_parameter(reader.names_in(parameter)[-1], parameter)
        for capture in reader.children(node.child_by_field_name("captures")):
            name, value = capture.child_by_field_name("left"), capture.child_by_field_name("right")
            if name and value:
                reader.ignored.add(name.id)
                reader.bind(reader.text(name), value.end_byte, value)
        if declarator := node.child_by_field_name("declarator"):
            self.add_parameters(declarator.child_by_field_name("parameters"))

    def declare_catch(self, node: Node, parts: Parts, variant: str) -> None:
        scope = self._reader.open_scope(node)
        for parameter in self._reader.children(node.child_by_field_name("parameters")):
            declarator = unwrap(parameter.child_by_field_name("declarator"))
            name = self._reader.text(declarator.name) if declarator.name else ""
            self._reader.bind(name, scope.start, None, self._types.declared(parameter, declarator))
