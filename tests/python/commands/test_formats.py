import csv
import io
import json

import duckdb
import pytest

from codekb.context.pieces import Context
from codekb.formats import as_csv, as_json, text_table
from codekb.query.result import Result

STEERING = "a\x1b[2J\x07\r\x7f\x9b31m\u202eb\u2066é"


def result(query, *parameters):
    return Result(duckdb.connect().sql(query, params=parameters or None))


def cells(query, *parameters):
    return list(csv.reader(io.StringIO(as_csv(result(query, *parameters)))))


@pytest.mark.parametrize("text", ['=HYPERLINK("x")', "+A1", "-2+3", "@SUM(A1)", " \t=1", "＝1"])
def test_a_spreadsheet_runs_no_cell(text):
    assert cells('select ? as "=name"', text) == [["'=name"], [f"'{text}"]]


def test_numbers_stay_numbers():
    query = "select -1, -2.50, -1e-9::double, '-7', '-inf'::double"
    assert cells(query)[1] == ["-1", "-2.50", "-1e-09", "-7", "-inf"]


def test_a_cell_stays_whole_where_semicolons_part_cells():
    assert as_csv(result("select 'a;=1' as text")) == 'text\n"a;=1"'


def test_lines_and_empty_rows_are_kept():
    assert cells("select unnest(['one' || chr(10) || 'two', null]) as text")[1:] == [
        ["one\ntwo"],
        [""],
    ]


def test_csv_cannot_steer_a_terminal_and_its_json_cells_still_parse():
    text, in_list, in_json = cells("select $1, [$1], to_json($1)", STEERING)[1]
    assert text == r"a\x1b[2J\x07\r\x7f\x9b31m\u202eb\u2066é"
    assert (in_list + in_json).isprintable()
    assert json.loads(in_list) == [json.loads(in_json)] == [STEERING]


def test_json_cannot_steer_a_terminal_and_loses_nothing():
    rows = as_json(result("select ? as text", STEERING).dicts())
    context = str(Context("json", [], 0, [STEERING], several_repositories=False))
    assert (rows + context).replace("\n", "").isprintable()
    assert json.loads(rows)[0]["text"] == json.loads(context)["notes"][0] == STEERING


def test_a_table_is_aligned_by_the_width_that_a_terminal_gives_its_text():
    lines = text_table(("name", "n"), [("漢字", 1), ("e\u0301", 2), ("abc", 3)]).splitlines()
    assert lines[2:] == ["漢字  1", "e\u0301     2", "abc   3"]
