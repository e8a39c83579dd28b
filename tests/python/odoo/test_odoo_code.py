"""What Odoo's Python and JavaScript use, and their findings, in the addons `ferry*`."""

import json
import re

import pytest

import codekb
import support

ADDONS = support.FIXTURES / "odoo_addons"


def marks(path, pattern):
    lines = enumerate((ADDONS / path).read_text().splitlines(), 1)
    return sorted((n, mark) for n, line in lines for mark in re.findall(pattern, line))


def test_each_field_in_a_string_is_linked_with_its_line(graph):
    linked = graph.sql("""
        select distinct unnest((e.attrs -> 'lines')::integer[]), d.full_name[7:]
        from kb_edges e join kb_nodes s on s.id = e.src_id join kb_nodes d on d.id = e.dst_id
        where s.path = 'odoo_addons/ferry/models.py' and d.type = 'Field' and e.type = 'REFERENCES'
        order by all
    """)
    assert linked.rows == marks("ferry/models.py", r"(?<= )(?:boat|trip)\.\w+(?= |$)")


def test_an_edge_says_where_the_model_of_its_receiver_came_from(graph):
    callers = graph.sql("""
        select s.short_name, e.attrs ->> 'receiver'
        from kb_edges e join kb_nodes s on s.id = e.src_id join kb_nodes d on d.id = e.dst_id
        where d.short_name = 'refuel' and e.type = 'CALLS'
    """)
    # `tow` is not among them: no model has all that it takes from its `boat`.
    assert dict(callers.rows) == {
        "_prepare": "callers",
        "swap": "convention",
        "takings": None,
        "sound": None,
    }


def test_the_lambda_of_a_field_is_given_a_recordset_under_any_name(links):
    assert links("CALLS", "ferry:Boat.code") == ["ferry:Boat._next_code"]


@pytest.mark.parametrize(
    "name", ["__manifest__.py", "forgotten.py", "models.py", "static/src/board_patch.js"]
)
def test_the_findings_are_those_that_the_fixture_marks(graph, name):
    query = "select line, severity || ' ' || rule from kb_findings where path = ? order by all"
    found = graph.sql(query, [f"odoo_addons/ferry_night/{name}"]).rows
    assert found == marks(f"ferry_night/{name}", r"(?:#|//) ((?:error|warning) \w+)")


def test_a_finding_says_what_would_mend_it(graph):
    messages = graph.sql("select message from kb_findings where path like '%/ferry_night/%'").rows
    assert {
        "The model `library.book` comes from the module `library`. "
        "Add that to the `depends` of `ferry_night`.",
        "Odoo 19 has no `user_has_groups`. Use `env.user.has_groups`.",
    } <= {message for (message,) in messages}


def test_a_field_that_python_still_reads_is_missing(graph):
    query = "select distinct reason, sought_in from kb_unresolved where name = 'chairs'"
    assert graph.sql(query).rows == [("missing", ["ferry.boat"])]


def test_a_module_with_an_absent_dependency_is_only_said_to_be_unchecked(graph):
    query = "select rule, message from kb_findings where path like '%/ipai_portal/%.py'"
    ((rule, message),) = graph.sql(query).rows
    assert rule == "unchecked_module"
    assert message.endswith("Index the source of `website`.")


@pytest.mark.parametrize(
    ("edge", "source", "target"),
    [
        ("OVERRIDES", "ferry_night:atNight.load", "ferry:Board.load"),
        ("CALLS", "ferry_night:atNight.load", "ferry:Board.load"),
        ("REFERENCES", "ferry:Board.load", "ferry:Boat.refuel"),
        ("RENDERS", "ferry:Board", "ferry:ferry.Board"),
        ("INCLUDES", "ferry:ferry.Board", "ferry:ferry.Row"),
        ("EXTENDS", "ferry_night:ferry.Board (extension)", "ferry:ferry.Board"),
    ],
)
def test_the_web_client_is_linked(links, edge, source, target):
    assert links(edge, source) == [target]


def test_an_alias_that_is_the_name_of_another_script_means_the_nearer_one(graph):
    imports = graph.sql("""
        select split_part(s.path, '/tests/', 2), split_part(d.path, '/tests/', 2)
        from kb_edges e join kb_nodes s on s.id = e.src_id join kb_nodes d on d.id = e.dst_id
        where e.type = 'CALLS' and d.short_name = 'embark'
    """)
    assert dict(imports.rows) == {
        "board.test.js": "helpers.js",
        "legacy/board_tests.js": "legacy/helpers.js",
    }


def test_the_users_of_a_field_include_attributes_and_are_named_by_their_model(graph):
    names = {row["name"] for row in graph.callers("sale.order.amount_total").dicts()}
    assert {"sale.order.action_confirm", "res.partner._compute_credit_left"} <= names


def test_a_member_of_a_mixin_can_be_named_by_its_heir(graph):
    (found,) = graph.nodes_named("sale.order.message_post")
    assert found["name"] == "mail.thread.message_post"


def test_overrides_come_in_call_order(kb_dir):
    printed = support.cli("odoo", "overrides", "ferry.boat.refuel", "--json", "--kb", kb_dir)
    assert [(row["module"], row["calls_super"]) for row in json.loads(printed.stdout)] == [
        ("ferry_night", False),
        ("ferry", False),
    ]
    assert "ferry_night does not call super(), so the rest never run." in printed.stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("ferry.boat.refule", "did you mean refuel"),
        ("ferry.boot.refuel", "did you mean ferry.boat"),
        ("ferry.boat", "give a model and its member"),
    ],
)
def test_overrides_of_an_unknown_name_say_why(graph, name, message):
    with pytest.raises(codekb.InputError, match=message):
        graph.odoo_overrides(name)


def test_a_model_can_be_narrowed(graph):
    def names(**narrowing):
        return [part["name"] for part in graph.odoo_model("ferry.trip", **narrowing).dicts()]

    assert names(kind="field") == ["boat_id", "fare", "port"]
    assert names(member="t*") == ["takings", "tow"]
    with pytest.raises(codekb.InputError, match="has no method named 'fare'"):
        names(kind="method", member="fare")
