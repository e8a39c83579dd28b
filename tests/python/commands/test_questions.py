"""Questions about tests/fixtures/questions: Cub extends Lion, and Lion and Owl extend Animal."""

import json
from xml.etree import ElementTree

import pytest

from codekb import InputError
from support import cli


def rows(answer, *columns):
    return [(row["name"].split(".", 2)[-1], *(row[c] for c in columns)) for row in answer.dicts()]


def test_callers_follow_bases_and_overrides_but_not_siblings(graph):
    assert rows(graph.callers("Lion.make_noise"), "via", "lines") == [
        ("greet_any", "base", [5]),
        ("greet_cub", "override", [9]),
    ]


def test_callers_say_what_the_graph_cannot_see(graph):
    assert graph.callers("Lion.make_noise").notes == [
        "Unresolved references named make_noise: 1 (1 unknown)",
        "Unparsed files that mention it: questions/zoo/card.html",
    ]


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
        ("Cub.make_noise", 2, "overrides", False),
        ("greet_any", 2, "calls by dispatch", False),
        ("greet_cub", 3, "calls", False),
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
    dead = graph.sql(
        "select name from kb_symbol_fan where may_be_dead and path like 'questions/zoo/a%'"
    )
    assert sorted(dead) == [("zoo.animals.Lion.doze",), ("zoo.animals.never_called_by_anyone",)]
