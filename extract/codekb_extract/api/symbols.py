"""The symbols table, which the readers of every language fill."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.api.facts import Facts, Span, make_row, table
from codekb_extract.api.source import Source

FILE_NAME = "<file>"
"""Starts the name of a symbol that is named after its file. SQL puts in the file's stem."""


@table("symbols")
class Symbol(NamedTuple):
    """A declaration that becomes a Symbol node."""

    symbol: int
    """Its number within the file, from 0."""
    parent: int | None
    name: str
    """Qualified within the file, and unique there."""
    short_name: str
    kind: str
    namespace: str | None
    """The namespace or package that the file itself declares around it."""
    signature: str | None
    visibility: str | None
    modifiers: Sequence[str]
    return_type: str | None
    attributes: Sequence[str]
    doc: str | None
    is_test: bool
    hash: str
    """Of its text, so it stays the same when the symbol only moves."""
    line_start: int
    line_end: int
    byte_start: int
    byte_end: int
    text_start: int
    text_end: int


def add_symbol(
    source: Source,
    facts: Facts,
    *,
    name: str,
    short_name: str,
    kind: str,
    start: int,
    end: int,
    parent: Symbol | None = None,
    namespace: str | None = None,
    signature: str | None = None,
    visibility: str | None = None,
    modifiers: Sequence[str] = (),
    return_type: str | None = None,
    attributes: Sequence[str] = (),
    doc: str | None = None,
    is_test: bool = False,
) -> Symbol:
    """Record the symbol at `source.data[start:end]`. A repeated `name` gains an ordinal."""
    symbols = facts.rows[Symbol]
    name = facts.unique_name("Symbol", name)
    row = (
        len(symbols),
        parent.symbol if parent else None,
        name,
        short_name,
        kind,
        namespace,
        signature,
        visibility,
        modifiers,
        return_type,
        attributes,
        doc,
        is_test,
        text_hash(source.data[start:end]),
        source.line_of(start),
        source.line_of(end - 1 if end > start else start),
        source.disk_offset(start),
        source.disk_offset(end),
        start,
        end,
    )
    symbol: Symbol = make_row(Symbol, row)
    symbols.append(symbol)
    if kind != "comment":
        facts.spans.append(make_row(Span, (start, end, "Symbol", name)))
    return symbol


def text_hash(text: bytes) -> str:
    """A short hash that tells one state of a symbol or section from another."""
    return hashlib.sha1(text, usedforsecurity=False).hexdigest()[:16]
