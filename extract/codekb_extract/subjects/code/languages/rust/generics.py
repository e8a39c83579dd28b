"""Rust's type parameters and impl blocks."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import SELF, Type, place
from codekb_extract.subjects.code.languages.rust.calls import BORROWED, BY_FORM, OWNED
from codekb_extract.subjects.code.languages.rust.paths import CRATES
from codekb_extract.subjects.code.languages.rust.types import associated_place, placed
from codekb_extract.subjects.code.languages.rust.values import METHOD
from codekb_extract.subjects.code.languages.rust.variables import RustVariables
from codekb_extract.subjects.code.scopes import Binding, Declaration, Parts, Scope
from codekb_extract.subjects.code.tables import TYPE

REFERENCES = {"reference_type", "pointer_type", "dynamic_type"}
PRELUDE_TYPES = {"Box", "Option", "Result", "String", "Vec"}
FRAGMENT = re.compile(r"[^$<(\[]*\$(?!crate\b)")
UNFILLED = "_"
"""The slot of an impl block's parameter that its type does not hold."""


class RustGenerics(RustVariables):
    def declare_generic(self, node: Node, parts: Parts, variant: str) -> None:
        name, owner = self.text(parts["name"][0]), self.scope.owner
        target = owner.node.child_by_field_name("type") if owner.role == "block" else None
        slot = self._place_in(target, name) if target else None
        slot = SELF if slot == "" else slot or (UNFILLED if target else None)
        parameter = self.add_type_parameter(name, node, slot)
        self._bound(parameter, "", node.child_by_field_name("bounds"))
        if default := node.child_by_field_name("default_type"):
            self.add_base(parameter, default, "delegates", default)
        if node.type == "const_parameter":
            self.bind(name, self.scope.start)

    def _place_in(self, type_: Node, name: str) -> str | None:
        """Where a type spells a type parameter."""
        if type_.type in REFERENCES:
            return self._place_in(type_.children[-1], name)
        if self.text(type_) == name:
            return ""
        is_listed = type_.type in ("tuple_type", "array_type")
        for position, inner in enumerate(
            self.children(type_) if is_listed else self.type_arguments(type_)
        ):
            if (found := self._place_in(inner, name)) is not None:
                return found if self.is_wrapper(type_) else place(position) + found
        return None

    def _bound(self, parameter: Declaration | None, associated: str, bounds: Node | None) -> None:
        for bound in self.children(bounds):
            self.bounds[parameter, associated].append(bound)
            self.traits.add(tuple(self.segments(bound)))
            if parameter and not associated:
                self.add_base(parameter, bound, "delegates", bound)
                if pointee := self.pointee(bound):
                    self.add_base(parameter, pointee, "delegates", bound)
            else:
                self.deferred.append(partial(self.type_of, bound))

    def declare_predicate(self, node: Node, parts: Parts, variant: str) -> None:
        name, *associated = self.segments(parts["type"][0]) or [""]
        parameter = self.type_parameter(name, node)
        owner = parameter.declaration if parameter else None
        self._bound(owner, "".join(associated), parts["bounds"][0])

    def declare_impl(self, node: Node, parts: Parts, variant: str) -> None:
        written, trait = parts["type"][0], node.child_by_field_name("trait")
        target = written
        while target.type in REFERENCES:
            target = target.children[-1]
        name = "".join(self.segments(target)[-1:]) or one_line(self.text(target))
        block = self.define("impl", name, node, {"body": parts["body"]})
        header = self.data[(trait or written).start_byte : written.end_byte]
        block.label, block.prefix = f"impl {one_line(header.decode(errors='replace'))}", name
        block.attached_to = partial(self._attachment, target)
        self.deferred.append(partial(self.type_of, written))
        if trait and all(child.type != "!" for child in node.children):
            self.implementations.append((block, target, trait))
            self.traits.add(tuple(self.segments(trait)))

    def _attachment(self, target: Node) -> int | None:
        """The type that gains an impl block's members."""
        if target.type != "primitive_type" and (names := self.segments(target)):
            return self.path(names, target, TYPE)
        return next((path for at, path, _ in self.type_of(target) if not at), None)

    def _name_further(self, function: Declaration) -> None:
        """Give a member the names by which a call that knows more can pass over its namesakes."""
        owner = function.parent
        if owner is None or owner.kind not in ("impl", "trait"):
            return
        trait = owner.node.child_by_field_name("name" if owner.kind == "trait" else "trait")
        if names := self.segments(trait):
            self._second_name(function, f"{names[-1]}::{function.name}")
            self.trait_functions[owner.name, function.name].append(function)
        if function.name in BY_FORM:
            takes_self = function.name == "into_iter"
            given = next(iter(self.type_arguments(trait) if trait else ()), None)
            given = owner.node.child_by_field_name("type") if takes_self else given
            for form in (BORROWED, OWNED):
                fits = trait is None or self.form_of_type(given) in (form, None)
                if fits or takes_self:
                    self._second_name(function, function.name + form).preference += 2 * (not fits)

    def _second_name(self, function: Declaration, name: str) -> Declaration:
        alias = self.declare(name, "alias", function.node, parent=function.parent)
        alias.target, alias.preference = self.path_to(function), function.preference
        return alias

    def _add_implementation(self, block: Declaration, target: Node, trait: Node) -> None:
        self.add_base(block, partial(self._implemented, block, trait), "implements", trait)
        parameter = self.type_parameter(self.text(target), target)
        if parameter and parameter.declaration:
            self._spread(block, parameter.declaration, trait)
        if self.segments(trait)[-1:] == ["From"]:
            self._add_outside_conversion(block)
        pointee = self.associated[block].get("Target")
        written = pointee.node.child_by_field_name("type") if pointee else None
        if written and self.segments(trait)[-1:] == ["Deref"]:
            self.add_base(block, written, "delegates", trait)
            parameter = self.type_parameter(self.text(written), written)
            if parameter and parameter.slot == place(0):
                self._add_stand_ins(block)

    def _add_stand_ins(self, block: Declaration) -> None:
        """A type argument lends no members, so each `Pot<Plant>` here gets both as bases."""
        for match in re.finditer(rb"\b%b<" % re.escape(block.name.encode()), self.data):
            name = self.file.node.descendant_for_byte_range(match.start(), match.end() - 1)
            node = name and name.parent
            if not node or node.type != "generic_type" or self._is_open(node):
                continue
            if self.scope_at(node.start_byte).owner.is_overloadable:
                continue  # What other files pass would not fit it.
            stand_in = self.stand_ins[node.id] = self.declare("", "type", node, parent=self.file)
            stand_in.placement = "none"
            self.add_base(stand_in, partial(self.applied, node), "delegates", node)
            for pointee in self.type_arguments(node)[:1]:
                self.add_base(stand_in, pointee, "delegates", node)

    def _is_open(self, type_: Node) -> bool:
        """Whether a type spells a hole or a type parameter."""
        names = re.findall(r"(?<!')\b\w+", self.text(type_))
        return any(name in ("_", "Self") or self.type_parameter(name, type_) for name in names)

    def _spread(self, block: Declaration, parameter: Declaration, trait: Node) -> None:
        """A blanket impl is a nameless type, which lends its members to its first bound."""
        blanket = self.declare("", "type", block.node, parent=block.parent)
        blanket.placement, block.attached_to = "none", self.path_to(blanket)
        bounds = self.telling(self.bounds[parameter, ""])
        # An impl that only forwards a trait through a pointer adds nothing to that trait.
        if self.segments(trait)[-1:] in (self.segments(bound)[-1:] for bound in bounds):
            return
        borrower = parameter
        if bounds:
            borrower = self.declare("", "block", block.node, parent=block.parent)
            borrower.placement, borrower.attached_to = "none", self._attachment(bounds[0])
        lent = (("", self.path_to(self._lender(block, trait) or blanket), None),)
        self.add_base(borrower, lambda: lent, "delegates", trait)

    def _lender(self, block: Declaration, trait: Node) -> Declaration | None:
        """A type with the functions of a blanket impl and its trait, but not the trait's bases.

        Those lead back to the bound, which on the way round would lose its type arguments.
        """
        names = self.segments(trait)
        own = next((d for d in self.declarations if d.kind == "trait" and [d.name] == names), None)
        if own is None or not own.node.child_by_field_name("bounds"):
            return None
        lender = self.declare("", "type", block.node, parent=block.parent)
        lender.placement = "none"
        for owner in (block, own):
            for member in [d for d in self.declarations if d.parent is owner and d.kind]:
                for name in (member.name, f"{own.name}::{member.name}"):
                    alias = self.declare(name, "alias", member.node, parent=lender)
                    alias.target, alias.preference = self.path_to(member), int(owner is own)
        return lender

    def _add_outside_conversion(self, block: Declaration) -> None:
        """A type from outside converts from more than the graph shows, so some `from` must fit."""
        path = self.force_path(block.attached_to)
        start = None if path is None else self.build.paths[path]
        is_outside = start and (
            start.origin == "library" or (start.specifier or "").startswith(CRATES)
        )
        if is_outside or block.name in PRELUDE_TYPES:
            other = self.declare("from", "function", block.node, parent=block)
            other.is_overloadable, other.scope = True, Scope(0, 0, 0, None, other, block.node)
            anything = partial(self.build.library_type, "Object")
            other.scope.parameters.append(Binding("value", 0, 0, type=anything))
            for form in (BORROWED, OWNED):
                self._second_name(other, other.name + form)

    def _implemented(self, block: Declaration, trait: Node) -> Type:
        """The trait, with the block's associated types as further arguments."""
        type_ = self.type_of(trait)
        for name, declaration in self.associated[block].items() if type_ else ():
            given = self.type_of(declaration.node.child_by_field_name("type"))
            type_ += placed(associated_place(name), given)
        return type_

    def begin(self) -> None:
        super().begin()
        self.implementations: list[tuple[Declaration, Node, Node]] = []

    def finish(self) -> None:
        functions = [d for d in self.declarations if d.kind == "method"]
        for implementation in self.implementations:
            self._add_implementation(*implementation)
        inherent = {self._member_key(f): f for f in functions if not self._trait_of(f)}
        for function in functions:
            if self._trait_of(function) and (own := inherent.get(self._member_key(function))):
                self._hide(function, own)
            if function.is_overloadable and function.scope:
                self._widen_fragments(function.scope)
            self._name_further(function)

    @staticmethod
    def _hide(function: Declaration, own: Declaration) -> None:
        """A type's own function hides a trait's, except after a dot if it takes no `self`."""
        function.is_overloadable = False
        is_only_method = function.spaces & METHOD and not own.spaces & METHOD
        function.spaces = METHOD if is_only_method else own.spaces

    @staticmethod
    def _trait_of(function: Declaration) -> Node | None:
        return function.parent.node.child_by_field_name("trait") if function.parent else None

    @staticmethod
    def _member_key(function: Declaration) -> tuple[object, ...]:
        block = function.parent or function
        return block.parent, block.role, block.name, function.name

    def _widen_fragments(self, function: Scope) -> None:
        """A macro's `$type` may be anything, so it fits worse than a type that is spelled."""
        for parameter in function.parameters:
            if isinstance(parameter.type, Node) and FRAGMENT.match(self.text(parameter.type)):
                self.deferred.append(partial(self.type_of, parameter.type))
                parameter.type = partial(self.build.library_type, "Object")
