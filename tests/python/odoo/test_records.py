"""Data records, access rights and the faults of data files, in tests/fixtures/odoo_records."""

import json
import re

import pytest

import support
from codekb import InputError
from codekb_extract.api.facts import Problem
from codekb_extract.engine.reading import read_file
from codekb_extract.files.settings import Settings
from codekb_extract.subjects.history.declarations import read_contents
from codekb_extract.subjects.odoo import tables

FAULTS = "odoo_records/museum_faults"
MARK = re.compile(r"(?:# |<!-- )(error|warning) (\w+)")
PERMISSIONS = ("perm_read", "perm_write", "perm_create", "perm_unlink")


def test_a_record_is_a_node_unless_it_is_deleted_or_demo_data(graph, node):
    query = "select short_name from kb_nodes where type = 'Record' and module = 'museum'"
    names = {name for (name,) in graph.sql(query)}
    assert {"access_visitor", "menu_exhibits", "rule_switched_off"} <= names
    assert not {"rule_deleted", "demo_room", "label"} & names
    attrs = node("Record", "museum:museum.rule_switched_off")["attrs"]
    assert (attrs["model"], attrs["subject"], attrs["active"]) == (
        "ir.rule",
        "museum.exhibit",
        False,
    )


@pytest.mark.parametrize(
    ("record", "targets"),
    [
        ("sunflowers", ["Exhibit.caption", "Painting"]),
        ("access_visitor", ["Exhibit", "museum.group_visitor"]),
        ("rule_floor", ["Exhibit", "Exhibit.room_id", "Room.floor"]),
        ("action_exhibits", ["Exhibit", "Exhibit.is_shown", "Exhibit.room_id", "Room.floor"]),
        ("menu_exhibits", ["museum.action_exhibits", "museum.menu_root"]),
        ("cron_dust", ["Exhibit", "Exhibit.dust"]),
        (
            "sms_moved",
            ["Exhibit", "Exhibit.caption", "Template", "Template.body", "Template.model_id"],
        ),
    ],
)
def test_a_record_links_to_all_that_it_names(links, record, targets):
    assert links("REFERENCES", f"museum:museum.{record}") == [f"museum:{t}" for t in targets]


def test_code_links_to_the_records_and_templates_that_it_names(links):
    assert links("REFERENCES", "museum:Exhibit.dust", target_type="Record") == [
        "museum:museum.action_exhibits",
        "museum:museum.group_guide",
    ]
    assert links("REFERENCES", "museum:Room.alarm_code", "Field") == ["museum:museum.group_curator"]
    for source in ("Exhibit.dust", "museum.report_label"):
        assert links("RENDERS", f"museum:{source}") == ["museum:museum.label"]


def test_updates_apply_in_load_order(graph):
    query = "select xml_id, implied_xml_ids from odoo_groups where module = 'museum' order by all"
    assert graph.sql(query).rows == [
        ("museum.group_curator", ["museum.group_guide", "museum_staff.group_warden"]),
        ("museum.group_guide", ["museum.group_visitor"]),
        ("museum.group_visitor", []),
    ]
    query = "select xml_id, group_xml_ids from odoo_rules where module ^@ 'museum' order by all"
    assert graph.sql(query).rows == [
        ("museum.rule_floor", []),
        ("museum.rule_shown", ["museum.group_visitor"]),
        ("stock.rule_transfers", ["museum.group_curator", "?"]),
    ]


def parts(graph, model, kind, *columns):
    rows = [part for part in graph.odoo_access(model).dicts() if part["kind"] == kind]
    return [(row["name"], *(row[column] for column in columns)) for row in rows]


def test_a_group_has_the_rights_of_those_that_it_implies(graph):
    assert parts(graph, "museum.exhibit", "group", *PERMISSIONS, "group_xml_ids") == [
        ("museum.group_visitor", True, False, False, False, []),
        ("museum.group_curator", True, True, True, False, ["museum.group_visitor"]),
        ("museum.group_guide", True, False, False, False, ["museum.group_visitor"]),
    ]
    assert parts(graph, "museum.room", "group", "rights") == [("everyone", ["museum.access_room"])]


def test_a_model_has_the_rules_and_restricted_fields_of_its_delegate(graph):
    assert parts(graph, "museum.painting", "rule", "inherited_from") == [
        ("museum.rule_floor", "museum.exhibit"),
        ("museum.rule_shown", "museum.exhibit"),
    ]
    assert parts(graph, "museum.painting", "field", "group_xml_ids", "inherited_from") == [
        ("alarm_code", ["museum.group_curator"], "museum.room.alarm_code")
    ]


