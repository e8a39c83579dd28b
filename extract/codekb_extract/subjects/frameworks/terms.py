"""Terms: what one file can say of a value. SQL follows them on through other files.

| Kind | Is | `parts` |
|---|---|---|
| text | A string, a number or a boolean | |
| joined | A string that is put together | Its pieces |
| list, object | A literal | Its items |
| either | Any of several values | Those values |
| name | A name that is no local variable | |
| member | `receiver.text` | The receiver |
| call, maker | The result of a call. That of a maker is a new object | The callee |
| instance | A value that is declared with a type | The type's name |
| parameter | A function's parameter | What it is known to hold |
| closure, unknown | A function with no name; anything else | |
| value, result, fixture | What `definition` holds, returns, or gives to tests | Those values |
| passed | An argument of a call of `expression` | Its value |
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from codekb_extract.api.facts import Facts
from codekb_extract.subjects.code.numbering import Numbering
from codekb_extract.subjects.frameworks import tables

MAX_LIBRARIES = 16
"""Branches can double the names that a value may have, again and again."""


@dataclass(slots=True, eq=False)
class Term:
    kind: str
    text: str | None = None
    parts: Sequence["Term"] = ()
    keys: Sequence[str] = ()
    libraries: Sequence[str] = ()
    """The names in a library that it may have, as far as this file shows."""
    is_open: bool = False
    """Whether another file may give it further such names."""
    path: int | None = None
    expression: int | None = None
    definition: int | None = None
    position: int | None = None
    imported: Sequence[str] = ()
    """Those of `libraries` that a name has by itself, and not through a variable."""
    number: int | None = None


UNKNOWN = "unknown"
MAX_PIECES = 50
"""No address has so many, and each `+` of a longer sum would copy all those before it."""


def derived(kind: str, source: Term, suffix: str, text: str | None = None) -> Term:
    libraries = [library + suffix for library in source.libraries] if source.libraries else ()
    return Term(kind, text, (source,), (), libraries, source.is_open)


def gathered(kind: str, parts: Sequence[Term], text: str | None = None) -> Term:
    """A term that is any of its parts."""
    libraries = [*dict.fromkeys(library for part in parts for library in part.libraries)]
    return Term(kind, text, parts, (), libraries[:MAX_LIBRARIES], any(p.is_open for p in parts))


def either(parts: Sequence[Term]) -> Term:
    if len(parts) < 2:
        return parts[0] if parts else Term(UNKNOWN)
    return gathered("either", parts)


def joined(pieces: Iterable[Term]) -> Term:
    """`a + b`, which is a list where one of them is."""
    parts: list[Term] = []
    for piece in pieces:
        for part in piece.parts if piece.kind == "joined" else (piece,):
            if part.kind == "text" and parts and parts[-1].kind == "text":
                parts[-1] = Term("text", f"{parts[-1].text}{part.text}")
            else:
                parts.append(part)
    if len(parts) > MAX_PIECES and all(part.kind != "list" for part in parts):
        return Term(UNKNOWN)
    if len(parts) == 1 and parts[0].kind == "text":
        return parts[0]
    if any(part.kind == "list" for part in parts):
        return Term("list", None, parts)
    return Term("joined", None, parts) if parts else Term("text", "")


class Writer:
    """Writes the terms that are asked for, with those that they are made of."""

    def __init__(self, facts: Facts) -> None:
        self._facts, self._numbering = facts, Numbering()

    def number(self, term: Term) -> int:
        if term.number is None:
            # Marked first, since a closure's parameter can be part of the call that it is given by.
            term.number = 0
            parts = [self.number(part) for part in term.parts]
            seed = sum(parts) + (term.definition or term.path or 0)
            term.number = self._numbering.number(term.text or term.kind, seed & 0xFFFFFFFF)
            self._facts.rows[tables.Term].append(
                (
                    *(term.number, term.kind, term.text, parts, term.keys, term.imported),
                    *(term.path, term.expression, term.definition, term.position),
                )
            )
        return term.number
