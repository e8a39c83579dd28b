import json

import pytest

import support
from codekb import InputError

MODES = ("hybrid", "keyword", "dense")


def names(hits):
    return [hit.name for hit in hits]


def test_a_hit_has_its_place_signature_and_policy(kb):
    hit = kb.search("send_email")[0]
    assert (hit.path, hit.line_start, hit.line_end) == ("library/mail.py", 2, 4)
    assert (hit.kind, hit.edit_policy) == ("function", "editable")
    assert "send_email(address, body)" in hit.signature


def test_meaning_finds_what_shares_no_word(kb):
    assert not kb.search("penalty when tardy", mode="keyword")
    assert "Loan.late_fee" in names(kb.search("penalty when tardy", limit=3))


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("http header", "parseHTTPHeaders"),
        ("parsing", "parseHTTPHeaders"),
        ("hashed passwords", "_hash_password"),
        ("resume", "résumé"),
        ("raise", "count_stock"),
        ("kiosk idle", "settings.toml"),
        ("turnstile", "stock.py"),
        ("when do the doors open in python", "Library > Opening hours"),
    ],
)
def test_keywords_are_split_and_stemmed(kb, query, name):
    assert kb.search(query, mode="keyword")[0].name == name


def test_a_message_is_found_where_the_model_does_not_read(kb):
    assert kb.search("was scanned more than once")[0].name == "count_stock"


def test_keywords_match_the_path(kb):
    assert {hit.path for hit in kb.search("secrets", mode="keyword")} == {"library/secrets.py"}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("query", "name"),
    [("Loan", "Loan"), ("loan", "Loan"), ("StudentLoan::late_fee()", "StudentLoan.late_fee")],
)
def test_an_exact_name_comes_first(kb, mode, query, name):
    first, second, *_ = kb.search(query, mode=mode)
    assert first.name == name
    assert first.score > 1 >= second.score


def test_code_comes_before_its_tests(kb):
    assert set(names(kb.search("late fee", limit=2))) == {"Loan.late_fee", "StudentLoan.late_fee"}
    assert kb.search("test the late fee")[0].path == "tests/test_loans.py"


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"kind": ["class", "field"]}, {"Loan", "StudentLoan", "Loan.weeks"}),
        ({"kind": "struct"}, set()),
        ({"visibility": "private"}, {"_hash_password"}),
        ({"path": "./library/m"}, {"send_email", "parseHTTPHeaders"}),
        ({"path_contains": "mail", "language": "Python"}, {"send_email", "parseHTTPHeaders"}),
        ({"path_contains": "%"}, set()),
        ({"name": "hash"}, {"hash_token"}),
        ({"name_contains": "hash", "repo": "library"}, {"hash_token", "_hash_password"}),
        ({"within": "Loan"}, {"Loan.weeks", "Loan.days_overdue", "Loan.late_fee"}),
        ({"within": "library/mail.py"}, {"send_email", "parseHTTPHeaders"}),
        ({"only": "files", "path": "library"}, {"stock.py"}),
        ({"only": "sections"}, {"Library", "Library > Fines", "Library > Opening hours"}),
    ],
)
def test_filters(kb, mode, filters, expected):
    assert set(names(kb.search("library readme", mode=mode, **filters))) == expected


@pytest.mark.parametrize("graph", ["kb", "unembedded"])
def test_ten_hits_come_back_though_none_is_near_the_query(request, graph):
    hits = request.getfixturevalue(graph).search("late fee", edit_policy="no_touch")
    assert [hit.path for hit in hits] == ["vendor/sorting.py"] * 10


def test_with_no_stored_vectors_the_model_orders_the_keyword_hits(kb, unembedded):
    hits = unembedded.search("fine for a late book", limit=3)
    assert hits.rows == kb.search("fine for a late book", limit=3).rows
    assert "No vectors are stored" in hits.notes[0]
    with pytest.raises(InputError, match="no dense vectors"):
        unembedded.search("fine", mode="dense")


def test_similar_leaves_out_the_symbol_itself(kb):
    assert names(kb.similar("hash_token", limit=1)) == ["_hash_password"]
    with pytest.raises(InputError, match="has no text of its own"):
        kb.similar("library/mail.py")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "junk", ["'; drop table kb_nodes; --", '"{{ x }}" \\ %s ? $1', "\0\udcff", "x " * 100_000]
)
def test_any_text_is_only_a_query(kb, mode, junk):
    assert "send_email" in names(kb.search(f"deliver email over smtp {junk}", mode=mode))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": " \n"}, "the query is empty"),
        ({"limit": 0}, "limit must be"),
        ({"mode": "fuzzy"}, "unknown mode 'fuzzy'"),
        ({"mode": "sparse"}, "build it with --sparse-model"),
        ({"language": "cobol"}, "unknown language 'cobol'; this graph has markdown, python"),
        ({"kind": ["class", "clas"]}, "unknown kind 'clas'"),
        ({"module": "sale"}, "unknown module 'sale'; this graph has none"),
        ({"only": "code"}, "only takes symbols, sections or files"),
        ({"within": "Nowhere"}, "nothing is named 'Nowhere'"),
        ({"colour": "red"}, "there is no filter 'colour'"),
        ({"path": 3}, "path takes a string"),
    ],
)
def test_wrong_input_is_named(kb, arguments, message):
    with pytest.raises(InputError, match=message):
        kb.search(**{"text": "fee"} | arguments)


def test_commands(kb):
    where = ("--kb", kb.folder.path)
    table = support.cli("search", "late", "fee", "--kind", "method", "-n", 1, *where).stdout
    assert "library/loans.py:" in table.splitlines()[2]
    (hit,) = json.loads(support.cli("similar", "hash_token", "-n", 1, "--json", *where).stdout)
    assert hit["name"] == "_hash_password"
