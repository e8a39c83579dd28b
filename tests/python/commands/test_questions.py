"""Questions about tests/fixtures/questions: Cub extends Lion, and Lion and Owl extend Animal."""

import json
from xml.etree import ElementTree

import pytest

from codekb import InputError
from codekb.query.blind_spots import MOST_PLACES, find_blind_spots
from support import cli

TAKING_A_NAME = """
    callers callees implementations dependencies impact named with_members contents outline
    members parents siblings odoo_model odoo_override_order dependencies_of_repository
"""


def rows(answer, *columns):
    return [(row["name"].split(".", 2)[-1], *(row[c] for c in columns)) for row in answer.dicts()]


def test_callers_follow_bases_and_overrides_but_not_siblings(graph):
    assert rows(graph.callers("Lion.make_noise"), "via", "lines") == [
        ("greet_any", "base", [5]),
        ("greet_cub", "override", [9]),
    ]


def blind_spots(answer):
    return [(p["path"], p["line"], p["why"]) for p in answer.blind_spots.places]


def test_callers_give_each_place_that_has_the_name_and_no_edge(graph):
    assert blind_spots(graph.callers("Lion.make_noise")) == [
        ("questions/zoo/keeper.py", 17, "unknown"),
        ("questions/zoo/card.html", 1, "configuration"),
    ]
    assert blind_spots(graph.impact("Feeder.refill_trough")) == [
        ("questions/zoo/chores.py", 30, "unknown"),
        ("questions/zoo/chores.tf", 2, "string"),
        ("questions/zoo/chores.py", 29, "comment"),
    ]


def test_a_model_is_sought_by_its_technical_name(graph):
    places = graph.impact("sale.order").blind_spots.places
    # A request whose whole URL is unknown may be for one of the routes that the model reaches.
    lines = {place["text"] for place in places} - {"GET {}"}
    assert not [line for line in lines if '"sale.order"' not in line]
    assert graph.sql("from mentions(['sale.order']) where text like '_name =%'").rows


def test_only_a_name_that_stands_nowhere_else_gets_an_all_clear(kb_dir):
    def first_line(name):
        return cli("callers", name, "--kb", kb_dir).stdout.partition("\n")[0]

    assert first_line("never_called_by_anyone") == "No callers."
    assert first_line("refill_trough") == "No edge leads to it, but see the blind spots."


def test_json_keeps_its_rows_and_carries_the_blind_spots(kb_dir, graph):
    plain = cli("callers", "refill_trough", "--json", "--kb", kb_dir)
    assert json.loads(plain.stdout) == []
    assert "questions/zoo/chores.py:30" in plain.stderr
    report = json.loads(cli("callers", "refill_trough", "--json-report", "--kb", kb_dir).stdout)
    assert report["blind_spots"] == graph.callers("refill_trough").blind_spots.dict()


def test_blind_spots_are_bounded_and_counted(graph):
    found = find_blind_spots(graph, ["self", "(a|b"], [])
    assert len(found.places) == MOST_PLACES < found.total
    assert found.total == len(graph.sql("from blind_spots(['self'])"))


@pytest.mark.parametrize(
    "call",
    [
        *(f"{function}('no_such_thing')" for function in TAKING_A_NAME.split()),
        "path('growl', 'no_such_thing')",
        "path('no_such_thing', 'growl')",
        "diff_versions('no_such_thing', 'v1')",
        "state_at([], 'no_such_thing')",
    ],
)
def test_a_table_function_raises_for_a_name_that_nothing_bears(graph, call):
    for query in (f"select count(*) from {call}", f"from {call} as t where t::text like 'x%'"):
        with pytest.raises(InputError, match="no_such_thing"):
            graph.sql(query).fetchall()


def test_a_function_that_is_passed_on_counts_as_used(graph):
    assert rows(graph.callers("greet_owl"), "via") == [("morning_round", "reference")]


def test_callees(graph):
    assert rows(graph.callees("morning_round"), "lines") == [("greet_any", [21])]


def test_implementations_go_to_any_depth(graph):
    assert rows(graph.implementations("zoo.animals.Animal"), "depth") == [
        ("Lion", 1),
        ("Owl", 1),
        ("Cub", 2),
    ]
    assert rows(graph.implementations("Lion.make_noise"), "via") == [
        ("Cub.make_noise", "overrides")
    ]


def test_implementations_of_a_base_from_outside(graph):
    found = [
        row
        for row in graph.implementations("Hashable").dicts()
        if row["path"].startswith("questions/")
    ]
    assert [row["depth"] for row in found] == [1, 2, 2, 3]


def test_dependencies_stop_at_the_depth(graph):
    assert {name for (name,) in rows(graph.dependencies("morning_round", 1))} == {
        "greet_any",
        "greet_owl",
    }
    assert ("Animal.make_noise", 2) in rows(graph.dependencies("morning_round", 2), "depth")
    with pytest.raises(InputError, match="depth must be a whole number above 0"):
        graph.dependencies("morning_round", 0)


def test_impact_passes_through_dispatch_and_marks_tests(graph):
    assert rows(graph.impact("growl"), "depth", "via", "is_test") == [
        ("Lion.make_noise", 1, "calls", False),
        ("greet_any", 2, "calls by dispatch", False),
        ("morning_round", 3, "calls", False),
        ("test_morning_round", 4, "calls", True),
    ]


def test_a_path_has_a_direction(graph):
    assert rows(graph.path("morning_round", "growl"), "via") == [
        ("morning_round", None),
        ("greet_any", "calls"),
        ("Animal.make_noise", "calls"),
        ("Lion.make_noise", "dispatch"),
        ("growl", "calls"),
    ]
    assert not graph.path("growl", "morning_round")


def test_an_answer_is_drawn(graph, kb_dir):
    assert cli("callers", "growl", "--mermaid", "--kb", kb_dir).stdout.splitlines() == [
        "flowchart LR",
        '    n0["zoo.animals.Lion.make_noise"]',
        '    n1["zoo.animals.growl"]',
        "    n0 -->|direct| n1",
    ]
    texts = ElementTree.fromstring(graph.callers("growl").svg()).itertext()
    assert sorted(texts) == ["direct", "zoo.animals.Lion.make_noise", "zoo.animals.growl"]


def test_a_notebook_shows_indexed_text_as_text(graph):
    assert "<td>&lt;script&gt;</td>" in graph.sql("select '<script>'")._repr_html_()


@pytest.mark.parametrize(
    "args",
    [
        ["callers", "growl"],
        ["callees", "morning_round"],
        ["implementations", "Lion"],
        ["dependencies", "morning_round", "--depth", "1"],
        ["impact", "growl"],
        ["path", "morning_round", "growl"],
    ],
)
def test_each_command_prints_the_places_of_its_rows(kb_dir, args):
    first = json.loads(cli(*args, "--json", "--kb", kb_dir).stdout)[0]
    assert f"{first['path']}:{first['line']}" in cli(*args, "--kb", kb_dir).stdout


def test_dead_code_is_what_nothing_could_reach(graph):
    dead = graph.sql("select name from kb_symbol_fan where may_be_dead and path like 'questions/%'")
    assert sorted(name.split(".")[-1] for (name,) in dead) == [
        "chores_for",
        "countdown",
        "greet_cub",
        "greet_stranger",
        "never_called_by_anyone",
        "polish_bell",
        "weighLater",
    ]