def test_an_answer_says_what_it_could_not_see(graph):
    nobody, absent, *_ = graph.odoo_access("museum.ticket").notes
    assert nobody == "No indexed module gives anyone access to museum.ticket."
    assert "not indexed" in absent
    assert "stock" in absent
    with pytest.raises(InputError, match=r"did you mean museum\.room"):
        graph.odoo_access("museum.rooom")


def test_the_command_prints_text_and_json(kb_dir):
    text = support.cli("odoo", "access", "museum.exhibit", "--kb", kb_dir).stdout
    assert re.search(r"museum.group_curator +read write create +museum.group_visitor", text)
    assert re.search(r"museum.rule_floor +global +read write create delete", text)
    done = support.cli("odoo", "access", "museum.room", "--json", "--kb", kb_dir)
    assert json.loads(done.stdout)[0]["name"] == "everyone"


@pytest.mark.parametrize("name", ["models.py", "first.xml", "second.xml", "demo.xml"])
def test_the_findings_are_those_that_the_fixture_marks(graph, name):
    lines = (support.FIXTURES / FAULTS / name).read_text().splitlines()
    marked = [(n, *mark) for n, line in enumerate(lines, 1) for mark in MARK.findall(line)]
    query = "select line, severity, rule from kb_findings where path = ? order by all"
    assert graph.sql(query, [f"{FAULTS}/{name}"]).rows == marked


@pytest.mark.parametrize(
    "advice",
    [
        "Did you mean `museum.action_exhibits`?",
        "Did you mean `caption`?",
        "Add `museum_staff` to `depends`.",
        f"List `{FAULTS}/second.xml` before this file in the manifest.",
    ],
)
def test_a_message_says_what_would_mend_the_fault(graph, advice):
    query = "select message from kb_findings where path ^@ ?"
    assert any(message.endswith(advice) for (message,) in graph.sql(query, [FAULTS]))


def test_what_an_absent_dependency_may_supply_is_unchecked_and_no_fault(graph):
    query = "select rule from kb_findings where path ^@ 'odoo_records/' and not path ^@ ?"
    assert graph.sql(query, [FAULTS]).rows == [("unchecked_module",)]
    query = "select name, reason from kb_unresolved where path = ? and line in (3, 6) order by all"
    assert graph.sql(query, ["odoo_records/museum_shop/data.xml"]).rows == [
        ("any_company", "external"),
        ("shelf_count", "unknown"),
    ]


def test_a_missing_or_malformed_data_file_is_an_error(graph):
    query = """
        select parse_filename(path), line, rule, severity from kb_findings
        where path ^@ 'odoo_addons/library/' and rule like '%data_file' order by all
    """
    assert graph.sql(query).rows == [
        ("__manifest__.py", 5, "missing_data_file", "error"),
        ("broken.xml", 3, "malformed_data_file", "error"),
    ]


def test_two_states_of_a_file_are_compared_record_by_record():
    text = b"""<odoo>
        <record id="own" model="ir.rule"/>
        <record id="base.updated" model="ir.rule"/>
        <record model="ir.rule"/>
    </odoo>"""
    file, record = read_contents("rules.xml", text, Settings()).parts.values()
    assert (record.type, record.name, record.line) == ("Record", "own", 2)
    assert b"base.updated" in file.own_text
    assert b'"own"' not in file.own_text


def test_a_template_that_is_rendered_by_its_key_is_not_missing(graph):
    query = "select reason from kb_unresolved where name = 'found_by_key'"
    assert graph.sql(query).rows == [("unknown",)]


def test_a_script_names_actions_and_groups():
    text = b"""this.action.doAction("museum.action"); user.hasGroup('museum.group');"""
    found = read_file("static/src/a.js", text).rows[tables.OrmString]
    assert [(row.role, row.name) for row in found] == [
        ("looks_up", "museum.action"),
        ("group", "museum.group"),
    ]


def test_a_group_that_only_a_database_can_tell_is_not_taken_for_everyone():
    text = b"id,model_id,group_id,perm_read\nright,museum.room,Sales / User,1\n"
    rows = read_file("ir.model.access.csv", text).rows
    (record,) = rows[tables.Record]
    assert (record.subject, record.group_xml_id) == ("museum.room", "?")
    assert rows[Problem] == [(2, "only a database can tell this record's group_id")]
