import pytest

from codekb_extract.api.decoding import decode
from codekb_extract.api.facts import Problem
from codekb_extract.api.source import Source
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.text.tables import Text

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
        ("# coding: cp866\nимя = 1\n", "cp866"),
        ("# coding: iso-8859-2\nx = 'śą'\n", "iso-8859-2"),
        ("# coding: shift_jis\nx = '表\\n'\n", "shift_jis"),
        ("# coding: latin-1\nstale = 'declaration é'\n", "utf-8"),
    ],
)
def test_a_declared_encoding_is_used_where_the_bytes_are_not_utf8(text, encoding):
    decoded = decode(text.encode(encoding))
    assert (decoded.text, decoded.doubt) == (text, None)


@pytest.mark.parametrize("name", ["rot13", "zlib", "utf-16", "unicode_escape", "no-such-codec"])
def test_a_declaration_that_cannot_be_meant_is_passed_over(name):
    assert decode(f"# coding: {name}\n{TEXT}".encode("cp1252")).text.endswith(TEXT)


@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("在庫が足りない場合は、担当者に知らせます", "shift_jis"),
        ("在庫が足りない場合は、担当者に知らせます", "euc_jp"),
        ("在庫が足りない場合は、担当者に知らせます", "iso2022_jp"),
        ("如果库存不足，就通知负责的人员", "gbk"),
        ("如果庫存不足，就通知負責的人員", "big5"),
        ("재고가 부족하면 담당자에게 알립니다", "euc_kr"),
        ("Jeśli brakuje towaru, wyślij wiadomość do właściciela", "cp1250"),
        ("Если товара не хватает, сообщить владельцу", "cp1251"),
        ("Если товара не хватает, сообщить владельцу", "koi8_r"),
        ("Prévient le propriétaire dès que le stock est épuisé", "cp1252"),
    ],
)
def test_one_comment_among_much_code_tells_the_encoding(comment, encoding):
    methods = "".join(f"  int total{n}(int count) {{ return count + 1; }}\n" for n in range(100))
    text = f"class Stock {{\n{methods}  // {comment}\n}}\n"
    assert read_file("Stock.java", text.encode(encoding)).rows[Text][0].content == text


def test_a_guess_is_a_problem_until_the_encoding_is_set():
    raw = "Привет, мир".encode("cp1251")
    assert read_file("notes.text", raw).rows[Problem] == [
        (None, "read as windows-1251 by a guess; set encoding to be sure")
    ]
    assert not read_file("notes.text", raw, "cp1251").rows[Problem]


@pytest.mark.parametrize("encoding", ["cp866", "utf-8", "utf-8-sig", "utf-16"])
def test_the_setting_wins_over_a_declaration_but_not_over_unicode(encoding):
    text = "# coding: latin-1\nя = 1\n"
    assert decode(text.encode(encoding), "cp866")[::2] == (text, None)


def test_a_setting_that_does_not_fit_is_a_problem():
    assert decode(b"caf\xe9 \xff", "shift_jis").doubt.startswith("not valid shift_jis")


def test_binary_content_is_a_problem_only_in_a_source_file():
    binary = b"\x7fELF\x02\x01\x01\x00\x00\x00\xff\xfe" * 20
    assert not read_file("tool.bin", binary).rows
    facts = read_file("tool.py", binary)
    assert facts.rows[Problem] == [(None, "binary content in a file that is named like text")]
    assert not facts.rows[Text]


def test_one_stray_byte_does_not_garble_a_utf8_file():
    decoded = decode("def déjà_vu(): ...  # é caf".encode() + b"\xe9 noir\n")
    assert decoded.text == "def déjà_vu(): ...  # é caf? noir\n"
    assert decoded.doubt.startswith("not valid utf-8")
