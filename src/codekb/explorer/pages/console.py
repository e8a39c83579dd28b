"""SQL and Cypher, under the same guard as an agent's."""

from codekb.agents.guarded_query import run_guarded
from codekb.errors import InputError
from codekb.explorer.rendering import ROWS_PER_PAGE, Page, Rows, Visit

MOST_SECONDS = 20


def page(visit: Visit) -> Page:
    # A link from another site only fills in the form.
    if not visit["query"].strip() or visit.request.state.is_foreign:
        return Page("console.html", {})
    graph, start = visit.graph, visit.number("skip")
    asked = visit["query"], ROWS_PER_PAGE, start, MOST_SECONDS
    try:
        if visit["language"] == "cypher":
            found = run_guarded("cypher", graph.cypher_file(), *asked)
        else:
            found = run_guarded("sql", graph.folder.require_generation(), *asked)
    except InputError as error:
        return Page("console.html", {"message": str(error)})
    earlier = visit.url(skip=max(start - ROWS_PER_PAGE, 0)) if start else None
    later = found["next_offset"] and visit.url(skip=found["next_offset"])
    return Page("console.html", {"rows": Rows(found["rows"], found["total"], earlier, later)})
