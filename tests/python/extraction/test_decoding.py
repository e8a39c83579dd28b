import pytest

from codekb_extract.decoding import decode
from codekb_extract.facts import Problem
from codekb_extract.reading import read_file
from codekb_extract.source import Source
from codekb_extract.text.tables import Text

TEXT = "première ligne — un\ndeuxième\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_text_is_the_same_however_it_is_saved_and_offsets_count_the_disk(encoding, line_end):
    saved = TEXT.replace("\n", line_end)
    raw = saved.encode(encoding)
    source = Source(raw, decode(raw))
    assert source.text == TEXT
    for word in ("ligne", "un", "deuxième"):
        on_disk = len(saved[: saved.index(word)].encode(encoding))
        assert source.disk_offset(source.data.index(word.encode())) == on_disk
    assert source.disk_offset(len(source.data)) == len(raw)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("#!/usr/bin/python\n# -*- coding: koi8-r -*-\nимя = 1\n", "koi8-r"),
        ('<?xml version="1.0" encoding="Shift_JIS"?><a>注文</a>', "shift_jis"),
        ("# coding: latin-1\nstale = 'declaration é'\n", "utf-8"),
    ],
)
def test_a_declared_encoding_is_used_where_the_bytes_are_not_utf8(text, encoding):
    decoded = decode(text.encode(encoding))
    assert (decoded.text, decoded.doubt) == (text, None)


@pytest.mark.parametrize("name", ["rot13", "zlib", "utf-16", "unicode_escape", "no-such-codec"])
def test_a_declaration_that_cannot_be_meant_is_passed_over(name):
    assert decode(f"# coding: {name}\né".encode("cp1252")).text.endswith("é")


def test_a_doubtful_guess_is_a_problem():
    facts = read_file("notes.text", "Привет, мир".encode("cp1251"))
    assert "read as Windows-1252" in facts.rows[Problem][0].reason


def test_binary_content_is_a_problem_only_in_a_source_file():
    binary = b"\x7fELF\x02\x01\x01\x00\x00\x00\xff\xfe" * 20
    assert not read_file("tool.bin", binary).rows
    facts = read_file("tool.py", binary)
    assert facts.rows[Problem] == [(None, "binary content in a file that is named like text")]
    assert not facts.rows[Text]


def test_one_stray_byte_does_not_garble_a_utf8_file():
    decoded = decode("def café(): ...  # caf".encode() + b"\xe9\n")
    assert decoded.text == "def café(): ...  # caf?\n"
    assert decoded.doubt.startswith("mostly UTF-8")
