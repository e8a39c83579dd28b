"""Cut the chosen nodes' text to size, and fill the budget with it, showing no line twice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from codekb.context.pieces import BYTES_PER_TOKEN, Context, Piece
from codekb.context.seeds import Choice
from codekb.query.base import Queries
from codekb.quoting import literal

SMALLEST_SHARE_BYTES = 450
GLIMPSE_SHARE, GLIMPSE_BYTES = 0.25, 160
"""The last of the budget goes to a few lines of many pieces, so that the reader knows of them."""
MOST_LINE_CHARACTERS = 300
MOST_REASONS = 3
LINES_BEFORE = 1
"""Shown above the line that matters, in a piece that is too long to show from its start."""
MOST_CONSIDERED = 300


class Source(NamedTuple):
    id: str
    name: str
    kind: str
    language: str | None
    repo: str
    path: str | None
    edit_policy: str
    text_id: int
    line_start: int
    first_part_line: int | None
    """Where its first method or subsection starts."""
    content: str


def pack(graph: Queries, choices: Sequence[Choice], empty: Context, tokens: int) -> Context:
    """Fill `empty`. Each choice gets room by its worth, and what is left goes to the best."""
    sources = _sources(graph, [choice.node_id for choice in choices[:MOST_CONSIDERED]])
    known = [choice for choice in choices if choice.node_id in sources]
    budget = int(tokens * BYTES_PER_TOKEN) - 1
    packer = _Packer(replace(empty, left_out=len(choices)), budget)
    for choice in known:
        share = 0.2 * choice.worth**2 if choice.is_seed else 0.15 * choice.worth
        most_bytes = max(budget * share, SMALLEST_SHARE_BYTES)
        is_filling_up = packer.room < budget * GLIMPSE_SHARE
        packer.show(choice, sources[choice.node_id], GLIMPSE_BYTES if is_filling_up else most_bytes)
    for choice in known:
        if choice.node_id in packer.pieces:
            packer.show(choice, sources[choice.node_id], budget)
    left_out = len(choices) - len(packer.pieces.keys() | packer.repeats)
    return replace(empty, pieces=list(packer.pieces.values()), left_out=left_out)


class _Packer:
    def __init__(self, empty: Context, budget: int) -> None:
        self._empty = empty
        self.room = budget - _size(empty)
        self._owners: dict[int, dict[int, str]] = defaultdict(dict)
        """For each text, the node whose piece shows each line."""
        self.pieces: dict[str, Piece] = {}
        self.repeats: set[str] = set()

    def show(self, choice: Choice, source: Source, most_bytes: float) -> None:
        """Add as much of the source as fits, in place of its earlier piece."""
        owners = self._owners[source.text_id]
        earlier = self.pieces.get(source.id)
        room = self.room + (self._cost(earlier) if earlier else 0)
        lines = list(_free_lines(choice, source, owners, most_bytes))
        if not lines:
            self.repeats.add(source.id)
            return
        piece = _piece(choice, source, lines)
        while (excess := self._cost(piece) - room) > 0:
            while lines and excess > 0:
                excess -= len(lines.pop()[1].encode()) + 1
            # A stump of a neighbour is not worth its heading.
            if not lines or (len(lines) < 3 and self.pieces):
                return
            piece = _piece(choice, source, lines)
        if not earlier or piece.omitted_lines < earlier.omitted_lines:
            self.pieces[source.id] = piece
            self.room = room - self._cost(piece)
            owners.update((number, source.id) for number, _ in lines)

    def _cost(self, piece: Piece) -> int:
        return _size(replace(self._empty, pieces=[piece])) - _size(self._empty) + len(", ")


def _free_lines(
    choice: Choice, source: Source, owners: dict[int, str], most_bytes: float
) -> Iterator[tuple[int, str]]:
    """One run of numbered lines that no other piece shows."""
    lines = list(enumerate(source.content.rstrip().split("\n"), source.line_start))
    if len(source.content) > most_bytes or not choice.is_seed:
        if source.first_part_line and not choice.line:
            lines = lines[: max(source.first_part_line - source.line_start, 1)]
        reach = sum(len(text) + 1 for number, text in lines if number <= (choice.line or 0))
        if choice.line and reach > most_bytes:
            lines = lines[max(choice.line - LINES_BEFORE - source.line_start, 0) :] or lines
    size = 0
    for number, whole in lines:
        text = whole[:MOST_LINE_CHARACTERS] + "…" * (len(whole) > MOST_LINE_CHARACTERS)
        if owners.get(number, source.id) != source.id or size > most_bytes:
            return
        size += len(text) + 1
        yield number, text


def _piece(choice: Choice, source: Source, lines: list[tuple[int, str]]) -> Piece:
    while len(lines) > 1 and not lines[-1][1].strip():
        lines = lines[:-1]
    return Piece(
        *source[:6],
        line_start=lines[0][0],
        line_end=lines[-1][0],
        omitted_lines=source.content.rstrip().count("\n") + 1 - len(lines),
        edit_policy=source.edit_policy,
        why="; ".join(list(dict.fromkeys(choice.reasons))[:MOST_REASONS]),
        content="\n".join(text for _, text in lines),
    )


def _size(context: Context) -> int:
    return len(str(context).encode())


def _sources(graph: Queries, ids: Sequence[str]) -> dict[str, Source]:
    wanted = f"(select unnest({literal(ids)}::uuid[]))"
    rows = graph.sql(f"""
        with first_parts as (
            select src_id as id, min(line_start) as first_part_line
            from kb_edges inner join kb_nodes on dst_id = kb_nodes.id
            where kb_edges.type = 'CONTAINS' and src_id in {wanted}
                and (kb_nodes.type = 'Section' or kind in ('method', 'constructor'))
            group by src_id
        )
        select id::varchar, name, coalesce(kind, lower(type)), language, repo, path, edit_policy,
            text_id, coalesce(line_start, 1), first_part_line, text_start, text_end
        from kb_nodes
        inner join kb_spans on id = node_id
        left join first_parts using (id)
        where id in {wanted}
    """).rows
    text_ids = ", ".join({str(row[7]) for row in rows}) or "null"
    found = graph.sql(f"select id, encode(content) from kb_texts where id in ({text_ids})")
    texts: dict[int, bytes] = dict(found)
    return {
        row[0]: Source._make((*row[:-2], _with_indent(texts.get(row[7], b""), *row[-2:])))
        for row in rows
    }


def _with_indent(text: bytes, start: int, end: int) -> str:
    """A node's text starts at its first word, which would put that line out of step."""
    line_start = text.rfind(b"\n", 0, start) + 1
    return text[start if text[line_start:start].strip() else line_start : end].decode()
