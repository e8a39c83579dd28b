"""From a view to a response. Templates escape every value, so indexed text stays text."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast
from urllib.parse import urlencode

import jinja2
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from codekb.errors import BuildError, InputError
from codekb.formats import cell_text, own_name, printable
from codekb.graph import Graph
from codekb.query.names import UnknownName
from codekb.query.result import Result

STATIC = Path(__file__).with_name("static")
ROWS_PER_PAGE = 100
MOST_REMEMBERED = 32
LARGE_GRAPH_NODES = 50_000
Row = dict[str, Any]
T = TypeVar("T")


class Rows(NamedTuple):
    """One page of a list."""

    shown: Sequence[Row]
    total: int
    earlier: str | None
    later: str | None


@dataclass
class Visit:
    graph: Graph
    request: Request

    def __getitem__(self, name: str) -> str:
        """A parameter from the path or the query. An absent one is empty."""
        return str(self.request.path_params.get(name) or self.request.query_params.get(name, ""))

    def number(self, name: str) -> int:
        if not (self[name] or "0").isdecimal() or len(self[name]) > 9:
            raise InputError(f"{name} must be a whole number, not {self[name]!r:.50}")
        return int(self[name] or 0)

    def url(self, **changed: str | int | Sequence[str]) -> str:
        """This page, with other values for some parameters."""
        kept = [pair for pair in self.request.query_params.multi_items() if pair[0] not in changed]
        return "?" + urlencode([*kept, *((n, v) for n, v in changed.items() if v)], doseq=True)

    def remembered(self, question: Callable[..., T], *arguments: str | int | None) -> T:
        """`question(graph, *arguments)`, which is asked only once of each generation."""
        return cast(T, _memory(self.graph, self.graph.folder.generation())(question, *arguments))

    def paged(self, rows: Sequence[Row]) -> Rows:
        start = self.number("skip")
        end = start + ROWS_PER_PAGE
        earlier = self.url(skip=max(start - ROWS_PER_PAGE, 0)) if start else None
        return Rows(rows[start:end], len(rows), earlier, self.url(skip=end) * (end < len(rows)))


@lru_cache(1)
def _memory(graph: Graph, generation: Path | None) -> Callable[..., Any]:
    @lru_cache(MOST_REMEMBERED)
    def answer(question: Callable[..., Any], *arguments: str | int | None) -> Any:
        found = question(graph, *arguments)
        if isinstance(found, Result):
            found.fetchall()  # Only its rows, and not its cursor, can be shared between threads.
        return found

    return answer


class Page(NamedTuple):
    template: str
    values: dict[str, Any]


View = Callable[[Visit], Page | Response]


def short_paths(rows: Iterable[Row]) -> dict[str, str]:
    """By path, the file's name. Files of one name also get the folder at which their paths part."""
    by_name: dict[str, set[str]] = defaultdict(set)
    for path in filter(None, (row.get("path") for row in rows)):
        by_name[posixpath.basename(path)].add(path)
    short = {}
    for name, paths in by_name.items():
        shared = len(posixpath.commonpath([*paths]))
        for path in paths:
            steps = path[shared:].lstrip("/").split("/") if len(paths) > 1 else [name]
            short[path] = "/".join(steps if len(steps) < 3 else [steps[0], "…", name])
    return short


def _shown(value: Any) -> Any:
    is_plain_text = isinstance(value, str) and not isinstance(value, Markup)
    return "" if value is None else printable(value) if is_plain_text else value


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    finalize=_shown,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters["cell"] = lambda value: cell_text(value, cut=False)
TEMPLATES.filters["own_name"] = own_name
TEMPLATES.filters["short_paths"] = short_paths
TEMPLATES.filters["number"] = "{:,}".format


def respond(view: View, visit: Visit) -> Response:
    # Asked first, so that a page never passes for newer than it is.
    generation, status = visit.graph.folder.generation(), 200
    try:
        page = view(visit)
    except HTTPException as error:
        page, status = Page("problem.html", {"message": error.detail}), error.status_code
    except (InputError, BuildError) as error:
        status = 404 if isinstance(error, UnknownName) else 400
        page = Page("problem.html", {"message": str(error)})
    if isinstance(page, Response):
        return page
    if visit["save"] and page.values.get("drawing"):
        return _picture(page)
    frame = {
        "visit": visit,
        "layout": "part.html" if visit["part"] else "page.html",
        "generation": generation and generation.name,
        **(visit.remembered(_about) if generation else {}),
    }
    return HTMLResponse(TEMPLATES.get_template(page.template).render(frame | page.values), status)


def _picture(page: Page) -> Response:
    style = "".join((STATIC / name).read_text() for name in ("colours.css", "drawing.css"))
    svg = TEMPLATES.get_template("drawing.svg").render(page.values, style=style)
    saved = {"Content-Disposition": 'attachment; filename="codekb.svg"'}
    return Response(svg, media_type="image/svg+xml", headers=saved)


def _about(graph: Graph) -> dict[str, Any]:
    return {
        "repositories": [repo for (repo,) in graph.sql("select repo from kb_repositories")],
        "has_odoo": bool(graph.sql("select 1 from kb_nodes where type = 'OdooModule' limit 1")),
        "is_large": graph.sql("select count(*) from kb_nodes").rows[0][0] > LARGE_GRAPH_NODES,
    }
