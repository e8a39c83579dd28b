"""Drawings that start at one node: its impact, what it needs, and the path to another."""

import re
from collections import defaultdict

from codekb.errors import InputError
from codekb.explorer.drawing import Arrow, Box, Drawing, draw
from codekb.explorer.pages.nodes import heading
from codekb.explorer.rendering import Page, Row, Visit, short_paths
from codekb.formats import own_name
from codekb.graph import Graph

FIRST_BRANCHES = 10
"""How many a box has when it opens, and how many more each request for more adds."""
LOOKAHEAD = 2
"""An open box shows the next step, and the one after that tells which of those boxes can open."""
MOST_STEPS_TO_A_TABLE = 8


def impact(visit: Visit) -> Page:
    about, opened = heading(visit, "impact"), visit.request.query_params.getlist("open")
    rows = visit.remembered(Graph.reached, about["node"]["id"], _depth(visit)).dicts()
    drawing = _tree(visit, about["node"], rows, opened, outward=False)
    return Page("chain.html", about | {"drawing": drawing, "rows": visit.paged(rows)})


def blind_spots(visit: Visit) -> Page:
    """What the drawing of an impact may lack. Its page fetches this once it is shown."""
    node_id = visit.graph.node(visit["id"])["id"]
    reached = visit.remembered(Graph.reached, node_id, _depth(visit))
    spots = visit.graph.blind_spots(node_id, reached)
    return Page("blind_spots.html", {"spots": spots, "is_reached": bool(reached)})


def dependencies(visit: Visit) -> Page:
    """A route's drawing starts with just the chains that end in tables."""
    about, opened = heading(visit, "dependencies"), visit.request.query_params.getlist("open")
    is_route = about["node"]["type"] == "Route" and not visit["all"]
    depth = MOST_STEPS_TO_A_TABLE if is_route else _depth(visit)
    rows = visit.remembered(Graph.dependencies, about["node"]["id"], depth).dicts()
    if to_tables := is_route and _leading_to_tables(rows):
        rows, opened = to_tables, [*opened, *(row["id"] for row in to_tables)]
    drawing = _tree(visit, about["node"], rows, opened, outward=True)
    values = {"drawing": drawing, "rows": visit.paged(rows), "to_tables": bool(to_tables)}
    return Page("chain.html", about | values)


def path(visit: Visit) -> Page:
    if not (visit["from"] and visit["to"]):
        return Page("path.html", {})
    try:
        rows = visit.graph.path(visit["from"], visit["to"]).dicts()
    except InputError as error:
        return Page("path.html", {"message": str(error)})
    arrows = [Arrow(row["through_id"], row["id"], row["via"]) for row in rows[1:]]
    files = short_paths(rows)
    drawing = rows and draw([_box(row, files) for row in rows], arrows)
    return Page("path.html", {"drawing": drawing, "rows": visit.paged(rows)})


def _depth(visit: Visit) -> int:
    return visit.number("depth") or LOOKAHEAD


def _leading_to_tables(rows: list[Row]) -> list[Row]:
    wanted = {row["id"] for row in rows if row["kind"] == "table"}
    for row in sorted(rows, key=lambda row: -row["depth"]):
        if row["id"] in wanted:
            wanted.add(row["through_id"])
    return [row for row in rows if row["id"] in wanted]


def _branches(node: Row, rows: list[Row]) -> dict[str, list[Row]]:
    """By id, the rows that are one step further from the node."""
    known = {row["id"] for row in rows}
    overrides = {(row["depth"] + 1, _bare(row["name"])): row["id"] for row in reversed(rows)}
    branches: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        # A step may start at a member of the node, or at a method that a nearer row overrides.
        unlisted = overrides.get((row["depth"], _bare(row["through"] or "")), node["id"])
        near: str = row["through_id"] if row["through_id"] in known else str(unlisted)
        branches[near].append(row)
    return branches


def _bare(name: str) -> str:
    return re.split("[.:]", name.partition("(")[0])[-1]


def _tree(visit: Visit, node: Row, rows: list[Row], opened: list[str], *, outward: bool) -> Drawing:
    asked, branches = visit.request.query_params.getlist("open"), _branches(node, rows)
    root = node | {"name": node["full_name"], "kind": node["kind"] or node["type"]}
    files = short_paths([root, *rows])
    boxes, arrows = [_box(root, files, "subject")], []
    depths = {row["id"]: row["depth"] for row in rows}
    for near in boxes:  # It grows as it is read.
        most = FIRST_BRANCHES * (opened.count(near.key) + (near.key == node["id"]))
        further = [(_box(row, files), row["via"]) for row in branches[near.key][:most]]
        hidden = len(branches[near.key]) - len(further)
        depth = max(_depth(visit), depths.get(near.key, 0) + LOOKAHEAD)
        more = visit.url(open=[*asked, near.key], depth=depth)
        if hidden and not further:
            near.handle = f"+{min(hidden, 99)}", more
        elif near.key in asked:
            near.handle = "−", visit.url(open=[key for key in asked if key != near.key])
        if hidden and further:
            further.append((Box(f"more-{near.key}", f"{hidden:,} more", "", more, "more"), "more"))
        for far, via in further:
            boxes.append(far)
            arrows.append(Arrow(*((near.key, far.key) if outward else (far.key, near.key)), via))
    return draw(boxes, arrows)


def _box(row: Row, files: dict[str, str], style: str = "") -> Box:
    style = style or ("test" if row.get("is_test") else row["kind"].lower())
    file = files.get(row.get("path") or "", "")
    note = file if "/" in file else " · ".join(filter(None, [row["kind"], file]))
    return Box(row["id"], own_name(row).partition("(")[0], note, f"/node/{row['id']}", style)
