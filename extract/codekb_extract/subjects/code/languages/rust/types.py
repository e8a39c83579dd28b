"""What written types stand for. A reference or a smart pointer stands for what it points at."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import POINTER_MARK, Type, generic
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.catalog import Catalog
from codekb_extract.subjects.code.languages.rust.generics import (
    Generics,
    parameter_type,
    pointee,
    type_parameter,
    with_members,
)
from codekb_extract.subjects.code.languages.rust.library import MARKERS, associated_place, placed
from codekb_extract.subjects.code.languages.rust.paths import local_bindings
from codekb_extract.subjects.code.languages.rust.syntax import (
    field,
    name_of,
    owners,
    segments,
    type_arguments,
)
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import TYPE

ITERATORS = {"DoubleEndedIterator", "ExactSizeIterator", "FusedIterator"}
WORD = re.compile(r"(?<!')\b\w+")


def own_type(reader: Language, node: Node) -> Type:
    """What `Self` means at a node."""
    owner = reader.enclosing_type(node)
    while owner and owner.kind == "type" and (parent := owner.parent):
        owner = parent
    if owner and owner.role == "block":
        return reader.type_of(field(owner.node, "type"))
    if owner is None or owner.kind == "trait" or owner.scope is None:
        return reader.self_type(owner)
    parameters = [parameter_type(reader, binding) for binding in owner.scope.type_parameters]
    return generic(reader.exact_type(owner), parameters)


class Types:
    def __init__(self, reader: Language, catalog: Catalog, generics: Generics) -> None:
        self._reader, self._build = reader, reader.build
        self._catalog, self._generics = catalog, generics
        self._stand_ins: dict[int, Declaration] = {}
        """By node id, the nameless type that stands for a pointer and what it points at."""

    # Names

    def type_of_type_identifier(self, node: Node) -> Type:
        reader, name = self._reader, name_of(self._reader, node)
        if name == "Self":
            return own_type(reader, node)
        if parameter := type_parameter(reader, name, node):
            # A closure finds its parameters' types only where the callee spells them out.
            function = next(
                filter(_is_function, self._generics.bounds(parameter.declaration)), None
            )
            return reader.type_of(function) if function else parameter_type(reader, parameter)
        return () if name == "_" else reader.named_type([name], node)

    type_of_identifier = type_of_type_identifier

    def type_of_metavariable(self, node: Node) -> Type:
        bindings = local_bindings(self._reader, self._reader.text(node), node)
        return sum((self._reader.type_of(binding.type) for binding in bindings), ())

    def type_of_scoped_type_identifier(self, node: Node) -> Type:
        reader = self._reader
        prefix, name = field(node, "path"), name_of(reader, node.children[-1])
        names = segments(reader, node)
        if prefix and prefix.type == "bracketed_type" and (inner := reader.inner(prefix)):
            is_qualified = inner.type == "qualified_type"
            names = [*segments(reader, inner.children[0] if is_qualified else inner), name]
            if inner.child_count and not self._is_projection(names, node):
                names = [*segments(reader, inner.children[-1]), name]
        if self._is_projection(names, node):
            return self._projection(names[0], name, node) if len(names) == 2 else ()
        return reader.named_type(names, node) if len(names) > 1 else ()

    type_of_scoped_identifier = type_of_scoped_type_identifier

    def _is_projection(self, names: list[str], node: Node) -> bool:
        if len(names) < 2:
            return False
        return names[0] == "Self" or bool(type_parameter(self._reader, names[0], node))

    def _projection(self, head: str, name: str, node: Node) -> Type:
        """`Self::Item` or `T::Item`."""
        reader = self._reader
        if parameter := type_parameter(reader, head, node):
            required = self._generics.bounds(parameter.declaration, name)
            traits = self._generics.bounds(parameter.declaration)
            return sum(map(reader.type_of, required), ()) + self._associated_type(traits, name)
        owner = next((o for o in owners(reader, node) if o.kind in ("impl", "trait")), None)
        if owner is None:
            return ()
        if owner.kind == "trait":
            return (("", reader.path_to(owner, [name], TYPE), associated_place(name)),)
        if own := self._catalog.associated[owner].get(name):
            return reader.type_of(field(own.node, "type"))
        path = reader.force_path(owner.attached_to)
        return () if path is None else (("", self._build.extend(path, [name], TYPE), None),)

    def _associated_type(self, traits: list[Node], name: str) -> Type:
        """What some bounds set `name` to, or else its declaration, which has bounds of its own."""
        reader = self._reader
        for trait in traits:
            for argument in reader.children(field(trait, "type_arguments")):
                if argument.type == "type_binding" and reader.text(argument.children[0]) == name:
                    return reader.type_of(argument.children[-1])
        paths = [
            reader.path([*segments(reader, trait), name], trait, TYPE)
            for trait in with_members(reader, traits)
        ]
        return tuple(("", path, None) for path in paths if path is not None)

    # Types with arguments

    def type_of_generic_type(self, node: Node) -> Type:
        stand_in = self._stand_ins.get(node.id)
        return self._reader.exact_type(stand_in) if stand_in else self._applied(node)

    type_of_generic_type_with_turbofish = type_of_generic_type

    def _applied(self, node: Node) -> Type:
        reader, head = self._reader, node.children[0]
        arguments = [reader.type_of(argument) for argument in type_arguments(reader, node)]
        if self._catalog.is_pointer(node) and arguments[0]:
            return arguments[0] + placed(POINTER_MARK, self._build.library_type("Box"))
        if self._catalog.is_wrapper(node):
            return arguments[0]
        is_iterator = reader.text(head) in ITERATORS
        named = self._build.library_type("Iterator") if is_iterator else reader.type_of(head)
        type_ = generic(named, arguments)
        for argument in reader.children(node.children[-1]) if type_ else ():
            if argument.type == "type_binding":
                at = associated_place(reader.text(argument.children[0]))
                type_ += placed(at, reader.type_of(argument.children[-1]))
        return type_

    def add_stand_ins(self, pointer: str) -> None:
        """For a type that derefs to its argument, give each `Pot<Plant>` here both as bases.

        A type argument lends no members by itself.
        """
        reader = self._reader
        for match in re.finditer(rb"\b%b<" % re.escape(pointer.encode()), reader.data):
            name = reader.file.node.descendant_for_byte_range(match.start(), match.end() - 1)
            node = name and name.parent
            if not node or node.type != "generic_type" or self._is_open(node):
                continue
            if reader.scope_at(node.start_byte).owner.is_overloadable:
                continue  # What other files pass would not fit it.
            stand_in = self._stand_ins[node.id] = reader.declare_nameless(node, reader.file)
            reader.add_base(stand_in, partial(self._applied, node), "delegates", node)
            for content in type_arguments(reader, node)[:1]:
                reader.add_base(stand_in, content, "delegates", node)

    def _is_open(self, type_: Node) -> bool:
        """Whether a type spells a hole or a type parameter."""
        names = WORD.findall(self._reader.text(type_))
        return any(n in ("_", "Self") or type_parameter(self._reader, n, type_) for n in names)

    # Traits, tuples and functions

    def type_of_abstract_type(self, node: Node) -> Type:
        bound = node.children[-1]
        return self._reader.type_of(pointee(self._reader, bound) or bound)

    type_of_dynamic_type = type_of_abstract_type

    def type_of_qualified_type(self, node: Node) -> Type:
        """`<Type as Trait>`. Both are evaluated, since both are used."""
        type_, trait = map(self._reader.type_of, (node.children[0], node.children[-1]))
        return type_ or trait

    def type_of_bounded_type(self, node: Node) -> Type:
        reader = self._reader
        bounds = (child for child in reader.children(node) if reader.text(child) not in MARKERS)
        return sum(map(reader.type_of, bounds), ())

    def type_of_tuple_type(self, node: Node) -> Type:
        items = [*map(self._reader.type_of, self._reader.children(node))]
        is_parenthesized = len(items) == 1 and node.children[-2].type != ","
        return items[0] if is_parenthesized else self._build.library_type("tuple", *items)

    def type_of_function_type(self, node: Node) -> Type:
        reader = self._reader
        parameters = reader.children(field(node, "parameters"))
        types = [reader.type_of(p.children[-1] if p.type == "parameter" else p) for p in parameters]
        return self._build.function_type(types, reader.type_of(field(node, "return_type")))


def _is_function(bound: Node) -> bool:
    """`Fn(A) -> B`, with or without a `for<'a>` before it."""
    return "function_type" in (bound.type, bound.child_count and bound.children[-1].type)
