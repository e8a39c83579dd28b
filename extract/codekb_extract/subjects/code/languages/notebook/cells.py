"""A notebook's text is the source of its cells, each line at the place that it has in the JSON."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from codekb_extract.api.decoding import Decoded
from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.embedding import Program, Span
from codekb_extract.subjects.code.languages.python.language import Python

TOKEN = re.compile(rb'("[^"\\]*+(?:\\.[^"\\]*+)*+")(\s*:)?|[\[\]{}]')
LANGUAGE_KEYS = (
    [b'"metadata"', b'"kernelspec"', b'"language"'],
    [b'"metadata"', b'"language_info"', b'"name"'],
)
CELL_MAGIC = re.compile(rb"\s*%%(?!time|capture|prun|px)")
"""Starts a cell that is no Python."""
MAGIC = re.compile(
    rb"(\s*)(?:%%?(?:time|timeit|prun)(?: +-\w+(?: +\d+)?)*(?: +|$)"
    rb"|(%%?[A-Za-z]|![^=]|\?|[\w.]+\?+$))"
)
"""The indentation, and then a magic that runs the rest of its line, or as group 2 any other."""
CAPTURED_MAGIC = re.compile(rb"\s*[\w, ]+= *(?=%[A-Za-z]|![^=])")


class Piece(NamedTuple):
    """One string of a cell's source."""

    cell: int
    offset: int
    """In the JSON."""
    text: str


class Notebook:
    def __init__(self, raw: bytes) -> None:
        self.pieces: list[Piece] = []
        self.code_cells: set[int] = set()
        self.language = "python"
        self.has_cells = False
        cell = 0
        for keys, offset, string in _strings(raw):
            if keys[:1] != [b'"cells"']:
                if keys in LANGUAGE_KEYS and string:
                    self.language = json.loads(string)
            elif string is None:
                cell, self.has_cells = cell + (len(keys) == 2), True
            elif keys[2] == b'"source"':
                self.pieces.append(Piece(cell, offset + 1, json.loads(string, strict=False)))
            elif keys[2:] == [b'"cell_type"'] and string == b'"code"':
                self.code_cells.add(cell)


def _strings(raw: bytes) -> Iterator[tuple[list[bytes], int, bytes | None]]:
    """Each string and each opening bracket, with the keys that lead to it. An item's key is empty.

    A JSON parser would not say where they are.
    """
    keys: list[bytes] = []
    for token in TOKEN.finditer(raw):
        if token[2] and keys:
            keys[-1] = token[1]
        elif token[1]:
            if len(keys) > 2:
                yield keys, token.start(), token[1]
        elif token[0] in b"[{":
            yield keys, token.start(), None
            keys.append(b"")
        elif keys:
            keys.pop()
    if keys:
        raise ValueError("a bracket is not closed")


class Cells(Source):
    """Where one string holds several lines, they share its line of the file."""

    def __init__(self, raw: bytes, pieces: list[Piece]) -> None:
        text, position = bytearray(), 0
        self.lines: list[tuple[int, Span]] = []
        """Each line of source, with its cell."""
        self._disk_offsets: dict[int, int] = {}
        for piece in pieces:
            text += b"\n" * raw.count(b"\n", position, piece.offset)
            position = piece.offset
            self._disk_offsets.setdefault(len(text), position)
            for number, line in enumerate(piece.text.encode(errors="replace").splitlines()):
                text += b" " * bool(number or text[-1:].strip())
                self.lines.append((piece.cell, (len(text), len(text) + len(line))))
                text += line
        decoded = Decoded(text.decode() + "\n", "utf-8")
        super().__init__(raw, decoded, is_code=True, keep_length=True)

    def disk_offset(self, offset: int) -> int:
        """JSON's escapes are not counted, so this can be a few bytes early."""
        start = self.line_starts[self.line_of(offset) - 1]
        return self._disk_offsets.get(start, 0) + offset - start


def read(source: Source, facts: Facts) -> None:
    try:
        notebook = Notebook(source.raw)
    except ValueError as error:
        facts.problem(f"not valid JSON: {error}")
        return
    if not notebook.has_cells:
        facts.problem("no list of cells; only notebooks of format 4 are read")
        return
    cells = Cells(source.raw, notebook.pieces)
    cells.report_secrets(facts)
    facts.text = cells.data
    if not notebook.language.lower().startswith("python"):
        facts.problem(f"a notebook in {notebook.language:.20}; only its text was read")
        return
    program, last_cell, is_python = Program(cells), 0, False
    for cell, line in cells.lines:
        if cell != last_cell:
            is_python = cell in notebook.code_cells and not CELL_MAGIC.match(cells.data, *line)
        last_cell = cell
        if is_python:
            program.write(*_as_python(cells.data, line), b"\n")
    # A kernel has names from `%run` and from deleted cells. Reflection says that there may be more.
    program.write(b"globals\n")
    program.read(Python, facts)


def _as_python(data: bytes, line: Span) -> list[Span | bytes]:
    """A line without IPython's own syntax."""
    if magic := MAGIC.match(data, *line):
        return [magic.span(1), b"pass" if magic[2] else (magic.end(), line[1])]
    if captured := CAPTURED_MAGIC.match(data, *line):
        return [captured.span(), b"None"]
    return [line]
