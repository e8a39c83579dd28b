"""What Odoo would not load, and what a later record or class undoes."""

import pytest


@pytest.mark.parametrize(
    ("module", "is_loaded"),
    [("library", True), ("library_17", False), ("library_17_extra", False), ("library_14", False)],
)
def test_another_series_keeps_a_module_and_its_dependents_out(node, module, is_loaded):
    assert node("OdooModule", f"{module}:{module}")["attrs"]["loaded"] is is_loaded


def test_such_a_modules_classes_and_views_are_in_no_model(graph, node):
    assert {part["module"] for part in graph.odoo_model("library.book").dicts()} == {
        "library",
        "library_fines",
        "library_stale",
    }
    attrs = node("View", "library_17:library_17.book_form")["attrs"]
    assert (attrs["active"], attrs["loaded"]) == (False, False)


@pytest.mark.parametrize(
    ("view", "values"),
    [
        ("library_updates.switched_off", {"active": False, "inherit_id": "library.cover"}),
        ("library_updates.moved", {"active": True, "inherit_id": "library.spine", "priority": 5}),
        ("library_updates.freed", {"inherit_id": None, "mode": "primary"}),
        ("library_updates.deleted", {"active": False, "deleted": True}),
        # The update from library_17 does not count.
        ("library.book_form", {"active": True, "priority": 99}),
    ],
)
def test_a_view_has_the_values_of_its_last_update(node, view, values):
    attrs = node("View", f"{view.partition('.')[0]}:{view}")["attrs"]
    assert {key: attrs.get(key) for key in values} == values


def test_a_view_extends_the_parent_that_an_update_gave_it(links):
    assert links("EXTENDS", "library_updates:library_updates.moved") == ["library:library.spine"]
    assert links("EXTENDS", "library_updates:library_updates.freed") == []


def test_a_second_class_with_the_same_name_replaces_the_model(graph, links):
    order = graph.sql("select class_name from odoo_override_order('library.genre')")
    assert order.rows == [("NewGenre",)]
    assert links("OVERRIDES", "library_updates:NewGenre.describe") == []
    assert links("REFERENCES", "library_updates:NewGenre.slug", "Field") == []


def test_an_earlier_heir_keeps_the_model_that_it_inherited(graph, links):
    assert links("INHERITS_FROM", "library_updates:Subgenre") == ["library_updates:Genre"]
    query = "select class_name from odoo_classes where model = 'library.subgenre' order by position"
    assert graph.sql(query).rows == [("Subgenre",), ("ExtendedGenre",), ("Genre",)]
