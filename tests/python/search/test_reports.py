import pytest

from codekb.quoting import literal


def clues(kb, report):
    rows = kb.sql(f"""
        select clue, name, round(strength, 2)
        from report_clues({literal(report)}) inner join kb_nodes on node_id = id
    """)
    return set(rows)


def signal(kb, report, column):
    rows = kb.sql(f"""
        select name, {column}
        from report_scores({literal(report)}) inner join kb_nodes on node_id = id
    """)
    return dict(rows)


@pytest.mark.parametrize(
    "frame",
    [
        '  File "/usr/lib/site-packages/library/mail.py", line 900, in send_email',
        r'  File "C:\app\library\mail.py", line 900, in send_email',
        "    at send_email (/srv/library/mail.py:900:7)",
        "\tat library.mail.send_email(mail.py:900)",
        "\t/build/library/mail.py:4 +0x1d",
    ],
)
def test_a_frame_points_at_its_function_and_its_file(kb, frame):
    assert clues(kb, f"It crashes\n{frame}") == {
        ("frame", "send_email", 1),
        ("path", "mail.py", 0.5),
    }


def test_a_name_is_shared_by_its_bearers_unless_it_is_qualified(kb):
    assert clues(kb, "StudentLoan::late_fee is wrong, see library.secrets") == {
        ("name", "StudentLoan", 1),
        ("name", "StudentLoan.late_fee", 0.71),
        ("name", "Loan.late_fee", 0.71),
        ("qualified name", "StudentLoan.late_fee", 1),
        ("path", "secrets.py", 1),
    }


def test_a_quoted_message_counts_only_where_its_words_are_in_order(kb):
    quoted = signal(kb, "It fails\nValueError: a barcode was scanned more than once", "by_quotes")
    assert quoted["count_stock"] > 0 == quoted["explain"]


def test_evidence_spreads_to_a_callee(kb):
    linked = signal(kb, "remind fails in the library\nYou owe nothing", "by_edges")
    assert linked["send_email"] > 0 == linked["hash_token"]


def test_the_end_of_a_long_report_is_read_and_vectors_change_nothing(kb, unembedded):
    report = "It is wrong\n" + "zzz qqq\n" * 1000 + "The salt is lost in hash_token()."
    hits = kb.search(report)
    assert (hits[0].name, hits[0].score, hits.notes) == ("hash_token", 1, [])
    assert hits.rows == unembedded.search(report).rows
