"""Type parameters and their bounds."""

from collections import defaultdict
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import SELF, Type, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.catalog import Catalog
from codekb_extract.subjects.code.languages.rust.library import MARKERS
from codekb_extract.subjects.code.languages.rust.syntax import (
    REFERENCES,
    field,
    segments,
    type_arguments,
)
from codekb_extract.subjects.code.scopes import Binding, Declaration, Parts
from codekb_extract.subjects.code.tables import TYPE

DEREFS = (["Deref"], ["DerefMut"])
UNFILLED = "_"
"""The slot of an impl block's parameter that its type does not hold."""


def type_parameter(reader: Language, name: str, node: Node) -> Binding | None:
    """The type parameter that a name means at `node`, if it means one."""
    found = reader.find(name, node.start_byte, TYPE)
    return found[0] if isinstance(found, list) and found[0].slot else None


def parameter_type(reader: Language, parameter: Binding) -> Type:
    declaration = parameter.declaration
    return (("", reader.path_to(declaration), parameter.slot),) if declaration else ()


def with_members(reader: Language, bounds: list[Node]) -> list[Node]:
    """The bounds that name a trait which may have members."""
    return [b for b in bounds if (names := segments(reader, b)) and names[-1] not in MARKERS]


def pointee(reader: Language, bound: Node) -> Node | None:
    """The `T` of `Deref<Target = T>`."""
    if bound.type != "generic_type" or segments(reader, bound)[-1:] not in DEREFS:
        return None
    binding = reader.inner(bound.children[-1])
    return binding.children[-1] if binding and binding.type == "type_binding" else None


class Generics:
    def __init__(self, reader: Language, catalog: Catalog) -> None:
        self._reader, self._catalog = reader, catalog
        self._bounds: dict[tuple[Declaration | None, str], list[Node]] = defaultdict(list)

    def bounds(self, parameter: Declaration | None, associated: str = "") -> list[Node]:
        """The bounds of a type parameter, or of one of its associated types."""
        return self._bounds[parameter, associated]

    def declare_generic(self, node: Node, parts: Parts, variant: str) -> None:
        """That of an impl block is filled from where the block's type spells it."""
        reader = self._reader
        name, owner, slot = reader.text(parts["name"][0]), reader.scope.owner, None
        if owner.role == "block" and (target := field(owner.node, "type")):
            at = self._place_in(target, name)
            slot = UNFILLED if at is None else at or SELF
        parameter = reader.add_type_parameter(name, node, slot)
        self._add_bounds(parameter, "", field(node, "bounds"))
        if default := field(node, "default_type"):
            reader.add_base(parameter, default, "delegates", default)
        if node.type == "const_parameter":
            reader.bind(name, reader.scope.start)

    def _place_in(self, type_: Node, name: str) -> str | None:
        reader = self._reader
        if type_.type in REFERENCES:
            return self._place_in(type_.children[-1], name)
        if reader.text(type_) == name:
            return ""
        is_listed = type_.type in ("tuple_type", "array_type")
        arguments = reader.children(type_) if is_listed else type_arguments(reader, type_)
        for position, argument in enumerate(arguments):
            if (found := self._place_in(argument, name)) is not None:
                return found if self._catalog.is_wrapper(type_) else place(position) + found
        return None

    def declare_predicate(self, node: Node, parts: Parts, variant: str) -> None:
        """`where T: Bound` or `where T::Item: Bound`."""
        name, *associated = segments(self._reader, parts["type"][0]) or [""]
        parameter = type_parameter(self._reader, name, node)
        owner = parameter.declaration if parameter else None
        self._add_bounds(owner, "".join(associated), parts["bounds"][0])

    def _add_bounds(
        self, parameter: Declaration | None, associated: str, bounds: Node | None
    ) -> None:
        reader = self._reader
        for bound in reader.children(bounds):
            self._bounds[parameter, associated].append(bound)
            self._catalog.add_trait(bound)
            if parameter and not associated:
                reader.add_base(parameter, bound, "delegates", bound)
                if target := pointee(reader, bound):
                    reader.add_base(parameter, target, "delegates", bound)
            else:
                reader.deferred.append(partial(reader.type_of, bound))
