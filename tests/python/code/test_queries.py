"""The captures and rules that a language's queries can use, and the guide that shows them."""

import csv
import re

import pytest

from codekb_extract.api.decoding import decode
from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code import LANGUAGES, READERS, language
from codekb_extract.subjects.code.tables import Call, Expression
from support import PROJECT, write_files

GUIDE = (PROJECT / "docs/adding-a-language.md").read_text()
REFERENCE = (PROJECT / "docs/language-reference.md").read_text()
CALLS = """
(call function: (_) @callee arguments: (_) @arguments) @call
(attribute object: (_) @receiver attribute: (_) @name) @member
"""


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Reads code with Python's grammar and the given queries."""

    def facts_of(code, query=CALLS, rules=""):
        write_files(tmp_path, {"small.scm": query, "rules.scm": rules})
        monkeypatch.setattr(language.inspect, "getfile", lambda _: tmp_path / "language.py")

        class Small(language.Language):
            family, grammar = "small", "tree_sitter_python:language"
            iteration = {"": ("next",)}  # noqa: RUF012

        facts = Facts()
        Small.read(Source(code.encode(), decode(code.encode()), is_code=True), facts)
        return facts

    return facts_of


def steps_to_callee(facts, name):
    """The steps and their names, from the start of an expression to the function that it calls."""
    steps = {row[0]: Expression(*row) for row in facts.rows[Expression]}
    (number,) = (Call(*row).callee for row in facts.rows[Call] if Call(*row).name == name)
    chain = []
    while number is not None:
        chain.insert(0, steps[number].name or steps[number].step)
        number = steps[number].receiver
    return " ".join(chain)


@pytest.mark.parametrize(
    ("rules", "steps"),
    [
        ("", ""),
        ("(subscript) @value.same", "a f"),
        ("(subscript subscript: (_) @of) @value.same", "b f"),
        ("(subscript) @value.unknown (subscript) @value.same", ""),
        ("(subscript subscript: (integer)) @value.unknown (subscript) @value.same", "a f"),
        ("(subscript) @value.element", "a next call f"),
        ('((subscript) @value.field (#set! name "item"))', "a item f"),
        ('((subscript) @value.invoke (#set! methods "get open"))', "a get call open call f"),
        ('((subscript) @value.container (#set! type "Box") (#set! limit 1))', "a Box f"),
        ("(subscript) @value.instance", "typed f"),
    ],
)
def test_the_first_rule_that_matches_gives_a_node_its_value(read, rules, steps):
    assert steps_to_callee(read("a[b].f()", rules=rules), "f") == steps


def test_a_loop_and_an_assignment_give_a_variable_its_value(read):
    query = f"""{CALLS}
        (for_statement left: (_) @target right: (_) @value body: (_) @body) @loop
        (assignment left: (_) @target right: (_) @value) @assignment
    """
    facts = read("for x in items:\n    x.f()\n    x = other\n    x.g()\n", query)
    assert steps_to_callee(facts, "f") == "items next call f"
    assert steps_to_callee(facts, "g") == "other g"


@pytest.mark.parametrize(
    ("query", "rules", "message"),
    [
        ("(calls) @call", "", "small.scm: Invalid node type at line 1, column 2"),
        ("(comment) @comment\n(call) @cal", "", "small.scm, line 2: expected one of @alias"),
        ("(call) @definition.func", "", "small.scm, line 1: a definition's kind is one of class"),
        (CALLS, "\n(subscript) @value.sam", "rules.scm, line 2: expected one of @value.container"),
        (CALLS, "(subscript) @value.field", 'the rule "field" for subscript needs (#set! name'),
    ],
)
def test_a_mistake_in_a_query_is_named(read, query, rules, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        read("a[b].f()", query, rules)


def test_identifiers_that_the_grammar_lacks_are_refused(read, monkeypatch):
    monkeypatch.setattr(language.Language, "identifiers", frozenset({"word"}))
    with pytest.raises(ValueError, match=r"no node type word; set Small\.identifiers"):
        read("f()")


def test_every_language_has_its_row_in_the_seed():
    with open(PROJECT / "seeds/language_families.csv") as seed:
        listed = {row["family"] for row in csv.DictReader(seed)}
    readers = (reader.function.split(":") for reader in READERS if reader.language)
    # A plain function, such as that of notebooks, hands the code on to one of these classes.
    methods = ((module, name.split(".")[0]) for module, name in readers if "." in name)
    assert {getattr(pytest.importorskip(m), name).family for m, name in methods} == listed


def test_the_guide_shows_all_of_lua():
    blocks = re.findall(r"(?s)```\w+\n(.*?)```", GUIDE)
    files = [file for file in (LANGUAGES / "lua").iterdir() if file.is_file()]
    assert len(files) == 4
    assert [file.name for file in files if file.read_text() not in blocks] == []


def test_the_reference_lists_every_rule():
    names = [(family, name) for family, rules in language.RULES.items() for name in rules]
    assert [(f, n) for f, n in names if not re.search(rf"`(@{f})?\.{n}`", REFERENCE)] == []
