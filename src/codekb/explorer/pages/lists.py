"""The routes, the findings, and the review."""

from collections import Counter

from codekb.explorer.rendering import Page, Visit


def routes(visit: Visit) -> Page:
    return Page("routes.html", {"rows": visit.paged(visit.graph.routes(visit["url"]).dicts())})


def findings(visit: Visit) -> Page:
    rows = visit.graph.findings().dicts()
    rules = Counter((row["severity"], row["rule"]) for row in rows)
    chosen = [row for row in rows if visit["rule"] in ("", row["rule"])]
    return Page("findings.html", {"rows": visit.paged(chosen), "rules": sorted(rules.items())})


def review(visit: Visit) -> Page:
    """A review builds the graph, so a link from another site only fills in the form."""
    if not visit["part"] or visit.request.state.is_foreign:
        is_asked = "since" in visit.request.query_params and not visit.request.state.is_foreign
        return Page("review.html", {"is_asked": is_asked})
    return Page("reviewed.html", {"review": visit.graph.review(visit["since"] or None)})
