import re

import pytest

from codekb import InputError
from codekb.agents.guarded_query import run_guarded


@pytest.fixture
def ask(graph):
    def ask(query, limit=50, offset=0, seconds=60):
        return run_guarded("sql", graph.folder.generation(), query, limit, offset, seconds)

    return ask


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("copy kb_nodes to '{folder}/out.csv'", "only one SELECT"),
        ("attach '{folder}/other.duckdb'", "only one SELECT"),
        ("load json", "only one SELECT"),
        ("set threads = 1", "only one SELECT"),
        ("select 1; select 2", "only one SELECT"),
        ("from read_text('{folder}/private.csv')", "read_text is not allowed"),
        (
            "select (from kb_nodes, lateral (from glob('{folder}/*')) select 1)",
            "glob is not allowed",
        ),
        ("describe from query('select 1')", "query is not allowed"),
        ("from '{folder}/private.csv'", "private.csv"),
        ("selec 1", "Parser Error"),
    ],
)
def test_only_reading_the_graph_is_allowed(ask, tmp_path, query, message):
    (tmp_path / "private.csv").write_text("password\nhunter2\n")
    with pytest.raises(InputError, match=re.escape(message)):
        ask(query.format(folder=tmp_path))
    assert [file.name for file in tmp_path.iterdir()] == ["private.csv"]


def test_a_long_query_is_stopped(ask):
    with pytest.raises(InputError, match="stopped after 1 s"):
        ask("select levenshtein(repeat('a', 900000), repeat('b', 900000))", seconds=1)


def test_the_graphs_own_functions_and_vectors_can_be_read(ask):
    answer = ask("select name, (select count(*) >= 0 from kb_vectors) as ok from callers('growl')")
    assert answer["rows"] == [{"name": "zoo.animals.Lion.make_noise", "ok": True}]


def test_pages_follow_each_other(ask):
    first, last = (ask("from range(5)", limit=3, offset=offset) for offset in (0, 3))
    assert (first["total"], first["truncated"], first["next_offset"]) == (5, True, 3)
    assert (last["rows"], last["truncated"], last["next_offset"]) == (
        [{"range": 3}, {"range": 4}],
        False,
        None,
    )


def test_a_page_is_bounded_however_wide_its_rows(ask):
    answer = ask("select repeat('x', 100000) as text from range(20)")
    assert len(str(answer)) < 45_000
    assert answer["rows"][0]["text"].endswith("… (68,000 more characters)")
    assert (answer["total"], answer["truncated"], answer["next_offset"]) == (
        20,
        True,
        len(answer["rows"]),
    )
