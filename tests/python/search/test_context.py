import json
import shutil
from itertools import combinations

import pytest

import support
from codekb import InputError
from codekb.context.pieces import tokens_in

TASK = "cap the fine in Loan.late_fee"


def test_the_graph_adds_what_surrounds_a_seed(kb):
    context = kb.context(TASK, 3000, name="Loan.late_fee")
    why = {piece.name: piece.why for piece in context.pieces}
    assert next(iter(why.items())) == ("Loan.late_fee", "named in the task")
    expected = {
        "Loan": "contains Loan.late_fee",
        "Loan.days_overdue": "called by Loan.late_fee",
        "remind": "calls Loan.late_fee",
        "Library > Fines": "documents Loan.late_fee",
    }
    assert {name: why[name] for name in expected} == expected
    assert "overrides Loan.late_fee" in why["StudentLoan.late_fee"]
    assert "tests Loan.late_fee" in why.values()


def test_tests_do_not_crowd_out_the_code(kb):
    paths = [piece.path for piece in kb.context("late fee", 700).pieces]
    assert paths[:3] == ["library/loans.py"] * 3
    assert 1 <= paths.count("tests/test_loans.py") <= 4 < paths.count("library/loans.py")


@pytest.mark.parametrize("format", ["markdown", "json"])
@pytest.mark.parametrize("tokens", [200, 500, 5000])
def test_pieces_fit_are_true_and_never_overlap(kb, library, format, tokens):
    context = kb.context(TASK, tokens, format=format)
    assert context.pieces
    assert tokens_in(str(context)) <= tokens
    for piece in context.pieces:
        lines = (library / "library" / piece.path).read_text().split("\n")
        assert piece.content == "\n".join(lines[piece.line_start - 1 : piece.line_end])
    for one, other in combinations(context.pieces, 2):
        apart = one.line_end < other.line_start or other.line_end < one.line_start
        assert apart or one.path != other.path


def test_a_piece_says_where_why_and_whether_it_may_be_edited(kb):
    assert str(kb.context("shuffle_7", 200)).startswith(
        "## shuffle_7 | vendor/sorting.py:29-30 | no_touch: do not edit it | named in the task\n"
        "```python\ndef shuffle_7(cards):\n    return cards[7:] + cards[:7]\n```\n"
    )


def test_a_long_function_is_shown_around_the_line_that_matches(kb):
    report = "Counting stock fails\nValueError: a barcode was scanned more than once"
    piece = kb.context(report, 400, name="count_stock").pieces[0]
    assert piece.omitted_lines
    assert piece.content.endswith('scanned more than once")')


@pytest.mark.parametrize("tokens", [400, 1000])
def test_three_quarters_are_source(kb, tokens):
    context = kb.context("count the stock of books, and shuffle the cards", tokens)
    assert sum(len(piece.content) for piece in context.pieces) >= 0.75 * len(str(context))


def test_a_file_that_changed_since_the_build_is_left_out(kb, library, tmp_path, monkeypatch):
    root = shutil.copytree(library / "library", tmp_path / "library")
    monkeypatch.setattr(kb, "roots", lambda: {"library": root})
    assert "library/mail.py" in {piece.path for piece in kb.context("remind").pieces}
    (root / "library/mail.py").write_text("def send_email(): ...\n")
    context = kb.context("remind")
    assert context.pieces[0].name == "remind"
    assert "library/mail.py" not in {piece.path for piece in context.pieces}
    assert "changed since the build: library/mail.py" in str(context)


def test_text_cannot_close_its_fence(kb):
    assert '````python\ndef résumé():\n    return "```"\n````' in str(kb.context("résumé"))


def test_nothing_found_and_too_small_a_budget(kb):
    assert str(kb.context("fee", kind="struct")) == "Nothing matches the task."
    with pytest.raises(InputError, match="tokens must be a whole number from 200"):
        kb.context(TASK, 10)


def test_command(kb):
    output = support.cli("context", TASK, "--tokens", 400, "--json", "--kb", kb.folder.path).stdout
    assert json.loads(output)["pieces"][0]["name"] == "Loan.late_fee"
