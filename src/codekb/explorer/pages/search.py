"""One box for names and for meaning."""

from codekb.explorer.rendering import Page, Visit
from codekb.quoting import literal

AS_TYPED, ON_A_PAGE = 6, 30


def results(visit: Visit) -> Page:
    if not (text := visit["q"].strip()):
        return Page("search.html", {})
    most = AS_TYPED if visit["part"] else ON_A_PAGE
    names = visit.graph.sql(f"from names_like({literal(text)}, most := {most})").dicts()
    hits, named = visit.graph.search(text, most), {row["id"] for row in names}
    others = [hit | {"line": hit["line_start"]} for hit in hits.dicts() if hit["id"] not in named]
    return Page("search.html", {"names": names, "hits": others, "notes": hits.notes})
