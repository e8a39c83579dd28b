"""Each table in docs/life-of-a-call.md holds the rows of the query in the comment above it."""

import re
import shutil

import duckdb
import pytest

from support import FIXTURES, PROJECT

PAGE = (PROJECT / "docs" / "life-of-a-call.md").read_text()
TABLES = re.findall(r"<!-- (select .*?) -->\n((?:\|[^\n]*\n)+)", PAGE, re.S)

# For each kind of id, a query that gives the text which the page shows in its place.
LABELS = {
    "file": "select file_id, name from stg_files semi join files using (file_id)",
    "node": "select node_id, 'node ' || name from stg_symbols semi join files using (file_id)",
    "step": "select hash(name), name from unnest(['', '()', 'boil']) as names (name)",
    "entity": """
        select definition_id, case role
            when 'file' then file(file_id)[2:-2] when 'type' then name else role || ' ' || name
        end
        from int_definitions semi join files using (file_id)
        union all
        select module_id, 'module ' || full_name
        from int_file_modules semi join files using (file_id)
    """,
    "path": """
        select path_id, 'path ' || array_to_string(list_prepend(specifier, names), '.')
        from stg_code_paths semi join files using (file_id)
    """,
    "type": "select type_id, 'type ' || entity(term[1].entity_id)[2:-2] from int_types",
    "expression": """
        with recursive steps as (from stg_code_expressions semi join files using (file_id)),
        chains as (
            select expression_id, name as text from steps where step = 'name'
            union all
            select steps.expression_id, text || if(step = 'call', '()', '.' || name)
            from chains inner join steps on chains.expression_id = steps.receiver_id
        )
        from chains union all select -expression_id, 'receiver of ' || text from chains
    """,
}


@pytest.fixture(scope="module")
def work(kb_dir, tmp_path_factory):
    """A copy of the work database, with a macro such as `entity(id)` for each kind of label."""
    copy = shutil.copy(kb_dir / "work" / "codekb.duckdb", tmp_path_factory.mktemp("work"))
    with duckdb.connect(copy) as database:
        database.execute("""
            create temp table files as select file_id from stg_files where directory = 'tea';
            create temp macro is_in_tea(id) as
            abs(id) >> 24 = (select file_id from stg_files where path = 'tea/tea.py')
        """)
        for kind, query in LABELS.items():
            database.execute(f"""
                create temp table {kind}_labels (labelled_id, label) as {query};
                create temp macro {kind}(id) as coalesce(
                    (select '<' || label || '>' from {kind}_labels where labelled_id = id), id::text
                )
            """)
        yield database


def cells(line):
    return tuple(cell.strip(" `") for cell in line.split("|")[1:-1])


@pytest.mark.parametrize(
    ("query", "table"), TABLES, ids=[re.search(r"from (\w+)", query)[1] for query, _ in TABLES]
)
def test_a_table_has_the_rows_of_a_real_build(work, query, table):
    header, _, *shown = map(cells, table.splitlines())
    found = work.sql(f"select coalesce(columns(*)::text, '') from ({query})")
    assert header == tuple(found.columns)
    assert sorted(shown) == sorted(found.fetchall())


def test_the_page_shows_the_fixture_and_checks_every_table_but_the_glossary():
    sources = [file.read_text() for file in sorted((FIXTURES / "tea").glob("*.py"))]
    assert re.findall(r"```python\n(.*?)```", PAGE, re.S) == sources
    assert len(TABLES) == PAGE.count("\n|---") - 1
