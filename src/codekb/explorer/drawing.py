"""Boxes and arrows in layers, from left to right. A library decides their order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import networkx
from fast_sugiyama import from_edges

BOX_HEIGHT, ROW_HEIGHT, GAP, MARGIN = 40, 52, 56, 12
LABEL_CHARACTER, NOTE_CHARACTER, PADDING, HANDLE = 7.9, 6.7, 10, 30
"""In pixels, as drawing.css sets the type."""
MOST_CHARACTERS = 34
BEND_HEIGHT = 0.2
"""The share of a row that an arrow takes where it passes through a layer."""
LOOSE_ROW_WIDTH = 900
Point = tuple[float, float]


@dataclass
class Box:
    key: str
    label: str
    note: str
    url: str | None = None
    style: str = ""
    handle: tuple[str, str] | None = None
    """The text and the URL of a button that opens or closes it."""
    x: float = 0
    y: float = 0
    width: float = 0

    @property
    def texts(self) -> list[str]:
        """The end of a name says the most, so a long one loses its start."""
        texts = self.label, self.note
        return [t if len(t) <= MOST_CHARACTERS else "…" + t[1 - MOST_CHARACTERS :] for t in texts]


class Arrow(NamedTuple):
    source: str
    target: str
    title: str
    weight: int = 1


class Curve(NamedTuple):
    arrow: Arrow
    path: str
    closes_cycle: bool


@dataclass
class Drawing:
    boxes: Sequence[Box]
    curves: list[Curve] = field(default_factory=list)
    width: float = 0
    height: float = MARGIN


def draw(boxes: Sequence[Box], arrows: Sequence[Arrow]) -> Drawing:
    """An arrow that would close a cycle with earlier ones points back, to the left."""
    for box in boxes:
        label, note = box.texts
        text_width = max(len(label) * LABEL_CHARACTER, len(note) * NOTE_CHARACTER)
        box.width = text_width + 2 * PADDING + HANDLE * bool(box.handle)
    linked = [box for box in boxes if any(box.key in arrow[:2] for arrow in arrows)]
    numbers = {box.key: number for number, box in enumerate(linked)}
    forward, ends = networkx.DiGraph(), {}
    forward.add_nodes_from(numbers.values())
    for arrow in arrows:
        source, target = numbers[arrow.source], numbers[arrow.target]
        is_back = networkx.has_path(forward, target, source)
        ends[arrow] = (target, source) if is_back else (source, target)
        forward.add_edge(*ends[arrow])

    drawing = Drawing(boxes)
    routes = dict(_lay_out(drawing, linked, list(forward.edges))) if arrows else {}
    for arrow, pair in ends.items():
        is_back = pair[0] != numbers[arrow.source]
        # It runs a little lower, so that it does not hide an arrow the other way.
        points = [(x, y + 8) for x, y in routes[pair][::-1]] if is_back else routes[pair]
        drawing.curves.append(Curve(arrow, _path(points), is_back))
    _put_in_rows(drawing, [box for box in boxes if box.key not in numbers])
    return drawing


def _lay_out(
    drawing: Drawing, boxes: list[Box], pairs: list[tuple[int, int]]
) -> Iterator[tuple[tuple[int, int], list[Point]]]:
    """Place the boxes, and give the points that each arrow passes. Higher numbers are bends."""
    groups = from_edges(
        pairs, vertex_spacing=ROW_HEIGHT, dummy_vertices=True, dummy_size=BEND_HEIGHT
    )
    for positions, _, _, steps in sorted(groups, key=lambda group: -len(group[0])):
        layers: dict[float, list[tuple[int, float]]] = defaultdict(list)
        for number, (across, along) in positions:
            layers[-along].append((int(number), across))
        top = drawing.height - min(across for _, (across, _) in positions)
        passes: dict[int, list[Point]] = {}
        x: float = MARGIN
        for _, layer in sorted(layers.items()):
            width = max((boxes[n].width for n, _ in layer if n < len(boxes)), default=0)
            for number, across in layer:
                middle = top + across + BOX_HEIGHT / 2
                passes[number] = [(x, middle), (x + width, middle)]
                if number < len(boxes):
                    boxes[number].x, boxes[number].y, boxes[number].width = x, top + across, width
            x += width + GAP
        drawing.width = max(drawing.width, x - GAP + MARGIN)
        drawing.height = top + max(across for _, (across, _) in positions) + ROW_HEIGHT
        chain = [(int(source), int(target)) for source, target in steps or ()]
        after = dict(chain)
        for source, step in chain:
            if source < len(boxes):
                points = passes[source][1:]
                while step >= len(boxes):
                    points, step = points + passes[step], after[step]
                yield (source, step), points + passes[step][:1]


def _put_in_rows(drawing: Drawing, boxes: list[Box]) -> None:
    """Those that no arrow touches stand below the rest."""
    x: float = MARGIN
    for box in boxes:
        if x + box.width > max(drawing.width, LOOSE_ROW_WIDTH):
            x, drawing.height = MARGIN, drawing.height + ROW_HEIGHT
        box.x, box.y = x, drawing.height
        x += box.width + MARGIN
        drawing.width = max(drawing.width, x)
    drawing.height += ROW_HEIGHT * bool(boxes)


def _path(points: list[Point]) -> str:
    curves = (
        f"C{(x1 + x2) / 2:.0f},{y1:.0f} {(x1 + x2) / 2:.0f},{y2:.0f} {x2:.0f},{y2:.0f}"
        for (x1, y1), (x2, y2) in pairwise(points)
    )
    return f"M{points[0][0]:.0f},{points[0][1]:.0f} {' '.join(curves)}"
