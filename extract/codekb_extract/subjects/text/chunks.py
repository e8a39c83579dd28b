"""Cut a text into chunks at the ends of its symbols and sections."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from codekb_extract.api.facts import Span

MAX_CHUNK_BYTES = 2000
WHITESPACE = b" \t\n\f\v"
Piece = tuple[int, int, Span | None]


@dataclass(slots=True)
class _Nest:
    start: int
    end: int
    span: Span | None
    children: list["_Nest"] = field(default_factory=list)


def cut(text: bytes, spans: Iterable[Span]) -> Iterator[Piece]:
    """Stretches that cover all but white space once, each with the span that owns it."""
    for start, end, owner in _stretches(_nested(text, spans)):
        while start < end:
            stop = end if end - start <= MAX_CHUNK_BYTES else _best_break(text, start)
            piece = text[start:stop].rstrip(WHITESPACE)
            if piece:
                first = len(piece) - len(piece.lstrip(WHITESPACE))
                yield start + piece.rfind(b"\n", 0, first) + 1, start + len(piece), owner
            start = stop


def _nested(text: bytes, spans: Iterable[Span]) -> _Nest:
    root = _Nest(0, len(text), None)
    stack = [root]
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        while len(stack) > 1 and stack[-1].end <= span.start:
            stack.pop()
        parent = stack[-1]
        # A one-line member, such as a field, says too little to stand alone.
        one_line = text.find(b"\n", span.start, span.end) < 0
        if not (parent.span and span.node_type == "Symbol" and one_line):
            parent.children.append(_Nest(span.start, min(span.end, parent.end), span))
            stack.append(parent.children[-1])
    return root


def _stretches(root: _Nest) -> Iterator[Piece]:
    pending = [root]
    while pending:
        nest = pending.pop()
        is_symbol = nest.span is not None and nest.span.node_type == "Symbol"
        if not nest.children or (is_symbol and nest.end - nest.start <= MAX_CHUNK_BYTES):
            yield nest.start, nest.end, nest.span
            continue
        parts, position = [], nest.start
        for child in nest.children:
            parts += [_Nest(position, child.start, nest.span), child]
            position = child.end
        pending += reversed([*parts, _Nest(position, nest.end, nest.span)])


def _best_break(text: bytes, start: int) -> int:
    """The last blank line that fits, else the last line end, space or whole character."""
    limit = start + MAX_CHUNK_BYTES
    for separator in (b"\n\n", b"\n", b" "):
        if (found := text.rfind(separator, start + MAX_CHUNK_BYTES // 3, limit)) >= 0:
            return found + len(separator)
    while text[limit] & 0xC0 == 0x80:
        limit -= 1
    return limit
