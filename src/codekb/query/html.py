"""Results as a notebook shows them: a table, and for an answer a drawing too."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape

from codekb.formats import Rows, cell_text

MOST_ROWS = 50
MOST_ARROWS = 40
BOX_HEIGHT, ROW_HEIGHT, ARROW_LENGTH, CHARACTER_WIDTH, MARGIN = 26, 38, 130, 7.3, 8

End = tuple[str, str]
Link = tuple[End, str, End]


def as_html(result: Rows, notes: Sequence[str]) -> str:
    head = "".join(f"<th>{escape(column)}</th>" for column in result.columns)
    body = "".join(
        "<tr>"
        + "".join(f"<td>{escape(cell_text(value, cut=True))}</td>" for value in row)
        + "</tr>"
        for row in result.rows[:MOST_ROWS]
    )
    left_out = len(result.rows) - MOST_ROWS
    more = [f"... and {left_out:,} more rows"] if left_out > 0 else []
    foot = "".join(f"<p>{escape(note)}</p>" for note in [*more, *notes])
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{foot}"


def as_svg(links: Sequence[Link], outward: bool) -> str:
    """The nearest links, left to right, with one column for each step from the subject."""
    links = links[:MOST_ARROWS]
    steps: dict[End, int] = {}
    for source, _, target in links:
        near, far = (source, target) if outward else (target, source)
        steps.setdefault(far, steps.setdefault(near, 0) + 1)
    columns: dict[int, list[End]] = defaultdict(list)
    for end, step in steps.items():
        columns[step if outward else -step].append(end)
    height = max(map(len, columns.values()), default=0) * ROW_HEIGHT
    boxes: dict[End, tuple[float, float, float]] = {}
    x: float = MARGIN
    for _, ends in sorted(columns.items()):
        width = max(len(name) for _, name in ends) * CHARACTER_WIDTH + 2 * MARGIN
        top = (height - (len(ends) - 1) * ROW_HEIGHT) / 2
        boxes |= {end: (x, top + row * ROW_HEIGHT, width) for row, end in enumerate(ends)}
        x += width + ARROW_LENGTH
    shapes = [
        _arrow(boxes[source], label, boxes[target], outward) for source, label, target in links
    ]
    shapes += [
        _box(name, *box, is_subject=not steps[id, name]) for (id, name), box in boxes.items()
    ]
    right = max(x - ARROW_LENGTH + MARGIN, 0)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {right:.0f} {height}" '
        f'width="{right:.0f}" font-family="monospace" font-size="12" '
        'style="background:white;max-width:100%">'
        '<marker id="head" markerWidth="8" markerHeight="8" refX="8" refY="4" orient="auto">'
        f'<path d="M0,0 8,4 0,8z" fill="#7d8ca3"/></marker>{"".join(shapes)}</svg>'
    )


def _box(name: str, x: float, y: float, width: float, is_subject: bool) -> str:
    fill = "#f6d9c7" if is_subject else "#e4eef5"
    return (
        f'<rect x="{x:.0f}" y="{y - BOX_HEIGHT / 2:.0f}" width="{width:.0f}" height="{BOX_HEIGHT}" '
        f'rx="5" fill="{fill}"/><text x="{x + MARGIN:.0f}" y="{y + 4:.0f}">{escape(name)}</text>'
    )


def _arrow(source: tuple[float, ...], label: str, target: tuple[float, ...], outward: bool) -> str:
    x1, y1, x2, y2 = source[0] + source[2], source[1], target[0], target[1]
    middle = (x1 + x2) / 2
    # The label stands at the far end, where arrows do not crowd.
    x, y, anchor = (x2 - 12, y2, "end") if outward else (x1 + 4, y1, "start")
    return (
        f'<path d="M{x1:.0f},{y1:.0f} C{middle:.0f},{y1:.0f} {middle:.0f},{y2:.0f} '
        f'{x2:.0f},{y2:.0f}" fill="none" stroke="#7d8ca3" marker-end="url(#head)"/>'
        f'<text x="{x:.0f}" y="{y - 4:.0f}" text-anchor="{anchor}" font-size="9">'
        f"{escape(label)}</text>"
    )
