"""Code inside another kind of file: a program that is put together from that file's pieces."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property

from codekb_extract.api.decoding import Decoded
from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import Symbol, text_hash
from codekb_extract.subjects.code.language import Language

Span = tuple[int, int]
"""A start and an end in the file."""


class Program:
    """Pieces of a file, in any order, with the text that joins them."""

    def __init__(self, file: Source) -> None:
        self.file = file
        self.pieces: list[tuple[bytes, int, bool]] = []
        """Each text, where it lies in the file, and whether it was copied from there."""

    def write(self, *pieces: Span | bytes, at: int | None = None) -> None:
        """Add stretches of the file, and new text. That lies `at`, or where the last piece ends."""
        for piece in pieces:
            if isinstance(piece, bytes):
                self.pieces.append((piece, self._last_end() if at is None else at, False))
            else:
                self.pieces.append((self.file.data[piece[0] : piece[1]], piece[0], True))
                at = None

    def _last_end(self) -> int:
        text, start, is_copy = self.pieces[-1] if self.pieces else (b"", 0, False)
        return start + len(text) * is_copy

    def read(self, language: type[Language], facts: Facts) -> None:
        """Add the program's facts, at the file's own lines and offsets."""
        excerpt = _Excerpt(self)
        try:
            language.read(excerpt, facts)
        finally:
            facts.rows[Symbol] = [*map(excerpt.in_file, facts.rows[Symbol])]
            facts.spans = [
                span._replace(start=excerpt.offset(span.start), end=excerpt.end(span.end))
                for span in facts.spans
            ]


class _Excerpt(Source):
    def __init__(self, program: Program) -> None:
        self._file, self._pieces = program.file, [piece for piece in program.pieces if piece[0]]
        self._starts, data = [], bytearray()
        for text, _, _ in self._pieces:
            self._starts.append(len(data))
            data += text
        super().__init__(bytes(data), Decoded(data.decode(errors="replace"), "utf-8"), masks=False)

    def offset(self, offset: int) -> int:
        """Where an offset of the program lies in the file."""
        if (number := bisect_right(self._starts, offset) - 1) < 0:
            return 0
        text, start, is_copy = self._pieces[number]
        return start + min(offset - self._starts[number], len(text)) * is_copy

    def end(self, end: int) -> int:
        """An end belongs to the piece before it."""
        is_copy = self._pieces and self._pieces[bisect_right(self._starts, end - 1) - 1][2]
        return self.offset(end - 1) + bool(is_copy)

    @cached_property
    def line_of(self) -> Callable[[int], int]:
        last = max(len(self._file.data) - 1, 0)
        return lambda offset: self._file.line_of(min(self.offset(offset), last))

    def in_file(self, symbol: Symbol) -> Symbol:
        start = self.offset(symbol.text_start)
        end = max(start, self.end(symbol.text_end))
        return symbol._replace(
            hash=text_hash(self._file.data[start:end]),
            line_end=max(symbol.line_start, symbol.line_end),
            byte_start=self._file.disk_offset(start),
            byte_end=self._file.disk_offset(end),
            text_start=start,
            text_end=end,
        )
