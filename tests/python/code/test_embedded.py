"""Code inside other files: components, Razor, notebooks and scripts, in tests/fixtures/embedded."""

import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.policy import reading_with
from codekb_extract.engine.reading import read_file
from support import FIXTURES

LINKS = {
    "web/PriceTag.vue": """
        2 REFERENCES PriceTag PriceTag.label
        2 REFERENCES PriceTag PriceTag.toggle
        10 CALLS PriceTag.label price
        13 CALLS PriceTag.toggle PriceTag.redraw
        16 CALLS PriceTag.mounted PriceTag.redraw
    """,
    "web/Shelf.vue": """
        6 CALLS Shelf.stock loaves
        7 CALLS Shelf.restock loaves
        13 CALLS Shelf Loaf.weigh
        13 CALLS Shelf PriceTag
        13 REFERENCES Shelf Shelf.restock
        15 CALLS Shelf price
    """,
    "web/Till.svelte": """
        8 CALLS Till loaves
        9 CALLS Till Loaf.weigh
        9 REFERENCES Till Till.sell
        11 CALLS Till Oven
        13 CALLS Till price
    """,
    "web/Window.astro": """
        6 CALLS Window loaves
        7 CALLS Window Loaf.weigh
        7 CALLS Window Till
        7 CALLS Window price
    """,
    "nuxt/app/pages/index.vue": """
        2 CALLS index useOpeningHours
        6 CALLS index ShopDoor
        6 CALLS index bell
    """,
    "Bakery/Pages/Flour.razor": """
        4 CALLS Flour Larder.Sacks()
        4 REFERENCES Flour _Imports.Store
        6 CALLS Flour Sack.Weigh()
        6 CALLS Flour Scales
        6 REFERENCES Flour Flour.Refill()
        10 CALLS Flour.Refill() Flour.Count()
        12 CALLS Flour.Count() Larder.Sacks()
        12 REFERENCES Flour.Count() _Imports.Store
    """,
    "Bakery/Shared/Scales.razor": """
        1 CALLS Scales Scales.Reading()
        1 REFERENCES Scales Scales.Tare()
    """,
    "Bakery/Pages/Receipt.cshtml": """
        2 CALLS Receipt Sack.Weigh()
        2 REFERENCES Receipt Receipt.Model
        3 CALLS Receipt Sack.Weigh()
        5 CALLS Receipt Sack
        6 CALLS Receipt Sack.Weigh()
    """,
    "proofing.ipynb": "23 CALLS proofing.ipynb rise",
    "bin/knead": "4 CALLS knead fold",
}


@pytest.mark.parametrize("path", LINKS)
def test_a_file_has_these_links_at_its_own_lines(graph, path):
    links = graph.sql(f"""
        select concat_ws(' ', line, type, source, target) from (
            select unnest((edges.attrs -> 'lines')::int[]) as line, edges.type,
                src.name as source, dst.name as target
            from kb_edges as edges
            inner join kb_nodes as src on src_id = src.id
            inner join kb_nodes as dst on dst_id = dst.id
            where src.path = 'embedded/{path}' and edges.type in ('CALLS', 'REFERENCES')
        )
        order by line, type, source, target
    """)
    assert [link for (link,) in links] == [*map(str.strip, LINKS[path].strip().splitlines())]


def test_a_change_reaches_the_components_that_use_it(graph):
    affected = {row["name"].rpartition(".")[2] for row in graph.impact("Till.sell").dicts()}
    assert {"Till", "Window"} <= affected


def test_nothing_in_these_files_is_a_problem_or_a_fault(graph):
    for table in ("kb_problems", "kb_findings", "(from kb_unresolved where reason = 'missing')"):
        assert graph.sql(f"from {table} where starts_with(path, 'embedded/')").rows == []


def test_a_notebook_keeps_its_sources_and_not_its_outputs():
    facts = read_file("a.ipynb", (FIXTURES / "embedded/proofing.ipynb").read_bytes())
    lines = facts.text.decode().split("\n")
    assert (lines[5], lines[13]) == ("How long dough takes to rise()", "def rise(hours):")
    assert b"overproofed" not in facts.text
    (rise,) = (symbol for symbol in facts.rows[Symbol] if symbol.kind == "function")
    assert (rise.line_start, rise.line_end, rise.doc) == (14, 16, "In centimetres.")


def test_a_symbol_has_its_offsets_in_the_file():
    content = "<p>é</p>\r\n<script>\r\nfunction sell() {}\r\n</script>\r\n".encode()
    component, sell = read_file("a.svelte", content).rows[Symbol]
    assert (component.kind, component.line_start, component.line_end) == ("component", 1, 4)
    assert content[sell.byte_start : sell.byte_end] == b"function sell() {}"


@pytest.mark.parametrize(
    ("name", "content", "line", "reason"),
    [
        ("a.vue", '\n<template lang="pug">p</template>', 2, "a template in another language"),
        ("a.svelte", "<p>\n{1 +}</p>", 2, "syntax error"),
        ("a.razor", "<p>\n@code { void ( }", 2, "syntax error"),
        ("a.ipynb", '{"cells": [', None, "not valid JSON"),
        ("a.ipynb", '{"worksheets": []}', None, "no list of cells"),
        ("a.ipynb", '{"cells":[],"metadata":{"kernelspec":{"language":"R"}}}', None, "a notebook"),
    ],
)  # fmt: skip
def test_what_is_not_read_is_a_problem(name, content, line, reason):
    (problem,) = read_file(name, content.encode()).rows[Problem]
    assert (problem.line, problem.reason[: len(reason)]) == (line, reason)


@pytest.mark.parametrize(
    ("path", "start", "reader"),
    [
        ("bin/run", b"#!/usr/bin/python3.12\n", "python"),
        ("bin/rotate-keys", b"#! /usr/bin/env -S NO_COLOR=1 node --no-warnings\r\n", "javascript"),
        ("run", b"#!/usr/bin/env -S uv run --script\n", "python"),
        ("run", b"#!/usr/bin/make -f\n", "text"),
        ("run", b"python\n", "text"),
        ("notes.xyz", b"#!/usr/bin/python\n", "text"),
    ],
)
def test_a_shebang_picks_the_reader_of_a_file_with_no_extension(path, start, reader):
    assert reading_with(path, lambda: start) == (reader,)
