"""The graph's schema in words, for an agent that is about to write SQL."""

from codekb.query.base import Queries

SECTIONS = {
    "Tables and views": """
        with relations as (
            select table_name as name, comment from duckdb_tables() where not internal
            union all
            select view_name, comment from duckdb_views() where not internal
        )
        select '### ' || name || chr(10) || coalesce(relations.comment, '') || chr(10)
        || string_agg(
            format('- {} {}: {}', column_name, lower(data_type), coalesce(columns.comment, '')),
            chr(10) order by column_index
        ) || chr(10)
        from relations join duckdb_columns() as columns on name = table_name
        group by name, relations.comment
        order by name not in ('kb_nodes', 'kb_edges'), name
    """,
    "Table functions": """
        select format(
            '- {}({}): {}', function_name, parameters.array_to_string(', '), coalesce(comment, '')
        )
        from duckdb_functions()
        where function_type = 'table_macro' and not internal
        order by function_name
    """,
    "Edges in this graph": """
        select format('- {}: {} → {} ({})', edges.type, sources.type, targets.type, count(*))
        from kb_edges as edges
        join kb_nodes as sources on src_id = sources.id
        join kb_nodes as targets on dst_id = targets.id
        group by edges.type, sources.type, targets.type
        order by 1
    """,
}


def describe_schema(graph: Queries) -> str:
    return "\n\n".join(
        "\n".join([f"## {title}\n", *(line for (line,) in graph.sql(query))])
        for title, query in SECTIONS.items()
    )
