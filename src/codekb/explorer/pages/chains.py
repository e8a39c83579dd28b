"""Drawings that start at one node: its impact, what it needs, and the path to another."""

import re
from collections import defaultdict

from codekb.errors import InputError
from codekb.explorer.drawing import Arrow, Box, Drawing, draw
from codekb.explorer.pages.nodes import heading
from codekb.explorer.rendering import Page, Row, Visit
from codekb.formats import own_name

FIRST_BRANCHES = 10
"""How many a box has when it opens, and how many more each request for more adds."""
MOST_STEPS_TO_A_TABLE = 8


def impact(visit: Visit) -> Page:
    about, opened = heading(visit, "impact"), visit.request.query_params.getlist("open")
    # One step further than is drawn tells which boxes can open.
    answer = visit.graph.impact(about["node"]["id"], len(set(opened)) + 2)
    rows = answer.dicts()
    drawing = _tree(visit, about["node"], rows, opened, outward=False)
    values = {"drawing": drawing, "rows": visit.paged(rows), "answer": answer}
    return Page("chain.html", about | values)


def dependencies(visit: Visit) -> Page:
    """A route's drawing starts with just the chains that end in tables."""
    about, opened = heading(visit, "dependencies"), visit.request.query_params.getlist("open")
    is_route = about["node"]["type"] == "Route" and not visit["all"]
    depth = MOST_STEPS_TO_A_TABLE if is_route else len(set(opened)) + 2
    rows = visit.graph.dependencies(about["node"]["id"], depth).dicts()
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
    drawing = rows and draw([_box(row) for row in rows], arrows)
    return Page("path.html", {"drawing": drawing, "rows": visit.paged(rows)})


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
    boxes, arrows = [_box(root, "subject")], []
    for near in boxes:  # It grows as it is read.
        most = FIRST_BRANCHES * (opened.count(near.key) + (near.key == node["id"]))
        further = [(_box(row), row["via"]) for row in branches[near.key][:most]]
        hidden, more = len(branches[near.key]) - len(further), visit.url(open=[*asked, near.key])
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


def _box(row: Row, style: str = "") -> Box:
    style = style or ("test" if row.get("is_test") else row["kind"].lower())
    file = (row.get("path") or "").rpartition("/")[2]
    note = " · ".join(filter(None, [row["kind"], file]))
    return Box(row["id"], own_name(row).partition("(")[0], note, f"/node/{row['id']}", style)
