"""The line of code that goes with each row of an answer."""

from collections.abc import Collection, Sequence
from typing import Any

from codekb.query.base import Queries
from codekb.quoting import literal

Row = dict[str, Any]


def lines_of_files(graph: Queries, paths: Collection[str]) -> dict[tuple[str, str], list[str]]:
    """By repository and path. They come from the graph, where secrets are masked."""
    files = graph.sql(f"""
        select repo, path, content from kb_nodes join kb_contents on id = node_id
        where type = 'File' and path in (select unnest({literal(sorted(paths))}::varchar[]))
    """)
    return {(repo, path): content.split("\n") for repo, path, content in files}


def signatures_of(graph: Queries, ids: Sequence[str]) -> dict[str, str]:
    return dict(
        graph.sql(f"""
            select id::varchar, attrs ->> 'signature' as signature from kb_nodes
            where id in (select unnest({literal(ids)}::uuid[])) and signature is not null
        """).rows
    )


def lines_of_uses(graph: Queries, rows: Sequence[Row]) -> dict[tuple[str, str], list[int]]:
    """By `id` and `through_id`: the lines on which the one names the other."""
    edges = graph.sql(f"""
        select src_id::varchar, dst_id::varchar, (attrs -> 'lines')::integer[] as lines
        from kb_edges
        where src_id in (select unnest({literal([row["id"] for row in rows])}::uuid[]))
            and lines is not null
    """)
    return {(source, target): lines for source, target, lines in edges}
