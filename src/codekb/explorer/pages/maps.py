"""The components of the graph, a folder or a file, and how they depend on each other."""

import posixpath
from collections.abc import Sequence

import networkx

from codekb.explorer.drawing import Arrow, Box, draw
from codekb.explorer.pages.nodes import heading
from codekb.explorer.rendering import Page, Row, Visit
from codekb.graph import Graph
from codekb.query.maps import FOLDERS

MOST_BOXES = 18
NEEDS_OF_A_PART = 2
MOST_CYCLE_ARROWS = 4


def of_graph(visit: Visit) -> Page:
    return _map(visit, _parts(visit, None), {})


def of_node(visit: Visit) -> Page:
    about = heading(visit, "map")
    return _map(visit, _parts(visit, about["node"]["id"]), about)


def _parts(visit: Visit, name: str | None) -> list[Row]:
    return visit.remembered(Graph.components, name).dicts()


def _map(visit: Visit, parts: list[Row], about: Row) -> Page:
    links = networkx.DiGraph(
        (part["name"], need["name"]) for part in parts for need in part["needs"]
    )
    in_cycles = {n for c in networkx.strongly_connected_components(links) if len(c) > 1 for n in c}
    labels = _labels([part["name"] for part in parts])
    for part in parts:
        has_parts = part["type"] in FOLDERS or part["symbols"] > 1
        part["url"] = f"/{'map' if has_parts else 'node'}/{part['id']}"
        part["label"] = labels[part["name"]] + "/" * (part["type"] == "Directory")
        part["in_cycle"] = part["name"] in in_cycles
        part["needed"] = [labels[need["name"]] for need in part["needs"]]
    drawn = [part for part in parts if part["symbols"] > part["test_symbols"]][:MOST_BOXES]
    boxes = [Box(p["name"], p["label"], _size(p), p["url"], "cycle" * p["in_cycle"]) for p in drawn]
    arrows = _strongest(drawn, labels)
    values = {"drawing": boxes and draw(boxes, arrows), "rows": visit.paged(parts)}
    return Page("map.html", about | values | {"links": links.number_of_edges()})


def _labels(names: Sequence[str]) -> dict[str, str]:
    """The last step of each path, or as much as tells it from the others."""
    shared = len(posixpath.commonpath(names or [""]))
    last = [name.rpartition("/")[2] for name in names]
    return {
        name: short if last.count(short) == 1 else name[shared:].lstrip("/")
        for name, short in zip(names, last, strict=True)
    }


def _strongest(parts: Sequence[Row], labels: dict[str, str]) -> list[Arrow]:
    """Each part's strongest needs that stronger ones do not imply, and a few that close cycles."""
    forward = networkx.DiGraph()
    forward.add_nodes_from(part["name"] for part in parts)
    needs = [
        (need["edges"], part["name"], need["name"], rank)
        for part in parts
        for rank, need in enumerate(need for need in part["needs"] if need["name"] in forward)
    ]
    kept, closing = [], []
    for edges, source, target, rank in sorted(needs, key=lambda need: -need[0]):
        arrow = Arrow(source, target, f"{labels[source]} → {labels[target]}: {edges:,}", edges)
        is_wanted = rank < NEEDS_OF_A_PART or not forward.degree(target)
        if networkx.has_path(forward, target, source):
            closing.append(arrow)
        elif is_wanted and not networkx.has_path(forward, source, target):
            kept.append(arrow)
            forward.add_edge(source, target)
    return kept + closing[:MOST_CYCLE_ARROWS]


def _size(part: Row) -> str:
    count, what = (part["files"], "file") if part["files"] > 1 else (part["symbols"], "symbol")
    return f"{count:,} {what}{'s' * (count != 1)}"
