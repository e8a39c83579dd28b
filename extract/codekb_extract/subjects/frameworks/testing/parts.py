"""Writes the rows from which SQL finds what runs for each test."""

from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.frameworks import tables
from codekb_extract.subjects.frameworks.names import Names
from codekb_extract.subjects.frameworks.rulebook import rulebook
from codekb_extract.subjects.frameworks.syntax import SYNTAXES


class Parts:
    def __init__(self, reader: Language) -> None:
        self._reader = reader
        self._has_sign = False

    def add(
        self,
        role: str,
        holder: Declaration | None,
        declaration: Declaration | None = None,
        name: str | None = None,
        rule: str | None = None,
        *,
        reaches_nested: bool = True,
        expression: int | None = None,
        provider: int | None = None,
        path: int | None = None,
    ) -> None:
        """`tables.TestPart` describes the roles and the other columns."""
        reader = self._reader
        numbers = [around.number for around in _outwards(holder)] or [reader.file.number]
        definition = declaration.number if declaration else None
        row = role, numbers[0], numbers[1:], definition, name, rule, reaches_nested
        reader.facts.rows[tables.TestPart].append((*row, expression, provider, path))
        if role in ("test", "fixture") and not self._has_sign:
            self._has_sign = True
            reader.facts.add(tables.TestSign(True))

    def full_names(self, written: str, at: Node) -> list[str]:
        """What a dotted name may be called in its library, by the file's imports."""
        path = self._reader.path(written.split("."), at)
        return [] if path is None else self._names.full_names(path)

    @cached_property
    def _names(self) -> Names:
        family = self._reader.family
        return Names(self._reader, SYNTAXES[family], rulebook(family))


def _outwards(holder: Declaration | None) -> Iterator[Declaration]:
    while holder and holder.role in ("type", "block"):
        yield holder
        holder = holder.parent
