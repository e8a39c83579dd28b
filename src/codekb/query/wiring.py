"""The messages and templates that may lead to a node although no edge says so."""

from collections.abc import Sequence

from codekb.query.base import Queries
from codekb.query.blind_spots import Place
from codekb.query.names import Node
from codekb.query.result import Result
from codekb.quoting import literal

UNLINKED = """
    select
        links.repo, links.path, links.line, links.name, links.type, links.reason, links.sought_in,
        nullif(sources.full_name, links.path) as within
    from kb_unresolved as links
    inner join kb_nodes as sources on links.node_id = sources.id
    where
        (
            links.type in ('TRIGGERS', 'RENDERS', 'INCLUDES')
            or (links.type = 'EXTENDS' and sources.type = 'File')
        )
        and (links.sought_in is not null or contains(links.name, '{}'))
"""


def unread_wiring(graph: Queries, subjects: Sequence[Node], reached: Result) -> list[Place]:
    """The places that may run a handler or a template among the subjects or the answer."""
    if not graph.sql(f"{UNLINKED} limit 1"):
        return []
    ids = literal([str(node["id"]) for node in (*subjects, *reached.dicts())])
    return graph.sql(f"""
        with ids as (select unnest({ids}::uuid[]) as id),
        targets as (
            select name, kind from kb_entry_points semi join ids using (id)
            union all
            select path as name, 'template' as kind from kb_nodes semi join ids using (id)
            where type = 'File' and (language in ('html', 'jinja') or contains(path, 'templates/'))
        )
        select distinct
            links.repo, links.path, links.line, links.name as word, links.reason as why,
            links.within, links.name as text
        from ({UNLINKED}) as links
        inner join targets on coalesce(
            list_contains(links.sought_in, targets.name),
            targets.kind = if(links.type = 'TRIGGERS', 'job', 'template')
            and targets.name like '%' || replace(links.name, '{{}}', '%')
        )
        order by links.repo, links.path, links.line
    """).dicts()
