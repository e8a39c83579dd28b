"""Writes the facts of a schema language, whose parser is not tree-sitter and which has no calls.

Offsets count the characters of `source.text`, as such parsers do.
"""

from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import Symbol, add_symbol
from codekb_extract.subjects.code import tables
from codekb_extract.subjects.code.declarations import ROLES
from codekb_extract.subjects.code.descriptions import (
    MAX_SIGNATURE_CHARACTERS,
    comment_text,
    one_line,
)
from codekb_extract.subjects.code.expressions import Expressions, Value
from codekb_extract.subjects.code.numbering import Numbering
from codekb_extract.subjects.code.tables import ANY, CALL, TYPE, VALUE

SPACES = {"type": TYPE, "value": VALUE, "function": CALL}


class Owner(NamedTuple):
    """The file, a namespace or a symbol, as what holds other definitions."""

    number: int
    symbol: Symbol | None = None
    namespace: str | None = None
    attached_to: int | None = None


FILE = Owner(0)


class Schema:
    def __init__(self, source: Source, facts: Facts, family: str) -> None:
        self.source, self.facts, self.build = source, facts, Expressions(facts)
        self._numbering = Numbering()
        self._mentioned: set[tuple[Value, int | None]] = set()
        facts.add(tables.Unit(family, None))
        self._add(0, None, "", "file", "none")

    @cached_property
    def _byte_offsets(self) -> list[int]:
        return [0, *accumulate(len(character.encode()) for character in self.source.text)]

    def _byte(self, offset: int) -> int:
        return offset if self.source.text.isascii() else self._byte_offsets[offset]

    def line_of(self, offset: int) -> int:
        return self.source.line_of(self._byte(offset))

    def _add(
        self, number: int, parent: int | None, name: str, role: str, placement: str, **known: Any
    ) -> None:
        flags = {field: False for field in tables.Definition._fields if field.startswith("is_")}
        row: dict[str, Any] = dict.fromkeys(tables.Definition._fields) | flags
        row |= {"definition": number, "parent": parent, "outer_scope": parent, "name": name}
        row |= {"role": role, "placement": placement, "spaces": SPACES.get(role, ANY)}
        self.facts.add(tables.Definition(**row | {"preference": 0, "type_arity": 0} | known))

    def open_namespace(self, name: str, outer: Owner) -> Owner:
        number = self._numbering.member(name, outer.number)
        full_name = f"{outer.namespace}.{name}" if outer.namespace else name
        self._add(number, outer.number, name, "namespace", "none", namespace=full_name)
        return Owner(number, namespace=full_name)

    def define(
        self,
        kind: str,
        name: str,
        span: tuple[int, int],
        owner: Owner,
        *,
        doc: str | None = None,
        type_path: int | None = None,
        extended: int | None = None,
    ) -> Owner:
        """Add a symbol. An `impl` gives its members to the type at the path `extended`."""
        start, end = span
        head = self.source.text[start : min(end, start + MAX_SIGNATURE_CHARACTERS)]
        holder = f"{owner.symbol.name.removeprefix('extend ')}." if owner.symbol else ""
        symbol = add_symbol(
            self.source,
            self.facts,
            name=holder + (f"extend {name}" if kind == "impl" else name),
            short_name=name,
            kind=kind,
            start=self._byte(start),
            end=self._byte(end),
            parent=owner.symbol,
            namespace=owner.namespace or None,
            signature=one_line(head.partition("{")[0]).rstrip(" ;"),
            doc=doc or self._comment_above(start),
        )
        number = self._numbering.member(name, owner.number)
        type_ = None if type_path is None else self.build.type_number((("", type_path, None),))
        known = {"symbol": symbol.symbol, "type": type_, "attached_to": owner.attached_to}
        if kind == "impl":
            self._add(
                number, owner.number, name, "block", "none", **known | {"attached_to": extended}
            )
        else:
            self._add(number, owner.number, name, ROLES[kind], "shared", **known)
        return Owner(number, symbol, owner.namespace, extended)

    def _comment_above(self, offset: int) -> str | None:
        starts, data = self.source.line_starts, self.source.data
        comments: list[str] = []
        row = self.line_of(offset) - 1
        is_first_on_line = not data[starts[row] : self._byte(offset)].strip()
        while row > 0 and is_first_on_line:
            line = data[starts[row - 1] : starts[row]].strip()
            if not line.startswith((b"//", b"#", b"/*", b"*")):
                break
            comments.insert(0, line.decode())
            row -= 1
        return comment_text(comments)

    def path(self, names: list[str], scope: Owner, spaces: int = TYPE) -> int:
        return self.build.path("scope", scope.number, None, names, spaces)

    def mention(self, value: Value, name: str, offset: int, user: Owner) -> None:
        symbol = user.symbol.symbol if user.symbol else None
        if (value, symbol) not in self._mentioned:
            self._mentioned.add((value, symbol))
            self.facts.add(tables.Mention(value, symbol, self.line_of(offset), name, None))

    def use(self, path: int, offset: int, user: Owner) -> None:
        name = self.build.paths[path].names[-1]
        self.mention(self.build.named(name, path), name, offset, user)
