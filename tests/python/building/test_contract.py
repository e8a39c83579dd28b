"""Each data test of the contract fires on a graph that breaks its rule, and only on such a one."""

import shutil

import duckdb
import pytest

from support import PROJECT, cli


def node(type):
    return f"(select min(id) from kb_nodes where type = '{type}' and addon_kind = 'ipai')"


def edge(type, source, target):
    return (
        f"insert into kb_edges values (uuid(), {source}, {target}, '{type}', '{{}}', 'abc', now())"
    )


def change(assignment):
    return f"update kb_nodes set {assignment} where id = {node('File')}"


BAD_PATHS = ["/a", "./a", "a/../b", "a//b", "a/", "a\\b", ""]
BREACHES = [
    (
        "invariant_1_defined_in_joins_files_models_and_modules",
        edge("DEFINED_IN", node("OdooModule"), node("File")),
    ),
    ("invariant_2_depends_on_joins_modules", edge("DEPENDS_ON", node("File"), node("OdooModule"))),
    ("invariant_3_inherits_from_joins_models", edge("INHERITS_FROM", node("Model"), node("File"))),
    ("invariant_4_edges_have_both_ends", edge("IMPORTS", node("File"), "uuid()")),
    ("invariant_4_edges_have_both_ends", f"delete from kb_nodes where id = {node('Model')}"),
    ("invariant_5_addons_have_a_zone", change("addon_kind = null")),
    ("invariant_6_rows_have_a_git_sha", change("git_sha = null")),
    (
        "invariant_6_rows_have_a_git_sha",
        "update kb_edges set git_sha = null where type = 'DEPENDS_ON'",
    ),
    *[("paths_are_normalised", change(f"path = '{path}'")) for path in BAD_PATHS],
    ("policy_follows_zone", change("edit_policy = 'no_touch'")),
    ("nodes_have_known_kinds", change("type = 'Folder'")),
    ("edges_join_allowed_pairs", edge("CALLS", node("Directory"), node("File"))),
    (
        "n_to_1_edges_have_one_target",
        edge(
            "DEFINED_IN", node("Model"), "(select min(id) from kb_nodes where path = 'README.md')"
        ),
    ),
    ("node_keys_are_unique", f"insert into kb_nodes from kb_nodes where id = {node('File')}"),
    (
        "node_keys_are_unique",
        "insert into kb_nodes select * replace (uuid() as id) "
        f"from kb_nodes where id = {node('File')}",
    ),
    (
        "edge_keys_are_unique",
        "insert into kb_edges from kb_edges where type = 'DEPENDS_ON' limit 1",
    ),
    ("chunks_join_a_file", "delete from kb_nodes where type = 'File' and path = 'README.md'"),
]
RULES = sorted(file.stem for file in (PROJECT / "tests/dbt/contract").glob("*.sql"))


@pytest.fixture(scope="module")
def broken(kb_dir, tmp_path_factory):
    """`dbt test` on a work database with one edge that leads nowhere, which is then taken out."""
    folder = shutil.copytree(kb_dir, tmp_path_factory.mktemp("contract") / "kb", symlinks=True)
    with duckdb.connect(folder / "work/codekb.duckdb") as work:
        work.execute(edge("IMPORTS", node("File"), "'00000000-0000-0000-0000-00000000dead'"))
    output = cli(
        "dbt", "--kb", folder, "test", "--select", "path:tests/dbt/contract", status=1
    ).stdout
    with duckdb.connect(folder / "work/codekb.duckdb") as work:
        work.execute("delete from kb_edges where dst_id::varchar like '%00000000dead'")
        yield work, folder / "work/target/compiled/codekb/tests/dbt/contract", output


def test_every_rule_has_a_breach():
    assert sorted({rule for rule, _ in BREACHES}) == RULES


def test_a_failed_test_shows_its_offending_rows(broken):
    output = broken[2]
    assert "invariant_4_edges_have_both_ends failed on 1 row:" in output
    assert '"dst_id":"00000000-0000-0000-0000-00000000dead"' in output
    assert f"PASS={len(RULES) + 1} WARN=0 ERROR=1" in output


@pytest.mark.parametrize(("rule", "breach"), BREACHES)
def test_the_rule_fires(broken, rule, breach):
    work, compiled, _ = broken
    offenders = (compiled / f"{rule}.sql").read_text()
    assert not work.sql(offenders).fetchall()
    work.begin()
    try:
        work.execute(breach)
        assert work.sql(offenders).fetchall()
    finally:
        work.rollback()
