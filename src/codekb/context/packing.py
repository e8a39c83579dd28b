"""Fill the budget with the chosen nodes' text, showing no line twice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from codekb.context.excerpts import Line, around, best_line, words_in
from codekb.context.pieces import BYTES_PER_TOKEN, Context, Piece
from codekb.context.seeds import Choice
from codekb.context.sources import Source

SOURCE_SHARE = 0.75
FEWEST_PIECES = 8
"""These may stay below `SOURCE_SHARE`, or code of one-line functions would get no answer."""
SMALLEST_SHARE_BYTES = 450
GLIMPSE_SHARE, GLIMPSE_BYTES = 0.5, 300
"""The last of the budget goes to a few lines of many pieces, so that the reader knows of them."""
MOST_REASONS = 2


def pack(
    task: str, choices: Sequence[Choice], sources: Mapping[str, Source], empty: Context, tokens: int
) -> Context:
    """Fill `empty`. Each choice gets room by its worth, and what is left goes to the best."""
    known = {choice.node_id: choice for choice in choices if choice.node_id in sources}
    budget = int(tokens * BYTES_PER_TOKEN) - 1
    # JSON repeats a dozen field names for each piece, and a program can drop those.
    heading_share = 1 - SOURCE_SHARE if empty.format == "markdown" else 1
    packer = _Packer(replace(empty, left_out=len(choices)), budget, task)
    for node_id, choice in known.items():
        share = 0.2 * choice.worth**2 if choice.is_seed else 0.1 * choice.worth
        most_bytes = max(budget * share, SMALLEST_SHARE_BYTES)
        is_filling_up = packer.room < budget * GLIMPSE_SHARE
        packer.show(choice, sources[node_id], GLIMPSE_BYTES if is_filling_up else most_bytes)
        earlier = [piece for piece in packer.pieces.values() if piece.id != node_id]
        can_grow = any(piece.omitted_lines and known[piece.id].is_seed for piece in earlier)
        if (can_grow or len(earlier) >= FEWEST_PIECES) and packer.headings > budget * heading_share:
            packer.remove(node_id)
            break
    while True:
        for node_id, piece in list(packer.pieces.items()):
            if piece.omitted_lines:
                packer.show(known[node_id], sources[node_id], budget)
        later = list(packer.pieces.values())[FEWEST_PIECES:]
        thin = [piece for piece in later if packer.is_thin(piece)]
        if not thin or packer.headings <= (budget - packer.room) * heading_share:
            break
        packer.remove(thin[-1].id)
    left_out = len(choices) - len(packer.pieces.keys() | packer.repeats)
    return replace(empty, pieces=list(packer.pieces.values()), left_out=left_out)


class _Packer:
    def __init__(self, empty: Context, budget: int, task: str) -> None:
        self._empty, self._budget, self._task_words = empty, budget, words_in(task)
        self.room = budget - _size(empty)
        self._focus: dict[str, int] = {}
        self._shown_from: dict[int, set[str]] = defaultdict(set)
        """For each text, the nodes whose pieces were cut from it."""
        self.pieces: dict[str, Piece] = {}
        self.repeats: set[str] = set()

    @property
    def headings(self) -> int:
        """The bytes of the answer that are not source."""
        source = sum(len(piece.content.encode()) for piece in self.pieces.values())
        return self._budget - self.room - source

    def show(self, choice: Choice, source: Source, most_bytes: float) -> None:
        """Add as much of the source as fits, in place of its earlier piece."""
        earlier = self.pieces.get(source.id)
        room = self.room + (self._cost(earlier) if earlier else 0)
        lines = list(enumerate(source.content.rstrip().split("\n"), source.line_start))
        is_long = len(source.content) > min(most_bytes, room)
        if source.first_part_line and not choice.line and (is_long or not choice.is_seed):
            lines = lines[: max(source.first_part_line - source.line_start, 1)]
        focus, taken = self._focus_of(choice, lines, is_long), self._taken(source)
        if focus in taken:
            self.repeats.add(source.id)
        run = around(lines, focus, taken, min(most_bytes, room))
        while run and (excess := self._cost(_piece(choice, source, run)) - room) > 0:
            shorter = around(lines, focus, taken, _bytes(run) - excess)
            # A stump of a neighbour is not worth its heading.
            is_stump = len(shorter) == len(run) or (len(shorter) < 3 and self.pieces)
            run = [] if is_stump else shorter
        if run and (not earlier or len(run) > earlier.line_end - earlier.line_start + 1):
            self.pieces[source.id] = piece = _piece(choice, source, run)
            self.room = room - self._cost(piece)
            self._shown_from[source.text_id].add(source.id)

    def is_thin(self, piece: Piece) -> bool:
        return len(piece.content.encode()) < self._cost(piece) * SOURCE_SHARE

    def remove(self, node_id: str) -> None:
        if piece := self.pieces.pop(node_id, None):
            self.room += self._cost(piece)

    def _focus_of(self, choice: Choice, lines: list[Line], is_long: bool) -> int:
        """The line to show in any case. It stays the same when the piece grows."""
        if choice.node_id not in self._focus:
            by_words = best_line(lines, self._task_words) if is_long and choice.is_seed else 0
            self._focus[choice.node_id] = choice.line or by_words
        return min(max(self._focus[choice.node_id], lines[0][0]), lines[-1][0])

    def _taken(self, source: Source) -> set[int]:
        """The lines of its text that other pieces show."""
        others = map(self.pieces.get, self._shown_from[source.text_id] - {source.id})
        return {n for p in others if p for n in range(p.line_start, p.line_end + 1)}

    def _cost(self, piece: Piece) -> int:
        return _size(replace(self._empty, pieces=[piece])) - _size(self._empty) + len(", ")


def _piece(choice: Choice, source: Source, lines: list[Line]) -> Piece:
    return Piece(
        *source[:6],
        line_start=lines[0][0],
        line_end=lines[-1][0],
        omitted_lines=source.content.rstrip().count("\n") + 1 - len(lines),
        edit_policy=source.edit_policy,
        why="; ".join(list(dict.fromkeys(choice.reasons))[:MOST_REASONS]),
        content="\n".join(text for _, text in lines),
    )


def _bytes(lines: list[Line]) -> int:
    return sum(len(text.encode()) + 1 for _, text in lines)


def _size(context: Context) -> int:
    return len(str(context).encode())
