import base64
import json
import random
import textwrap

import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.text.tables import Text


def picture(seed=0, size=30_000):
    return base64.b64encode(random.Random(seed).randbytes(size)).decode()


LINES = textwrap.wrap(picture(), 76)


def test_a_notebook_keeps_its_cells_and_loses_its_pictures():
    media = {
        "image/png": picture(),
        "image/jpeg": [f"{line}\n" for line in LINES],
        "image/gif": picture(size=30),
        "image/svg+xml": ["<svg>\n", *['<path d="M 1 2"/>\n'] * 50, "</svg>"],
    }
    cell = {"source": ["plot(sales)"], "outputs": [{"data": media}], "attachments": {"a": media}}
    notebook = json.dumps({"cells": [cell], "nbformat": 4}, indent=1)
    text = read_file("a.ipynb", notebook.encode()).rows[Text][0].content
    assert text.strip() == "plot(sales)"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.md", f"# Logo\n\n![logo](data:image/png;base64,{picture(size=90)})\n"),
        ("a.css", f"a {{ background: url(data:image/svg+xml,{'%3Cg%3E' * 99}) }}\n"),
        ("a.xml", '<field type="base64">\n' + "\n".join(LINES) + "\n</field>\n"),
        ("a.json", json.dumps({"logo": "\n".join(LINES)})),
        ("a.js", "const logo = " + " +\n".join(f'"{line}"' for line in LINES) + ";\n"),
    ],
)
def test_encoded_data_is_left_out_and_every_line_stays(path, text):
    facts = read_file(path, text.encode())
    kept = facts.rows[Text][0].content
    assert kept.count("...omitted-") == 1
    assert sum(map(str.isalnum, kept)) < 90
    assert kept.count("\n") == text.count("\n")
    assert not facts.rows[Problem]


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16-le", "\r\n")])
def test_symbols_keep_their_place_on_disk(encoding, line_end):
    logo = "LOGO = '''" + line_end.join(LINES) + "'''"
    raw = f"{logo}; size = 1{line_end}def after(): ...{line_end}".encode(encoding)
    symbols = read_file("a.py", raw).rows[Symbol]
    on_disk = [raw[s.byte_start : s.byte_end].decode(encoding) for s in symbols]
    assert on_disk == [logo, "size = 1", "def after(): ..."]
    assert symbols[-1].line_start == len(LINES) + 1


def test_a_symbol_changes_with_its_picture():
    old, new = (read_file("a.py", f"A = '{picture(n)}'".encode()).rows[Symbol][0] for n in (1, 2))
    assert old.hash != new.hash


@pytest.mark.parametrize("text", ["GATTACA" * 200, "0x" + "9aF3" * 200, "src/main/JavaApp/" * 99])
def test_other_long_words_stay(text):
    assert read_file("a.cfg", text.encode()).rows[Text][0].content == text
