"""Fortran's modules and programs: what each uses, and what it lets others use."""

import re
from dataclasses import dataclass, field

from tree_sitter import Node

from codekb_extract.subjects.code.containers import Containers
from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.nodes import (
    child_of,
    children_of,
    field_of,
    lines_above,
)
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE

COMMENT = re.compile(r"!+[>|*]? ?")


def key(reader: Language, node: Node) -> str:
    """A name as it is looked up, since Fortran ignores letter case."""
    return reader.text(node).lower()


def documentation(reader: Language, node: Node) -> str | None:
    """The comment above a declaration, or the `!!` lines below its first statement."""
    below = []
    for child in node.named_children[1:]:
        if child.type != "comment":
            break
        below.append(reader.text(child).lstrip("!>*| "))
    return lines_above(reader, node.start_byte, COMMENT) or "\n".join(below).strip() or None


@dataclass
class Unit:
    symbol: Declaration
    imports: Declaration
    is_private: bool = False
    """Whether a name is private unless it is listed."""
    listed: dict[str, bool] = field(default_factory=dict)
    """Whether each name that is listed is public."""
    used: set[str] = field(default_factory=set)
    """The names in the lists of its `use` statements."""


class Units:
    def __init__(self, reader: Language, names: Containers) -> None:
        self._reader, self._names = reader, names
        self._units: dict[Declaration, Unit] = {}

    def declare_unit(self, node: Node, parts: Parts, variant: str) -> None:
        reader, names, header = self._reader, self._names, node.named_children[0]
        written = child_of(header, "name")
        name = reader.text(written) if written else "main"
        symbol, imports = names.open_module(name, node, outer=names.root)
        symbol.signature, symbol.doc = one_line(reader.text(header)), documentation(reader, node)
        self._units[symbol] = Unit(symbol, imports)
        if host := field_of(header, "parent") or field_of(header, "ancestor"):
            path = names.module(f"host {key(reader, host)}")
            reader.add_import(
                names.module(key(reader, field_of(header, "ancestor") or host)), header
            )
            names.star(imports, path)

    def declare_directive(self, node: Node, parts: Parts, variant: str) -> None:
        reader, names, owner = self._reader, self._names, self._reader.scope.owner
        reader.ignore_within(node)
        if not (written := child_of(node, "module_name")):
            return
        module, only, taken = (
            key(reader, written),
            child_of(node, "included_items"),
            names.container(),
        )
        reader.add_import(names.module(module), node)
        unit = self._units.get(owner)
        for item in children_of(only or node, "identifier", "use_alias"):
            local, remote = (key(reader, (item.named_children or [item])[n]) for n in (0, -1))
            # A type and a generic function may share a name.
            for spaces in (TYPE, VALUE | CALL):
                names.alias(taken, local, names.module(module, remote, spaces=spaces), spaces)
            if unit:
                unit.used.add(local)
            else:  # It hides a name of the unit around the procedure.
                alias = reader.declare(local, "alias", node)
                alias.target, alias.placement = names.module(module, remote), "none"
                names.bind(alias)
            if not only:
                names.hide(taken, remote)
        if not only:
            names.star(taken, names.module(module))
        owner.is_searched = owner.is_searched or not unit
        names.star(unit.imports if unit else owner, taken)

    def declare_access(self, node: Node, parts: Parts, variant: str) -> None:
        self._reader.ignore_within(node)
        listed = children_of(node, "identifier")
        if unit := self._units.get(self._reader.scope.owner):
            is_public = node.type == "public_statement"
            unit.is_private = unit.is_private or not (is_public or self._reader.children(node))
            unit.listed |= {key(self._reader, name): is_public for name in listed}

    def note_access(self, name: str, words: list[str]) -> None:
        """Note a `public` or a `private` among the attributes of a declaration."""
        unit = self._units.get(self._reader.scope.owner)
        if unit and {"public", "private"}.intersection(words):
            unit.listed[name] = "public" in words

    def uses(self, name: str) -> bool:
        return any(name in unit.used for unit in self._units.values())

    def merge(self, generic: Declaration) -> bool:
        """A generic name that the unit also uses means both, and only types could choose."""
        unit = self._units.get(self._reader.scope.owner)
        if not unit or generic.name not in unit.used:
            return False
        generic.parent = self._names.container()
        self._names.star(unit.imports, generic.parent)
        return True

    def share(self) -> None:
        """A module passes on what it uses, unless that is private."""
        reader, names = self._reader, self._names
        for unit in self._units.values():
            whole, exports = names.container(), names.container()
            names.star(whole, unit.symbol)
            names.star(whole, unit.imports)
            if not unit.is_private:
                names.star(exports, whole)
            for name, is_public in unit.listed.items():
                if not is_public:
                    names.hide(exports, name)
                elif unit.is_private:
                    for spaces in (TYPE, VALUE | CALL):
                        path = reader.build.path("definition", whole.number, None, [name], spaces)
                        names.alias(exports, name, path, spaces)
            names.share(unit.symbol.name.lower(), exports)
            names.share(f"host {unit.symbol.name.lower()}", whole)
        for member in reader.declarations:
            home = self._units.get(member.parent) if member.kind and member.parent else None
            if home and not home.listed.get(member.name, not home.is_private):
                member.visibility = "private"
