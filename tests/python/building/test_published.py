"""What a reader finds in a graph's folder."""

import json
import os

import duckdb
import pytest

from support import git

NODE_COLUMNS = (
    "id type name path module addon_kind edit_policy git_sha attrs created_at updated_at "
    "repo short_name full_name kind language line_start line_end"
)
WITHOUT_PARQUET = {"kb_contents", "gimbal_nodes", "gimbal_edges", "gimbal_pairs"}


@pytest.fixture
def attached(kb_dir):
    with duckdb.connect(config={"autoload_known_extensions": False}) as plain:
        plain.execute(f"attach '{kb_dir}/current/kb.duckdb' as elsewhere (read_only)")
        yield plain


def relations(attached):
    query = "select table_name from information_schema.tables where table_catalog = 'elsewhere'"
    return [name for (name,) in attached.sql(query).fetchall()]


def test_current_is_a_relative_link_and_the_folder_ignores_itself(kb_dir):
    assert os.readlink(kb_dir / "current").startswith("generations/")
    assert (kb_dir / ".gitignore").read_text() == "*\n"
    assert (kb_dir / "format").read_text() == "1\n"


def test_every_table_opens_under_another_name_and_equals_its_parquet(kb_dir, attached):
    assert {"kb_nodes", "kb_edges", "kb_chunks", "kb_symbols", "code_nodes"} < set(
        relations(attached)
    )
    for name in set(relations(attached)) - WITHOUT_PARQUET:
        assert not name.startswith(("stg_", "int_"))
        table, file = f"elsewhere.{name}", f"'{kb_dir}/current/parquet/{name}.parquet'"
        difference = (
            f"(from {table} except all from {file}) union all (from {file} except all from {table})"
        )
        assert attached.sql(difference).fetchall() == [], name


def test_table_functions_work_once_the_attached_file_is_in_use(attached):
    attached.execute("use elsewhere")
    assert attached.sql("select name from parents('addons/ipai')").fetchall() == [
        ("addons",),
        ("shop",),
    ]


def test_every_public_column_has_a_description(attached):
    undescribed = attached.sql("""
        select table_name, column_name from duckdb_columns()
        where database_name = 'elsewhere' and coalesce(comment, '') = ''
    """)
    assert undescribed.fetchall() == []


def test_nodes_have_the_contracts_columns_and_the_head_as_provenance(graph, repository):
    assert graph.sql("from kb_nodes").columns == NODE_COLUMNS.split()
    shas = graph.sql("select distinct git_sha from kb_nodes where repo = 'shop'").fetchall()
    assert shas == [(git(repository, "rev-parse", "--short", "HEAD"),)]


def test_the_manifest_counts_what_was_written(graph, kb_dir, repository):
    manifest = json.loads((kb_dir / "current/graphrag_manifest.json").read_text())
    counts = graph.sql("select (select count(*) from kb_nodes), (select count(*) from kb_edges)")
    assert tuple(manifest["stats"].values()) == counts.fetchone()
    assert manifest == json.loads((repository / "reports/graphrag_manifest.json").read_text())


def test_chunks_hold_each_files_text_once_and_carry_its_zone(graph):
    files = graph.sql(r"""
        with joined as (
            select path, string_agg(content, '' order by spans.text_start) as text,
                list(distinct edit_policy) as policies
            from kb_chunks join kb_chunk_spans as spans using (id)
            group by path
        )
        select regexp_replace(joined.text, '\s', '', 'g') = regexp_replace(content, '\s', '', 'g')
            and policies = [edit_policy]
        from joined join kb_nodes using (path) join kb_contents on node_id = id
        where type = 'File'
    """)
    assert set(files) == {(True,)}


def test_a_symbols_byte_range_holds_its_content(graph, repository):
    symbols = graph.sql("select path, byte_start, byte_end, content from kb_symbols").fetchall()
    assert len(symbols) > 50
    for path, start, end, content in symbols:
        written = (repository / path).read_bytes()[start:end].decode()
        if path.endswith(".ipynb"):  # Each line of a cell is a JSON string.
            written = "".join(json.loads(f'["{written}"]'))
        assert written.replace("\r\n", "\n") == content


def test_no_reader_failed_on_any_fixture(graph):
    assert graph.sql("from kb_problems where reason like '% reader failed %'").fetchall() == []
