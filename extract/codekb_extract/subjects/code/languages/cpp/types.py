"""What the type syntax spells. A pointer is a library type, and a reference is none."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from codekb_extract.subjects.code.calls import CallPass
from codekb_extract.subjects.code.expressions import POINTER_MARK, Type, Value, generic
from codekb_extract.subjects.code.languages.cpp.syntax import Declarator, qualified, unwrap
from codekb_extract.subjects.code.scopes import Declaration, LazyType
from codekb_extract.subjects.code.tables import MACRO, TYPE

POINTER, TEXT, NUMBER = "$pointer", "$text", "$number"
WRITTEN = MACRO
"""The space in which a name means the type as it is written, and not what a typedef renames."""
CONSTANT = POINTER_MARK
"""The place of the mark of a `const` type. The resolver picks a `const` overload by it."""
BUILT_IN = {
    "void": "Object", "bool": "$bool", "_Bool": "$bool", "char": "$char", "short": "$short",
    "int": "$int", "long": "$long", "long long": "$longlong", "float": "$float",
    "double": "$double", "long double": "$longdouble", "unsigned": "$uint", "signed": "$int",
    "signed char": "$schar", "unsigned char": "$uchar", "unsigned short": "$ushort",
    "unsigned long": "$ulong", "unsigned long long": "$ulonglong", "wchar_t": "$wchar",
    "char16_t": "$char16", "char32_t": "$char32", "int8_t": "$schar", "uint8_t": "$uchar",
    "int16_t": "$short", "uint16_t": "$ushort", "int32_t": "$int", "uint32_t": "$uint",
    **dict.fromkeys(("int64_t", "ssize_t", "ptrdiff_t", "intptr_t", "intmax_t"), "$long"),
    **dict.fromkeys(("uint64_t", "size_t", "uintptr_t", "uintmax_t"), "$ulong"),
}  # fmt: skip
"""As on 64-bit Linux."""
REDUNDANT = re.compile(r" int\b|\bsigned (?!char)")
IS_CONSTANT = re.compile(r"\bconst(?:expr)?\b")


class Types:
    def __init__(self, reader: CallPass) -> None:
        self._reader, self._build = reader, reader.build
        self.records: dict[int, Declaration] = {}
        """Each struct, union, class or enum that has a body, by its node's id."""
        self.specializations: dict[str, Declaration] = {}
        """The specializations of class templates in this file, by their text without spaces."""
        self._last_resorts: set[tuple[str, int]] = set()
        self._typed: dict[Value, Type] = {}
        self._pointers = {self.library(name)[0] for name in (POINTER, TEXT)}
        wide = ("$int", "$uint", "$long", "$ulong", "$double", POINTER, TEXT)
        self.kept_by_integers = {self.library(name) for name in wide}
        """The types that arithmetic with an `int` does not change."""

    def library(self, name: str) -> Type:
        return self._build.library_type(name)

    def pointer_to(self, type_: Type) -> Type:
        is_text = type_[:1] == self.library("$char")
        return self._build.library_type(TEXT if is_text else POINTER, type_)

    def constant(self, type_: Type) -> Type:
        return (*type_, (CONSTANT, self.library("$const")[0][1], None)) if type_ else ()

    def typed(self, type_: Type) -> Value:
        value = self._build.typed(type_)
        self._typed[value] = type_
        return value

    def pointee(self, pointer: Value) -> Value:
        """What a value points to, if its type is written in this file. That saves a step."""
        return self.typed(self.pointed_to(self._typed.get(pointer, ())))

    def pointed_to(self, type_: Type) -> Type:
        if not type_ or type_[0] not in self._pointers:
            return ()
        return tuple((at[1:], path, slot) for at, path, slot in type_ if at[:1] == "0")

    def type_written_for(self, value: Value) -> Type:
        return self._typed.get(value, ())

    def is_constant(self, holder: Node, type_: Node) -> bool:
        """Whether `const` stands beside the base type of a declaration."""
        before = self._reader.data[holder.start_byte : type_.start_byte]
        if b"const" in before:
            return IS_CONSTANT.search(before.decode("latin-1")) is not None
        return self._reader.data.startswith(b" const", type_.end_byte)

    def declared(self, holder: Node, declarator: Declarator) -> LazyType:
        """The type of a variable or of a function's result, from the node that has the base."""
        base = holder.child_by_field_name("type")
        if base is None:
            return None
        is_constant = self._reader.overloads and self.is_constant(holder, base)
        if not (is_constant or declarator.pointers or declarator.is_function_pointer):
            return base
        known: list[Type] = []

        def spelled() -> Type:
            if not known:
                known.append(self._derived(self._reader.type_of(base), is_constant, declarator))
            return known[0]

        is_deduced = base.type == "placeholder_type_specifier"
        return base if is_deduced else spelled

    def _derived(self, type_: Type, is_constant: bool, declarator: Declarator) -> Type:
        type_ = self.constant(type_) if is_constant else type_
        for _ in range(declarator.pointers):
            type_ = self.pointer_to(type_)
        return self._build.function_type((), type_) if declarator.is_function_pointer else type_

    def path(self, names: Sequence[str], at: Node, spaces: int, *, is_rooted: bool) -> int | None:
        """None where the first of several names is a variable or a template's parameter."""
        reader = self._reader
        if is_rooted:
            return self._build.path("scope", reader.scopes[1].owner.number, None, names, spaces)
        found = reader.find(names[0], at.start_byte, TYPE if len(names) > 1 else spaces)
        if isinstance(found, Declaration):
            return self._build.path("scope", found.number, None, names, spaces)
        return None if found[0].slot and len(names) > 1 else reader.path(names, at, spaces)

    def type_of_type_identifier(self, node: Node) -> Type:
        name = self._reader.text(node)
        if name in BUILT_IN:
            return self.library(BUILT_IN[name])
        return self._named([self._own_name(name, node)], node)

    type_of_primitive_type = type_of_identifier = type_of_type_identifier

    def _named(self, names: list[str], node: Node, *, is_rooted: bool = False) -> Type:
        reader, build = self._reader, self._build
        found = reader.find(names[0], node.start_byte, TYPE)
        if isinstance(found, list) and found[0].slot and not is_rooted:
            return (
                self._parameter(found[0].declaration, found[0].slot, node) if not names[1:] else ()
            )
        path = self.path(names, node, TYPE, is_rooted=is_rooted)
        if path is None:
            return ()
        written = names[-1].partition("<")[0]
        reader.mention(build.named(written, build.extend(path, (), WRITTEN)), written, node)
        return (("", path, None),)

    def _parameter(self, parameter: Declaration | None, slot: str, node: Node) -> Type:
        """In a nested class, the slots of the outer class's parameters are those of its own."""
        if parameter is None:
            return ()
        owner = parameter.parent
        is_outer = owner and owner.role == "type" and owner is not self._reader.enclosing_type(node)
        return (("", self._reader.path_to(parameter), None if is_outer else slot),)

    def type_of_qualified_identifier(self, node: Node) -> Type:
        reader = self._reader
        parts, is_rooted, arguments = qualified(node)
        names = self.names_of(parts, arguments, is_rooted=is_rooted)
        if not names or names[-1] in BUILT_IN:
            return self.library(BUILT_IN[names[-1]]) if names else ()
        given = [reader.type_of(argument) for argument in reader.children(arguments)]
        head = self._named(names, node, is_rooted=is_rooted)
        return head if names[-1] in self.specializations else generic(head, given)

    type_of_template_type = type_of_dependent_type = type_of_qualified_identifier
    type_of_template_function = type_of_qualified_identifier

    def spelled(self, name: str, arguments: Node) -> str:
        return "".join((name + self._reader.text(arguments)).split())

    def names_of(self, parts: list[Node], arguments: Node | None, *, is_rooted: bool) -> list[str]:
        """The names by which `Traits<int>::size` is sought. A specialization has its arguments."""
        reader = self._reader
        names = [reader.text(part) for part in parts]
        if (
            arguments
            and names
            and (last := self.spelled(names[-1], arguments)) in self.specializations
        ):
            names[-1] = last
        elif not arguments and len(names) == 1:
            names[0] = self._own_name(names[0], parts[0])
        holder = parts[0].parent if len(parts) > 1 and not is_rooted else None
        given = (
            holder.child_by_field_name("arguments")
            if holder and holder.type == "template_type"
            else None
        )
        if given and isinstance(
            start := reader.find(names[0], given.start_byte, TYPE), Declaration
        ):
            # Another file may specialize it. If none does, the search ends at this alias.
            primary, names[0] = names[0], self.spelled(names[0], given)
            self.add_last_resort(names[0], self._build.path("scope", start.number, None, [primary]))
        return names

    def _own_name(self, name: str, at: Node) -> str:
        """Within a specialization, its bare name means itself and not the primary template."""
        owner = self._reader.enclosing_type(at) if self.specializations else None
        return owner.name if owner and owner.short_name == name else name

    def add_last_resort(self, name: str, path: int) -> None:
        """Say what a bare name means in this file where no namespace has it."""
        reader = self._reader
        if (name, path) not in self._last_resorts:
            self._last_resorts.add((name, path))
            alias = reader.declare(name, "alias", reader.file.node, parent=reader.file)
            alias.target, alias.placement = path, "private"

    def type_of_sized_type_specifier(self, node: Node) -> Type:
        spelled = REDUNDANT.sub("", " ".join(self._reader.text(node).split()))
        return self.library(BUILT_IN.get(spelled, NUMBER))

    def type_of_struct_specifier(self, node: Node) -> Type:
        if node.id in self.records:
            return self._reader.exact_type(self.records[node.id])
        return self._reader.type_of(node.child_by_field_name("name"))

    type_of_union_specifier = type_of_enum_specifier = type_of_struct_specifier
    type_of_class_specifier = type_of_struct_specifier

    def type_of_type_descriptor(self, node: Node) -> Type:
        declarator = unwrap(node.child_by_field_name("declarator"))
        declarator.is_function_pointer |= declarator.function is not None
        return self._reader.type_of(self.declared(node, declarator))

    def type_of_trailing_return_type(self, node: Node) -> Type:
        return self._reader.type_of(self._reader.inner(node))
