"""HTTP routes, and the requests that may lead to one although no edge says so."""

import re
from collections.abc import Sequence

from codekb.errors import InputError
from codekb.query.base import Queries
from codekb.query.blind_spots import Place
from codekb.query.names import Node
from codekb.query.result import Result
from codekb.quoting import literal

UNLINKED = "from kb_unresolved where type = 'REQUESTS' and reason != 'external'"


class RouteQueries(Queries):
    def routes(self, containing: str = "") -> Result:
        """The HTTP routes with their handlers, or those whose URL contains a text."""
        if not self.sql("from information_schema.tables where table_name = 'kb_routes'"):
            raise InputError("a graph of an earlier release has no routes; run codekb build")
        rows = self.sql(f"""
            select
                routes.method, routes.url, handlers.full_name as handler, routes.path, routes.line,
                nodes.edit_policy, routes.repo, routes.id
            from kb_routes as routes
            inner join kb_nodes as nodes on routes.id = nodes.id
            left join kb_nodes as handlers on routes.handler_id = handlers.id
            where contains(lower(routes.url), lower({literal(containing)}))
            order by routes.repo, routes.url, routes.method, routes.path, routes.line
        """)
        if unlinked := len(self.sql(UNLINKED)):
            rows.notes.append(f"Requests that lead to no one route, in kb_unresolved: {unlinked:,}")
        return rows


def unread_requests(graph: Queries, subjects: Sequence[Node], reached: Result) -> list[Place]:
    """The requests that may be for one of the routes among the subjects or the answer."""
    name, kind = map(reached.columns.index, ("name", "kind"))
    routes = {row[name] for row in reached if row[kind] == "Route"}
    routes |= {node["name"] for node in subjects if node["kind"] == "Route"}
    if not routes:
        return []
    requests = graph.sql(f"""
        select
            requests.repo, requests.path, requests.line, requests.name as word,
            requests.reason as why, nullif(senders.full_name, requests.path) as within,
            requests.name as text, requests.sought_in
        from ({UNLINKED}) as requests
        inner join kb_nodes as senders on requests.node_id = senders.id
        order by requests.sought_in is null, requests.repo, requests.path, requests.line
    """).dicts()
    places = [r for r in requests if any(_may_mean(r["word"], r["sought_in"], n) for n in routes)]
    for place in places:
        del place["sought_in"]
    return places


def _may_mean(request: str, candidates: list[str] | None, route: str) -> bool:
    """A request that fits no route may still mean one, if a piece of its URL is unknown."""
    if candidates:
        return route in candidates
    method, _, url = request.rpartition(" ")
    fits_method = method in ("", "ANY") or route.startswith((f"{method} ", "ANY "))
    known = re.split(r"\{[^}]*\}|/", url.partition("?")[0].partition("/")[2])
    return fits_method and "{}" in url and all(piece in route for piece in known)
