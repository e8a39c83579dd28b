"""What the C# reader says of one file. The notes in tests/fixtures/csharp show what resolves."""

import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.reading import read_file

ACCOUNT = """
namespace Bank.Books;

/// <summary>Holds <see cref="Money"/> &amp; more.</summary>
[Serializable]
public sealed partial class Account<T> : IDisposable
{
    const int Low = 1, High = 2;
    protected internal event Action Closed;
    public decimal Balance { get; private set; } = 0;
    public int this[int day] => 0;
    static Account() { }
    public Account() : this(0) { }
    ~Account() { }
    void Post(int cents) { void Check() { } }
    void Post(ref int cents) { }
    /// <param name="all">The amounts.</param>
    public static async Task<T> Post<U>(params int[] all) => default;
    void IDisposable.Dispose() { }
    public static implicit operator int(Account<T> a) => 0;
    public static bool operator ==(Account<T> a, int b) => true;
}
record Entry(string Text);
enum Side { Debit }
delegate int Rounder(int cents);
interface IBook { void @void(); }
"""


def read(text):
    facts = read_file("Sample.cs", text.encode())
    return {symbol.name: symbol for symbol in facts.rows[Symbol]}, facts.rows[Problem]


def test_every_declaration_has_a_distinct_name_a_kind_and_a_visibility():
    symbols, problems = read(ACCOUNT)
    assert problems == []
    assert [(name, s.kind, s.visibility) for name, s in symbols.items()] == [
        ("Account<T>", "class", "public"),
        ("Account<T>.Low", "constant", "private"),
        ("Account<T>.High", "constant", "private"),
        ("Account<T>.Closed", "event", "protected internal"),
        ("Account<T>.Balance", "property", "public"),
        ("Account<T>.this[](int)", "property", "public"),
        ("Account<T>.static Account()", "constructor", "private"),
        ("Account<T>.Account()", "constructor", "public"),
        ("Account<T>.~Account()", "method", "private"),
        ("Account<T>.Post(int)", "method", "private"),
        ("Account<T>.Post(int).Check()", "function", "private"),
        ("Account<T>.Post(ref int)", "method", "private"),
        ("Account<T>.Post<U>(params int[])", "method", "public"),
        ("Account<T>.IDisposable.Dispose()", "method", "private"),
        ("Account<T>.operator int(Account<T>)", "method", "public"),
        ("Account<T>.operator ==(Account<T>, int)", "method", "public"),
        ("Entry", "record", "internal"),
        ("Entry.Text", "property", "public"),
        ("Side", "enum", "internal"),
        ("Side.Debit", "constant", "public"),
        ("Rounder", "type", "internal"),
        ("IBook", "interface", "internal"),
        ("IBook.void()", "method", "public"),
    ]


def test_a_symbol_is_described_by_its_header_and_its_doc_comment():
    symbols, _ = read(ACCOUNT)
    account, post = symbols["Account<T>"], symbols["Account<T>.Post<U>(params int[])"]
    assert (account.short_name, account.namespace) == ("Account", "Bank.Books")
    assert (account.modifiers, account.attributes) == (["sealed", "partial"], ["Serializable"])
    assert account.doc == "Holds Money & more."
    assert post.signature == "public static async Task<T> Post<U>(params int[] all)"
    assert (post.return_type, post.doc) == ("Task<T>", "all: The amounts.")
    assert symbols["Account<T>.Balance"].signature == "public decimal Balance { get; private set; }"
    assert symbols["Account<T>.High"].signature == "const int High = 2"
    assert symbols["Account<T>.Account()"].signature == "public Account()"


@pytest.mark.parametrize(
    ("attribute", "is_test"),
    [
        ("Fact", True),
        ("NUnit.Framework.TestCase(1)", True),
        ("TestMethod", True),
        ("Factory", False),
    ],
)
def test_a_test_framework_s_attribute_marks_a_test(attribute, is_test):
    symbols, _ = read(f"class C {{ [{attribute}] void M() {{ }} }}")
    assert symbols["C.M()"].is_test is is_test


def test_all_branches_are_read_where_they_parse_together():
    symbols, problems = read("class C {\n#if A\nvoid X() {}\n#else\nvoid Y() {}\n#endif\n}")
    assert (list(symbols), problems) == (["C", "C.X()", "C.Y()"], [])


@pytest.mark.parametrize(
    ("condition", "kept"),
    [("A", "long"), ("!A", "int"), ("B && (A || !C)", "int"), ("A == B // why", "long")],
)
def test_of_branches_that_share_a_body_the_default_is_read_and_the_other_reported(condition, kept):
    symbols, problems = read(
        f"#define B\nclass C {{\n#if {condition}\nvoid Send(int a) {{\n#else\n"
        "void Send(long a) {\n#endif\n}\n#if D\nvoid Extra() {}\n#endif\n}"
    )
    assert list(symbols) == ["C", f"C.Send({kept})", "C.Extra()"]
    assert ["#if branches" in problem.reason for problem in problems] == [True]


def test_a_file_that_is_cut_off_anywhere_keeps_what_came_before():
    for end in range(0, len(ACCOUNT), 3):
        symbols, problems = read("class Before { }\n" + ACCOUNT[:end])
        assert "Before" in symbols
        assert all(problem.reason.startswith("syntax error") for problem in problems)
