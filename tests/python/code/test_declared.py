"""Languages that are read by their declarations, and the extra that has some grammars."""

import csv

import pytest

from codekb.build.report import _problem_lines
from codekb_extract.api.facts import Problem
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine import policy
from codekb_extract.engine.reading import read_file
from codekb_extract.engine.registry import all_readers
from codekb_extract.subjects.text.tables import Text
from support import FIXTURES, PROJECT, skip_without_grammar


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
@pytest.mark.parametrize(
    ("path", "name", "signature"),
    [
        ("bash/lib/kiln.sh", "heat_kiln", "heat_kiln()"),
        ("powershell/Kiln.ps1", "Start-Kiln", "function Start-Kiln([Oven]$oven)"),
        ("perl/lib/Pottery/Oven.pm", "Pottery::Oven.heat_up", "sub heat_up"),
        ("elixir/kiln.ex", "Pottery.Kiln.heat_up(_)", "def heat_up(0)"),
        ("haskell/Pottery/Kiln.hs", "Pottery.Kiln.ventKiln", "ventKiln :: Int -> Int"),
        ("ocaml/kiln.ml", "heat_up", "let heat_up fuel"),
        ("julia/src/kiln.jl", "heat_up(Kiln)", "heat_up(kiln::Kiln)"),
        ("fortran/kilns.f90", "kilns.warm_oven", "subroutine warm_oven(self)"),
    ],
)
def test_a_function_has_its_signature_and_its_doc(path, name, signature, newline):
    skip_without_grammar(path)
    facts = read_file(path, (FIXTURES / path).read_bytes().replace(b"\n", newline))
    documented = [s for s in facts.rows[Symbol] if s.doc and s.doc.endswith("Heats the kiln.")]
    assert [(symbol.name, symbol.signature) for symbol in documented] == [(name, signature)]
    assert facts.rows[Problem] == []


def test_a_word_with_no_quotes_is_still_a_secret_in_a_shell_script():
    facts = read_file("deploy", b"#!/bin/sh\nDB_PASSWORD=tr0ub4dor\nmain() { :; }\n")
    assert [symbol.name for symbol in facts.rows[Symbol]] == ["DB_PASSWORD", "main"]
    assert "tr0ub4dor" not in repr([*facts.rows.values()])


@pytest.fixture
def no_extra(monkeypatch):
    monkeypatch.setattr(policy, "find_spec", lambda package: None)
    monkeypatch.setattr(policy, "_installed", policy._installed.__wrapped__)


@pytest.mark.parametrize("path", ["fire.pl", "fire"])
def test_without_its_grammar_a_file_keeps_its_text_and_the_build_names_the_extra(no_extra, path):
    content = "#!/usr/bin/perl\nsub fire { 1 }\n"
    rows = read_file(path, content.encode()).rows
    assert (rows[Symbol], [text[0] for text in rows[Text]]) == ([], [content])
    assert _problem_lines([problem._asdict() for problem in rows[Problem]]) == [
        "To read 1 more file: pip install 'codekb[languages]'"
    ]


def test_a_language_of_the_extra_is_known_without_it():
    with open(PROJECT / "seeds/file_languages.csv", newline="") as seed:
        known = {row["language"] for row in csv.DictReader(seed)}
    assert {r.language for r in all_readers().values() if r.optional_grammar} <= known
