"""What one Python file gives by itself, and how the shared core meets bad input."""

import textwrap

import pytest

from codekb_extract.api.facts import Problem
from codekb_extract.api.symbols import Symbol
from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.code.expressions import MAX_CHAIN_STEPS
from codekb_extract.subjects.code.limits import MAX_DEPTH
from codekb_extract.subjects.code.tables import Call

SHOP = textwrap.dedent('''\
    LIMIT = 3
    registry = {}

    class Till(Base):
        """Takes money.

        Gives change.
        """

        drawer: int = 0

        def __init__(self): ...

        @property
        def total(self) -> int: ...

        @total.setter
        def total(self, value): ...

        @staticmethod
        async def _count(
            coins: list[int],
        ) -> int:
            def tally(): ...  # TODO: round down

    def close(): ...
    def close(): ...
''')


def symbols(content):
    raw = content.encode() if isinstance(content, str) else content
    return {symbol.name: symbol for symbol in read_file("a.py", raw).rows[Symbol]}


def problems(content, path="a.py"):
    return read_file(path, content.encode()).rows[Problem]


def test_every_symbol_has_a_kind_and_a_name_of_its_own():
    assert {name: symbol.kind for name, symbol in symbols(SHOP).items()} == {
        "LIMIT": "constant",
        "registry": "variable",
        "Till": "class",
        "Till.drawer": "field",
        "Till.__init__": "constructor",
        "Till.total": "property",
        "Till.total(setter)": "property",
        "Till._count": "method",
        "Till._count.tally": "function",
        "Till._count.tally.TODO": "comment",
        "close": "function",
        "close#2": "function",
    }


def test_a_symbol_is_described_as_written():
    found = symbols(SHOP)
    count = found["Till._count"]
    assert count.signature == "async def _count(coins: list[int]) -> int"
    assert (count.visibility, count.return_type) == ("private", "int")
    assert (count.modifiers, count.attributes) == (["async", "static"], ["staticmethod"])
    assert (count.line_start, count.line_end) == (20, 24)
    assert found["Till"].doc == "Takes money.\n\nGives change."
    assert found["Till._count.tally.TODO"].signature == "TODO: round down"


def test_an_edit_above_a_symbol_changes_neither_its_name_nor_its_hash():
    before, after = symbols(SHOP), symbols("import os\n\ndef first(): ...\n" + SHOP)
    assert {name: after[name].hash for name in before} == {n: s.hash for n, s in before.items()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_byte_ranges_count_the_bytes_on_disk(encoding, line_end):
    raw = "# été\ndef café(): ...\n".replace("\n", line_end).encode(encoding)
    symbol = symbols(raw)["café"]
    bare = {"utf-16": "utf-16-le"}.get(encoding, "utf-8")
    assert raw[symbol.byte_start : symbol.byte_end].decode(bare) == "def café(): ..."


def test_broken_syntax_keeps_what_can_be_read_and_says_where():
    content = "def before(): ...\n\ndef broken(:\n    pass\n\ndef after(): ...\n"
    assert {"before", "after"} <= symbols(content).keys()
    assert problems(content) == [(3, "syntax error; the symbols that could be read were kept")]


def test_deep_nesting_is_read_up_to_a_limit():
    def nested(levels):
        return f"def deep():\n    return {'[' * levels}{']' * levels}\n"

    assert problems(nested(MAX_DEPTH - 10)) == []
    assert "levels deep" in problems(nested(20 * MAX_DEPTH))[0].reason
    assert "deep" in symbols(nested(20 * MAX_DEPTH))


def test_minified_code_is_refused_and_a_long_line_of_data_is_not():
    bundle = "".join(f"function f{n}(a){{return a+{n}}};" for n in range(2000))
    assert "minified" in problems(bundle, "bundle.js")[0].reason
    assert problems(f"POINTS = {[(n, n) for n in range(5000)]}\n") == []


def test_an_endless_chain_is_cut_and_its_calls_are_still_listed():
    content = "def build():\n    x = start()\n" + "    x = x.more()\n" * 3000
    calls = list(map(Call._make, read_file("a.py", content.encode()).rows[Call]))
    assert len(calls) == 3001
    assert sum(call.callee is not None for call in calls) <= MAX_CHAIN_STEPS


def test_the_names_of_a_chained_assignment_are_siblings():
    facts = read_file("a.py", b"class Signal:\n    send = emit = None\n")
    assert [symbol.name for symbol in facts.rows[Symbol]] == [
        "Signal",
        "Signal.send",
        "Signal.emit",
    ]


def test_an_endless_chain_of_attributes_costs_no_call():
    content = "x = a" + ".b" * 12000 + "\nlater()\n"
    calls = map(Call._make, read_file("a.py", content.encode()).rows[Call])
    assert [call.name for call in calls] == ["later"]
