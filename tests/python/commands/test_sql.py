import json

import pytest

from support import cli

ROW = "select 'a,\"b' as text, 12 as n, null as nothing, '{\"k\": [1]}'::json as attrs"


def test_a_table(kb_dir):
    assert cli("sql", ROW, "--kb", kb_dir).stdout.splitlines() == [
        "text   n  nothing  attrs",
        "----  --  -------  ----------",
        'a,"b  12           {"k": [1]}',
    ]


def test_json_has_json_columns_as_values(kb_dir):
    rows = json.loads(cli("sql", ROW, "--json", "--kb", kb_dir).stdout)
    assert rows == [{"text": 'a,"b', "n": 12, "nothing": None, "attrs": {"k": [1]}}]


def test_csv(kb_dir):
    lines = cli("sql", ROW, "--csv", "--kb", kb_dir).stdout.splitlines()
    assert lines == ["text,n,nothing,attrs", '"a,""b",12,,"{""k"": [1]}"']


@pytest.mark.parametrize(
    ("query", "message"),
    [("from kb_nods", "kb_nodes"), ("delete from kb_nodes", "read-only"), (" ", "empty")],
)
def test_a_wrong_query_says_why(kb_dir, query, message):
    assert message in cli("sql", query, "--kb", kb_dir, status=2).stderr


def test_indexed_text_cannot_steer_the_terminal(graph):
    assert repr(graph.sql("select chr(27) || '[2J' as text")).endswith("\\x1b[2J")


def test_parameters_and_arrow(graph):
    result = graph.sql(
        "select path from kb_nodes where type = ? and name = ?", ["OdooModule", "sale"]
    )
    assert result.fetchall() == [("addons/odoo/sale",)]
    assert result.arrow().to_pylist() == [{"path": "addons/odoo/sale"}]


def test_a_query_command_imports_nothing_heavy(kb_dir):
    run = cli("callers", "sale.order", "--kb", kb_dir, env={"PYTHONPROFILEIMPORTTIME": 1})
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "duckdb" in imported
    assert not imported & {"dbt", "pandas", "pyarrow", "numpy", "onnxruntime"}
