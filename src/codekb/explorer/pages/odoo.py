"""Odoo's modules, a model as Odoo merges it, and a merged view."""

from collections import defaultdict

from codekb.explorer.rendering import Page, Row, Visit
from codekb.quoting import literal

MOST_MODELS = 60


def modules(visit: Visit) -> Page:
    def matching(column: str) -> str:
        return f"contains({column}, {literal(visit['name'].strip().lower())})"

    rows = visit.graph.sql(f"""
        select id, name, path, edit_policy, attrs ->> 'title' as title,
            attrs -> 'depends' as depends
        from kb_nodes where type = 'OdooModule' and {matching("name")}
        order by edit_policy != 'editable', path is null, name
    """)
    models = visit.graph.sql(f"""
        select full_name as name, count(*) as classes
        from kb_nodes
        where type = 'Model' and (attrs -> 'loaded')::boolean and {matching("full_name")}
        group by all order by classes desc, name limit {MOST_MODELS}
    """)
    return Page("odoo_modules.html", {"rows": visit.paged(rows.dicts()), "models": models.dicts()})


def model(visit: Visit) -> Page:
    tab = visit["tab"] or "class"
    if tab == "access":
        answer = visit.graph.odoo_access(visit["name"])
        return Page("odoo_access.html", {"tab": tab, "rows": answer.dicts(), "notes": answer.notes})
    answer = visit.graph.odoo_model(visit["name"])
    by_name: dict[str, list[Row]] = defaultdict(list)
    for part in answer.dicts():
        if part["kind"] == tab:
            by_name[part["node_id"] if tab == "class" else part["name"]].append(part)
    # The members that several modules declare are those whose order matters.
    members = [{"parts": parts} for parts in sorted(by_name.values(), key=lambda p: -len(p))]
    return Page(
        "odoo_model.html", {"tab": tab, "rows": visit.paged(members), "notes": answer.notes}
    )


def view(visit: Visit) -> Page:
    merged = visit.graph.odoo_view(visit["name"])
    paths = literal([layer.path for layer in merged.layers])
    files = visit.graph.sql(
        f"select path, repo from kb_nodes where type = 'File' and path in {paths}"
    )
    return Page("odoo_view.html", {"view": merged, "repos": dict(files.rows)})
