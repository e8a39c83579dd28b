"""Merged views, their faults and their links, on the gallery addons of the fixtures."""

import json
import re
from xml.etree import ElementTree

import pytest

import support
from codekb import InputError

FAULTY = "odoo_addons/gallery_faults/views.xml"


def ids_in(view):
    return [p.get("id") for p in ElementTree.fromstring(view.xml).iter("p")]


def test_extensions_apply_by_priority_then_by_loading_and_depth_first(graph):
    view = graph.odoo_view("gallery.show_form")
    assert ids_in(view) == ["labels_first", "frames", "frames_later", "labels"]
    assert graph.odoo_view("gallery_labels.show_form").xml == view.xml


def test_a_derived_view_comes_after_every_extension_of_its_base(graph):
    layers = graph.odoo_view("gallery.show_kiosk").layers
    assert layers == [*graph.odoo_view("gallery.show_form").layers, layers[-1]]
    assert layers[-1].xml_id == "gallery.show_kiosk"


def test_a_template_merges_without_its_inactive_extensions(graph):
    root = ElementTree.fromstring(graph.odoo_view("gallery.plates").xml)
    assert root.get("t-name") == "gallery.plates"
    assert [element.tag for element in root.iter()] == ["t", "p", "u", "t", "b", "i"]
    assert "is left out" in graph.odoo_view("gallery_frames.plates_plain").notes[0]


def test_blame_says_which_lines_added_moved_and_changed_an_element(kb_dir):
    done = support.cli("odoo", "view", "gallery.show_form", "--blame", "--json", "--kb", kb_dir)
    answer = json.loads(done.stdout)
    (opening,) = (row for row in answer["blame"] if row["xpath"] == "/form/header/field")
    assert [(c["action"], c["module"], c["line"]) for c in opening["changes"]] == [
        ("added", "gallery", 8),
        ("moved", "gallery_labels", 7),
        ("set readonly", "gallery_labels", 10),
    ]
    assert answer["notes"][0] == f'Left out {FAULTY}:6: <field name="openings"> matches nothing.'


@pytest.mark.parametrize(
    ("xml_id", "message"),
    [
        ("show_kiosk", "did you mean gallery.show_kiosk"),
        ("gallery_faults.hen", "extends gallery_faults.hen, which makes a cycle"),
        ("library_careless.label", "it extends stock.label, which is not indexed"),
        ("library_17.book_form", "is not installed"),
    ],
)
def test_a_view_that_cannot_be_merged_says_why(graph, xml_id, message):
    with pytest.raises(InputError, match=message):
        graph.odoo_view(xml_id)


def test_the_findings_are_those_that_the_fixture_marks(graph):
    lines = (support.FIXTURES / FAULTY).read_text().splitlines()
    marked = [
        (FAULTY, number, *mark)
        for number, line in enumerate(lines, 1)
        for mark in re.findall(r"<!-- (\w+) (\w+) -->", line)
    ]
    query = "select path, line, severity, rule from kb_findings where path like '%/gallery%.xml'"
    assert sorted(graph.sql(query).rows) == sorted(marked)


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        (6, "matches nothing in `gallery.show_form`. Did you mean `opening`?"),
        (11, "Add `gallery_frames` to `depends`."),
        (12, "which `gallery.show_kiosk` locates. Hide the element instead of replacing it."),
        (15, "Add `gallery_frames` to `depends`."),
        (18, "The model `gallery.painting` has no field `mottos`. Did you mean `motto`?"),
    ],
)
def test_a_message_says_what_would_mend_the_fault(graph, line, remedy):
    query = "select message from kb_findings where path = ? and line = ?"
    ((message,),) = graph.sql(query, [FAULTY, line]).rows
    assert message.endswith(remedy)


@pytest.mark.parametrize(
    ("view", "used"),
    [
        (
            "gallery_frames.show_form",
            {"painting.canvas", "painting.gilding", "painting.motto", "show.opening"},
        ),
        ("gallery.catalogue", {"painting.canvas"}),
        ("gallery.plates", {"painting.caption", "painting.show_id", "show.opening"}),
        ("gallery.poster", {"painting.canvas", "show.opening", "show.unveil"}),
        ("gallery_frames.plates", {"painting.gilding"}),
    ],
)
def test_a_name_links_to_the_model_of_its_place_or_its_variable(graph, view, used):
    query = """
        select replace(members.model, 'gallery.', '') || '.' || members.name from kb_edges as edges
        join kb_nodes as views on views.id = edges.src_id
        join odoo_members as members on members.node_id = edges.dst_id
        where views.name = ? and members.name != 'painting_ids'
    """
    assert {name for (name,) in graph.sql(query, [view])} == used
