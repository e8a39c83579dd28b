"""Impl blocks, and the bases that implementing a trait gives a type."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import Type, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.catalog import Catalog
from codekb_extract.subjects.code.languages.rust.forms import BORROWED, OWNED
from codekb_extract.subjects.code.languages.rust.generics import (
    Generics,
    type_parameter,
    with_members,
)
from codekb_extract.subjects.code.languages.rust.library import (
    PRELUDE_TYPES,
    associated_place,
    placed,
)
from codekb_extract.subjects.code.languages.rust.namesakes import add_second_name
from codekb_extract.subjects.code.languages.rust.syntax import CRATES, REFERENCES, field, segments
from codekb_extract.subjects.code.languages.rust.types import Types
from codekb_extract.subjects.code.scopes import Binding, Declaration, Parts, Scope
from codekb_extract.subjects.code.tables import TYPE


class Impls:
    def __init__(
        self, reader: Language, catalog: Catalog, generics: Generics, types: Types
    ) -> None:
        self._reader, self._catalog, self._generics, self._types = reader, catalog, generics, types
        self._of_traits: list[tuple[Declaration, Node, Node]] = []
        """Each block that implements a trait, with its type and the trait."""

    def declare_impl(self, node: Node, parts: Parts, variant: str) -> None:
        reader, written, trait = self._reader, parts["type"][0], field(node, "trait")
        target = written
        while target.type in REFERENCES:
            target = target.children[-1]
        name = "".join(segments(reader, target)[-1:]) or one_line(reader.text(target))
        block = reader.define("impl", name, node, {"body": parts["body"]})
        header = reader.data[(trait or written).start_byte : written.end_byte]
        block.label, block.prefix = f"impl {one_line(header.decode(errors='replace'))}", name
        block.attached_to = partial(self._attachment, target)
        reader.deferred.append(partial(reader.type_of, written))
        if trait and all(child.type != "!" for child in node.children):
            self._of_traits.append((block, target, trait))
            self._catalog.add_trait(trait)

    def _attachment(self, target: Node) -> int | None:
        """The type that gains an impl block's members."""
        if target.type != "primitive_type" and (names := segments(self._reader, target)):
            return self._reader.path(names, target, TYPE)
        return next((path for at, path, _ in self._reader.type_of(target) if not at), None)

    def finish(self) -> None:
        reader = self._reader
        for block, target, trait in self._of_traits:
            reader.add_base(block, partial(self._implemented, block, trait), "implements", trait)
            parameter = type_parameter(reader, reader.text(target), target)
            if parameter and parameter.declaration:
                self._add_blanket(block, parameter.declaration, trait)
            if segments(reader, trait)[-1:] == ["From"]:
                self._add_outside_conversion(block)
            elif segments(reader, trait)[-1:] == ["Deref"]:
                self._add_deref(block, trait)

    def _implemented(self, block: Declaration, trait: Node) -> Type:
        """The trait, with the block's associated types as further arguments."""
        type_ = self._reader.type_of(trait)
        for name, declaration in self._catalog.associated[block].items() if type_ else ():
            given = self._reader.type_of(field(declaration.node, "type"))
            type_ += placed(associated_place(name), given)
        return type_

    def _add_deref(self, block: Declaration, trait: Node) -> None:
        reader, target = self._reader, self._catalog.associated[block].get("Target")
        if target and (written := field(target.node, "type")):
            reader.add_base(block, written, "delegates", trait)
            parameter = type_parameter(reader, reader.text(written), written)
            if parameter and parameter.slot == place(0):
                self._types.add_stand_ins(block.name)

    def _add_blanket(self, block: Declaration, parameter: Declaration, trait: Node) -> None:
        """`impl<T: Bound> Trait for T` is a nameless type, which lends its members to the bound."""
        reader = self._reader
        blanket = reader.declare_nameless(block.node, block.parent)
        block.attached_to = reader.path_to(blanket)
        bounds = with_members(reader, self._generics.bounds(parameter))
        # An impl that only forwards a trait through a pointer adds nothing to that trait.
        if segments(reader, trait)[-1:] in (segments(reader, bound)[-1:] for bound in bounds):
            return
        borrower = parameter
        if bounds:
            borrower = reader.declare("", "block", block.node, parent=block.parent)
            borrower.placement, borrower.attached_to = "none", self._attachment(bounds[0])
        lender = self._lender(block, trait) or blanket
        reader.add_base(borrower, partial(reader.exact_type, lender), "delegates", trait)

    def _lender(self, block: Declaration, trait: Node) -> Declaration | None:
        """A type with the functions of a blanket impl and its trait, but not the trait's bases.

        Those lead back to the bound, which on the way round would lose its type arguments.
        """
        reader, names = self._reader, segments(self._reader, trait)
        own = next(
            (d for d in reader.declarations if d.kind == "trait" and [d.name] == names), None
        )
        if own is None or not field(own.node, "bounds"):
            return None
        lender = reader.declare_nameless(block.node, block.parent)
        for owner in (block, own):
            for member in [d for d in reader.declarations if d.parent is owner and d.kind]:
                for name in (member.name, f"{own.name}::{member.name}"):
                    alias = reader.declare(name, "alias", member.node, parent=lender)
                    alias.target, alias.preference = reader.path_to(member), int(owner is own)
        return lender

    def _add_outside_conversion(self, block: Declaration) -> None:
        """A type from outside converts from more than the graph shows, so some `from` must fit."""
        reader, path = self._reader, self._reader.force_path(block.attached_to)
        start = None if path is None else reader.build.paths[path]
        is_outside = start and (
            start.origin == "library" or (start.specifier or "").startswith(CRATES)
        )
        if is_outside or block.name in PRELUDE_TYPES:
            other = reader.declare("from", "function", block.node, parent=block)
            other.is_overloadable, other.scope = True, Scope(0, 0, 0, None, other, block.node)
            anything = partial(reader.build.library_type, "Object")
            other.scope.parameters.append(Binding("value", 0, 0, type=anything))
            for form in (BORROWED, OWNED):
                add_second_name(reader, other, other.name + form)
