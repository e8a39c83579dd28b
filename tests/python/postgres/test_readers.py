"""Each query that the contract and ADR-015 give their readers, on PostgreSQL and on DuckDB."""

from support import cli

NODES = "n.id::text, n.node_type, n.name, n.file_path, n.line_number, n.properties ->> 'kind'"
SOURCES = f"""
    select {NODES} from code_nodes n join code_edges e on e.source_id = n.id
    join code_nodes target on e.target_id = target.id
"""
QUERIES = (
    """
    select type, name, path, module from kb_nodes
    where addon_kind = 'ipai' and edit_policy = 'editable' order by type, name
    """,
    """
    select c.content, c.span_start, c.span_end, n.module, n.addon_kind, n.edit_policy
    from kb_chunks c join kb_nodes n on c.path = n.path
    where n.edit_policy = 'editable' and n.type = 'File' order by n.module, c.path, c.span_start
    """,
    "select type, name, path from kb_nodes where git_sha = '{sha}' order by updated_at desc",
    f"{SOURCES} where e.edge_type = 'implements' and target.name = 'IWeighed'",
    f"{SOURCES} where e.edge_type = 'calls' and target.name = 'Weigh'",
    f"""
    with recursive reached as (
        select target_id, 1 as depth from code_edges
        where source_id = (select id from code_nodes where name = 'IFragile')
            and edge_type in ('uses', 'calls', 'inherits', 'implements')
        union
        select e.target_id, reached.depth + 1 from code_edges e
        join reached on e.source_id = reached.target_id where reached.depth < 3
    )
    select distinct {NODES} from code_nodes n join reached on n.id = reached.target_id
    """,
)


def test_readers_get_the_same_answers_as_from_duckdb(url, pg, graph, kb_dir):
    cli("publish", url, "--kb", kb_dir)
    ((sha,),) = graph.sql("select git_sha from kb_repositories")
    for query in (query.format(sha=sha) for query in QUERIES):
        assert sorted(pg(query), key=repr) == sorted(graph.sql(query), key=repr) != [], query
