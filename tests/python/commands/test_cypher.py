"""Cypher in Gimbal's vocabulary, and the exports of the same nodes and edges."""

import json
from collections import Counter
from importlib.util import find_spec

import duckdb
import networkx
import pytest

from codekb import InputError
from codekb.agents.guarded_query import run_guarded
from codekb.cypher.guard import check_query
from support import cli, require


@pytest.fixture
def cypher(graph):
    require(find_spec("ladybug"), "needs the cypher extra")
    return graph.cypher


def test_every_node_and_edge_is_there_once(graph, cypher):
    ((nodes, documents, edges),) = graph.sql("""
        select count(*), count(*) filter (type = 'Doc'), (select count(*) from kb_edges)
        from kb_nodes
    """)
    assert cypher("MATCH (n) RETURN count(n)").rows == [(nodes - documents,)]
    assert cypher("MATCH ()-[r]->() RETURN count(r)").rows == [(edges - documents,)]


def test_a_node_comes_with_its_label_and_the_properties_that_are_set(kb_dir, cypher):
    query = "MATCH (s:Symbol {name: 'growl'})<-[:CONTAINS*]-(f:CodeFile) RETURN s, f.name"
    (row,) = json.loads(cli("cypher", query, "--json", "--kb", kb_dir).stdout)
    assert (row["s"]["label"], row["s"]["kind"], row["f.name"]) == (
        "Symbol",
        "function",
        "animals.py",
    )
    assert row["s"]["content"].startswith("def growl(")
    assert None not in row["s"].values()


def test_a_folder_holds_documents_and_a_repository_depends_on_packages(graph, cypher):
    held = "MATCH (:Directory)-[:CONTAINS]->(d:Document) RETURN count(d)"
    assert (
        cypher(held).rows
        == graph.sql("select count(*) from kb_nodes where type = 'Doc' and path like '%/%'").rows
    )
    required = "MATCH (:Repository {name: $name})-[:DEPENDS_ON]->(d:Dependency) RETURN d.name"
    assert {name for (name,) in cypher(required, {"name": "shop"})} == {
        name
        for (name,) in graph.sql("""
            select short_name from kb_nodes join kb_edges on kb_nodes.id = dst_id
            where kb_edges.type = 'REQUIRES' and src_id in (select id from kb_repositories)
        """)
    }


def test_a_wrong_label_lists_the_right_ones(cypher):
    with pytest.raises(InputError, match=r"(?s)no label or edge type File.*CodeFile.*CONTAINS"):
        cypher("MATCH (f:File) RETURN f")


def test_the_graph_cannot_be_changed(cypher):
    with pytest.raises(InputError, match="read-only"):
        cypher("MATCH (s:Symbol) DETACH DELETE s")


def test_an_agents_query_is_stopped_in_time(graph, cypher):
    file = graph.cypher_file()
    assert run_guarded("cypher", file, "RETURN 'load; call' AS x", 5, 0, 60)["rows"] == [
        {"x": "load; call"}
    ]
    with pytest.raises(InputError, match="stopped after 1 s"):
        run_guarded(
            "cypher", file, "MATCH (a), (b), (c) WHERE a.id + b.id = c.id RETURN count(*)", 5, 0, 1
        )


@pytest.mark.parametrize(
    "query",
    [
        "LOAD FROM 'notes.csv' RETURN *",
        "WITH 1 AS x LOAD FROM 'notes.csv' RETURN *",
        "WITH '\\'' AS x load from 'notes.csv' RETURN *",
        "WITH 1 AS x /* **/ ' */ LOAD FROM \"notes.csv\" RETURN * // '",
        "UNWIND [1] AS x CALL read_csv_serial('notes.csv') RETURN *",
        "COPY (MATCH (n) RETURN n.id) TO 'out.csv'",
        "RETURN 1; EXPORT DATABASE 'out'",
        "// MATCH\nINSTALL json",
    ],
)
def test_what_could_reach_a_file_is_refused(query):
    with pytest.raises(InputError, match=r"is not allowed|must start with"):
        check_query(query)


def test_cypher_that_is_given_as_sql_gets_a_pointer(graph):
    with pytest.raises(InputError, match="codekb cypher"):
        graph.sql("MATCH (s:Symbol) RETURN s")


def test_both_exports_hold_the_whole_graph(graph, tmp_path):
    labels = Counter(dict(graph.sql("select label, count(*) from gimbal_nodes group by all").rows))
    ((edges,),) = graph.sql("select count(*) from gimbal_edges")
    drawn = networkx.read_graphml(*graph.export(tmp_path, "graphml"), force_multigraph=True)
    assert Counter(label for _, label in drawn.nodes(data="label")) == labels
    assert drawn.number_of_edges() == edges

    nodes, links = (duckdb.read_csv(str(file)) for file in graph.export(tmp_path, "neo4j"))
    assert Counter(label for (label,) in nodes.select('":LABEL"').fetchall()) == labels
    assert len(links.join(nodes, '":END_ID" = "id:ID"')) == edges
