"""The web application: its routes and its guards."""

from collections.abc import Awaitable, Callable

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from codekb.explorer.pages import chains, console, lists, maps, nodes, odoo, search
from codekb.explorer.rendering import STATIC, View, Visit, respond
from codekb.graph import Graph
from codekb.serving import LOOPBACK

VIEWS: dict[str, View] = {
    "/": maps.of_graph,
    "/map/{id}": maps.of_node,
    "/search": search.results,
    "/node/{id}": nodes.page,
    "/node/{id}/{panel}": nodes.panel,
    "/impact/{id}": chains.impact,
    "/impact/{id}/blind-spots": chains.blind_spots,
    "/dependencies/{id}": chains.dependencies,
    "/path": chains.path,
    "/file": nodes.at_line,
    "/routes": lists.routes,
    "/findings": lists.findings,
    "/review": lists.review,
    "/odoo": odoo.modules,
    "/odoo/model/{name}": odoo.model,
    "/odoo/view/{name}": odoo.view,
    "/console": console.page,
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-cache",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def make_app(graph: Graph) -> Starlette:
    def endpoint(view: View) -> Callable[[Request], Response]:
        return lambda request: respond(view, Visit(graph, request))

    def generation(_: Request) -> Response:
        return PlainTextResponse((graph.folder.generation() or graph.folder.path).name)

    def no_page(visit: Visit) -> Response:
        raise HTTPException(404, f"there is no page {visit.request.url.path}")

    return Starlette(
        routes=[
            *(Route(path, endpoint(view)) for path, view in VIEWS.items()),
            Route("/generation", generation),
            Route("/staleness", lambda _: PlainTextResponse(graph.staleness() or "")),
            Mount("/static", StaticFiles(directory=STATIC)),
            Route("/{rest:path}", endpoint(no_page)),
        ],
        middleware=[
            Middleware(TrustedHostMiddleware, allowed_hosts=[LOOPBACK, "localhost"]),
            Middleware(BaseHTTPMiddleware, dispatch=_guard),
        ],
    )


async def _guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    """Another site may link to a page, and may neither read nor embed one."""
    own = f"http://{request.headers['host']}"
    is_foreign = request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    is_link = request.headers.get("sec-fetch-dest") == "document"
    if request.headers.get("origin", own) != own or (is_foreign and not is_link):
        return PlainTextResponse("The explorer answers only its own pages.", 403, HEADERS)
    request.state.is_foreign = is_foreign
    response = await answer(request)
    response.headers.update(HEADERS)
    return response
