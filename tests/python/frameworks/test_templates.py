"""The templates of the small applications in tests/fixtures/messages, and what renders them."""

import pytest

from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.frameworks.tables import TemplateTag

OWN = "messages/kennel/kennel/templates/kennel"
OVERRIDE = "messages/kennel/templates/kennel/visit.html"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("{% extends 'a.html' %}", ["a.html"]),
        ('{%- include "a.html" with title="b.html" only -%}', ["a.html"]),
        ("{% include ['a.html', 'b.html'] ignore missing %}", ["a.html", "b.html"]),
        ("{% extends 'a.html' if mode == 'bare' else 'b.html' %}", ["a.html", "b.html"]),
        ("{% from 'a.html' import b %}{% import 'c.html' as d %}", ["a.html", "c.html"]),
        ("{% extends layout %}{% include 'parts/' ~ name %}", ["{}", "{}"]),
        ("{# {% include 'a.html' %} #}{% raw %}{% include 'b.html' %}{% endraw %}", []),
        ("{% comment 'old' %}{% include 'a' %}{% endcomment %}{% include 'b' %}", ["b"]),
        ("{% include {# " * 20_000, []),
    ],
    ids=range(9),
)
def test_a_tag_names_its_templates(text, names):
    facts = read_file("templates/page.html", text.encode())
    assert [tag.name for tag in facts.rows[TemplateTag]] == names


def test_views_and_templates_reach_templates_by_a_rule(graph):
    edges = graph.sql("""
        select sources.name, kb_edges.type, templates.path, kb_edges.attrs ->> 'rule'
        from kb_edges
        inner join kb_nodes as sources on src_id = sources.id
        inner join kb_nodes as templates on dst_id = templates.id
        where templates.path like 'messages/%.html' and kb_edges.type != 'CONTAINS'
    """)
    assert set(edges.rows) == {
        ("show_gate", "RENDERS", f"{OWN}/gate.html", "django.render"),
        ("gate.html", "EXTENDS", f"{OWN}/frame.html", "template.extends"),
        ("gate.html", "INCLUDES", f"{OWN}/bell.html", "template.include"),
        ("HoundList", "RENDERS", f"{OWN}/hound_list.html", "django.template_view"),
        ("VisitPage", "RENDERS", OVERRIDE, "django.template_view"),
        ("urlpatterns", "RENDERS", OVERRIDE, "django.render"),
        ("GET /kennel/about", "RENDERS", OVERRIDE, "django.render"),
        ("show_sailings", "RENDERS", "messages/ferry/ferry/pages/sailings.html", "jinja.render"),
        ("sailings.html", "INCLUDES", "messages/ferry/ferry/pages/tides.html", "template.from"),
        ("show_ticket", "RENDERS", "messages/ferry/templates/ticket.html", "jinja.render"),
    }


def test_questions_follow_templates(graph):
    reached = {row["name"].split(".")[-1] for row in graph.impact(f"{OWN}/frame.html").dicts()}
    assert "show_gate" in reached
    assert "VisitPage" not in reached
    assert [row["via"] for row in graph.callers(f"{OWN}/gate.html").dicts()] == ["renders"]
    steps = graph.path("show_gate", f"{OWN}/bell.html").dicts()
    assert [step["via"] for step in steps] == [None, "renders", "includes"]
    assert f"{OWN}/gate.html" in {piece.path for piece in graph.context("show_gate").pieces}


def test_a_computed_name_is_a_blind_spot_of_the_templates_that_fit_it(graph):
    def spots(template):
        return {place["text"] for place in graph.impact(template).blind_spots.places}

    assert "kennel/breeds/{}.html" in spots(f"{OWN}/breeds/beagle.html")
    assert "kennel/breeds/{}.html" not in spots(f"{OWN}/bell.html")
