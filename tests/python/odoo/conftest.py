import pytest


@pytest.fixture(scope="session")
def links(graph):
    """`links(edge, source)` lists what a node leads to. Both ends are written `module:name`."""

    def targets(edge, source, source_type=None, target_type=None):
        rows = graph.sql(
            """
            select concat(d.module, ':', d.name) from kb_edges e
            join kb_nodes s on s.id = e.src_id join kb_nodes d on d.id = e.dst_id
            where e.type = $1 and s.module || ':' || s.name = $2
                and s.type = coalesce($3, s.type) and d.type = coalesce($4, d.type)
            order by all
            """,
            [edge, source, source_type, target_type],
        )
        return [target for (target,) in rows]

    return targets


@pytest.fixture(scope="session")
def node(graph):
    """`node(type, "module:name")` is that one node's row."""

    def only(node_type, name):
        query = "from kb_nodes where type = ? and module || ':' || name = ?"
        (row,) = graph.sql(query, [node_type, name]).dicts()
        return row

    return only
