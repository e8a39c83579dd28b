"""Every form of NAME, and the traversals, on tests/fixtures/questions."""

import shutil

import duckdb
import pytest

import codekb
from codekb.query.names import AmbiguousName, UnknownName
from support import cli

ANIMALS = "questions/zoo/animals.py"


def names(result):
    return [row["name"].removeprefix("zoo.animals.") for row in result.dicts()]


@pytest.mark.parametrize(
    "name",
    [
        "doze",
        "Lion.doze",
        "Lion::doze",
        "animals.Lion.doze",
        "animals.py:13",
        f"{ANIMALS}:13",
        f"./{ANIMALS}:14",
    ],
)
def test_the_forms_of_a_name(graph, name):
    (node,) = graph.nodes_named(name)
    assert node["name"] == "zoo.animals.Lion.doze"
    assert graph.nodes_named(node["id"]) == [node]


@pytest.mark.parametrize(
    "name", ["zoo.Scale.weighLater", "zoo.(*Scale).weighLater", "Scale#weighLater"]
)
def test_a_name_may_be_spelled_as_its_language_does(graph, name):
    assert [node["short_name"] for node in graph.nodes_named(name)] == ["weighLater"]


def test_a_go_package_is_known_by_the_end_of_its_path(graph):
    assert graph.nodes_named("store.Home")[0]["name"].endswith("/store.Home")


def test_a_path_may_start_from_the_working_directory(graph, repository, monkeypatch):
    monkeypatch.chdir(repository / "questions/zoo")
    assert names(graph.show("animals.py:13")) == ["Lion.doze"]


def test_a_name_ends_at_a_dot(graph):
    with pytest.raises(UnknownName):
        graph.nodes_named("ion.doze")


def test_an_unknown_name_gets_suggestions(kb_dir):
    message = cli("show", "morning_ruond", "--kb", kb_dir, status=2).stderr
    assert message.startswith(
        "codekb: nothing is named 'morning_ruond'; did you mean morning_round"
    )


@pytest.mark.parametrize("name", ["'; drop table kb_nodes; --", "(", "a\0b", "x" * 5000, "%"])
def test_an_odd_name_is_only_unknown(graph, name):
    with pytest.raises(UnknownName):
        graph.callers(name)


def test_each_candidate_of_an_ambiguous_name_can_be_passed_back(graph):
    with pytest.raises(AmbiguousName) as error:
        graph.callers("make_noise")
    candidates = [line.split() for line in str(error.value).splitlines()[3:]]
    assert len(candidates) == 4
    for handle, _, name in candidates:
        assert [node["name"] for node in graph.nodes_named(handle)] == [name]


def test_every_handle_leads_back_to_its_node(graph):
    for name in ("__init__.py", "sale.order", "weight"):
        for row in graph.find(name).dicts()[:5]:
            assert [node["id"] for node in graph.nodes_named(row["handle"])] == [row["id"]]


def test_an_odoo_method_is_one_thing_in_all_its_classes(graph):
    assert len(graph.nodes_named("sale.order.action_confirm")) >= 3


def test_parents_siblings_and_members(graph):
    assert names(graph.parents("doze")) == ["Lion", ANIMALS, "questions/zoo", "questions", "shop"]
    assert names(graph.siblings("Lion")) == ["Animal", "Cub"]
    assert names(graph.members("Lion")) == ["Lion.make_noise", "Lion.doze"]


def test_a_repository_contains_every_symbol(graph):
    symbols = {row["id"] for row in graph.contents("shop").dicts() if row["type"] == "Symbol"}
    assert symbols == {row["id"] for row in graph.sql("select id from kb_symbols").dicts()}


def test_outline_and_show(kb_dir):
    assert cli("outline", ANIMALS, "--kb", kb_dir).stdout.splitlines()[:3] == [
        "        4-6  class Animal(Hashable)",
        "        5-6    def make_noise(self)",
        "       9-14  class Lion(Animal)",
    ]
    assert cli("show", "growl", "--kb", kb_dir).stdout.splitlines() == [
        f"function zoo.animals.growl  {ANIMALS}:27  (editable)",
        "def growl():",
        '    return "grr"',
    ]


def test_a_method_is_shown_with_the_indentation_of_its_first_line(kb_dir):
    _, first, second, *_ = cli("show", "Lion.make_noise", "--kb", kb_dir).stdout.splitlines()
    assert (first[:8], second[:9]) == ("    def ", "        r")


def test_a_rust_types_members_are_those_of_its_own_impl_blocks(graph):
    members = graph.members("rust/garden/src/beds.rs:9").dicts()
    assert {"field", "method"} <= {member["kind"] for member in members}
    assert {member["path"] for member in members} == {"rust/garden/src/beds.rs"}


def test_a_path_on_disk_means_its_own_repository(kb_dir, repository, tmp_path):
    shutil.copytree(kb_dir / "current", tmp_path / "current")
    with duckdb.connect(tmp_path / "current/kb.duckdb") as database:
        database.execute(f"""
            insert into kb_repositories values (uuid(), 'twin', '/twin', 'abc');
            insert into kb_nodes select * replace (uuid() as id, 'twin' as repo) from kb_nodes
            where path = '{ANIMALS}'
        """)
    graph = codekb.open(tmp_path)
    assert [node["repo"] for node in graph.nodes_named(f"{repository}/{ANIMALS}:13")] == ["shop"]
    with pytest.raises(AmbiguousName):
        graph.nodes_named(f"{ANIMALS}:13")
