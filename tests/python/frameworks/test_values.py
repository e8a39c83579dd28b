"""What one file can say of the values that it passes to a framework."""

from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.frameworks.terms import MAX_PIECES, UNKNOWN, Term, joined


def test_a_sum_of_too_many_pieces_is_unknown():
    pieces = [Term("name", "part")] * MAX_PIECES
    assert joined(pieces).parts == pieces
    assert joined([*pieces, Term("text", "/")]).kind == UNKNOWN


def test_an_address_that_doubles_again_and_again_gives_few_rows():
    doubling = "".join(f"    u{n + 1} = u{n} + u{n}\n" for n in range(60))
    text = f"import requests\n\ndef fetch(u0):\n{doubling}    requests.get(u60)\n"
    facts = read_file("client.py", text.encode())
    assert sum(map(len, facts.rows.values())) < 1000
