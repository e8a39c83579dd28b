"""One node: its source, and beside it all that the graph knows about it."""

from collections import defaultdict
from collections.abc import Callable

from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from codekb.explorer.rendering import Page, Row, Visit
from codekb.explorer.source import highlight
from codekb.graph import Graph
from codekb.query.maps import FOLDERS
from codekb.query.names import UnknownName
from codekb.query.result import Result
from codekb.quoting import literal

MOST_LINES = 800
TITLES = {
    ("CALLS", True): "Calls",
    ("USES", True): "Uses",
    ("USES", False): "Used by",
    ("REFERENCES", True): "Refers to",
    ("REFERENCES", False): "Referred to by",
    ("EXTENDS", False): "Extended by",
    ("IMPLEMENTS", False): "Implemented by",
    ("OVERRIDES", False): "Overridden by",
    ("IMPORTS", False): "Imported by",
    ("DEPENDS_ON", False): "Needed by",
    ("HANDLED_BY", False): "Handles",
    ("REQUESTS", False): "Requested by",
}
SHOWN_ELSEWHERE = {("CONTAINS", False), ("CALLS", False), ("DECLARES", False)}


def heading(visit: Visit, tab: str) -> Row:
    """What every page about a node starts with."""
    return visit.remembered(_place, visit["id"]) | {"tab": tab}


def _place(graph: Graph, name: str) -> Row:
    node = graph.node(name)
    return {"node": node, "parents": graph.parents(node["id"]).dicts()[::-1]}


def page(visit: Visit) -> Page | Response:
    about = heading(visit, "node")
    node = about["node"]
    if node["type"] in FOLDERS:
        return RedirectResponse(f"/map/{node['id']}")
    groups: dict[str, list[Row]] = defaultdict(list)
    for row in visit.graph.edges_of(node["id"]).dicts():
        edge = row["edge_type"], row["is_outward"]
        if row["kind"] == "Section" and edge == ("REFERENCES", False):
            groups["Documentation"].append(row)
        elif edge not in SHOWN_ELSEWHERE and edge[0] != "FOLLOWED_BY":
            words = edge[0].replace("_", " ").capitalize() + " this" * (not edge[1])
            groups[TITLES.get(edge, words)].append(row)
    return Page("node.html", about | _source(visit, node) | {"groups": groups})


def panel(visit: Visit) -> Page:
    """The answers that take longer, which the page fetches once it is shown."""
    graph = visit.graph
    questions: dict[str, Callable[[str], Result]] = {
        "callers": graph.callers,
        "tests": graph.tests,
        "history": graph.history,
    }
    if visit["panel"] not in questions:
        raise HTTPException(404, f"a node has no panel {visit['panel']}")
    if visit["panel"] == "history" and not graph.sql("from kb_versions limit 1"):
        return Page("panel.html", {"rows": None})
    answer = questions[visit["panel"]](graph.node(visit["id"])["id"])
    return Page("panel.html", {"rows": answer.dicts(), "answer": answer})


def at_line(visit: Visit) -> Response:
    """Leads from a place to the smallest node that holds it."""
    line = visit.number("line")
    found = visit.graph.sql(f"""
        select id from kb_nodes
        where repo = {literal(visit["repo"])} and path = {literal(visit["path"])}
            and (type = 'File' or type in ('Symbol', 'View', 'Record', 'Section')
                and line_start < line_end and {line} between line_start and line_end)
        order by type = 'File', line_end - line_start
    """).fetchone()
    if not found:
        raise UnknownName(f"the graph has no file {visit['path']}")
    return RedirectResponse(f"/node/{found[0]}" + f"?line={line}#L{line}" * bool(line))


def _source(visit: Visit, node: Row) -> Row:
    """A node in a file is shown as whole lines of that file, and any other by its own text."""
    graph, place = visit.graph, (literal(node["repo"]), literal(node["path"]))
    is_past = node["type"].endswith("Version")
    holder = "from kb_nodes where type = 'File' and repo = {} and path = {}".format(*place)
    file = None if is_past else graph.sql(f"select id {holder}").fetchone()
    text_id = literal(file[0] if file else node["id"])
    text = graph.sql(f"select content from kb_contents where node_id = {text_id}").fetchone()
    if not text:
        return {}
    lines = text[0].removesuffix("\n").split("\n")
    start, end = (node["line_start"], node["line_end"]) if file else (None, None)
    start, end = start or 1, min(end or len(lines), len(lines))
    first = start + max(min(visit.number("line"), end) - start, 0) // MOST_LINES * MOST_LINES
    last = min(first + MOST_LINES - 1, end)
    names = graph.sql("from names_in({}, {})".format(*place)).dicts() if file else []
    return {
        "lines": highlight(lines[first - 1 : last], first, node["path"] or "", names),
        "earlier": first > start and visit.url(line=first - 1),
        "later": last < end and visit.url(line=last + 1),
    }
