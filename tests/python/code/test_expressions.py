"""Each step of the longest chain costs the resolver a query, so every kind of chain is bounded."""

import pytest

from codekb_extract.engine.reading import read_file
from codekb_extract.subjects.code.expressions import MAX_CHAIN_STEPS
from codekb_extract.subjects.code.tables import Call, Expression


def longest_chain(facts):
    lengths = {}
    for step in map(Expression._make, facts.rows[Expression]):
        length = 0 if step.receiver is None else lengths[step.receiver] + 1
        lengths[step.expression] = max(length, lengths.get(step.expression, 0))
    return max(lengths.values())


@pytest.mark.parametrize(
    "value",
    ["start" + ".next()" * 300, "start" + "()" * 300, " or ".join(f"v{n}" for n in range(300))],
    ids=["members", "calls", "alternatives"],
)
def test_a_chain_ends_at_the_limit(value):
    facts = read_file("a.py", f"result = {value}\n".encode())
    assert longest_chain(facts) == MAX_CHAIN_STEPS + 1


def test_a_call_beyond_the_limit_is_still_listed():
    facts = read_file("a.py", b"start" + b".next()" * 300)
    assert [call.name for call in map(Call._make, facts.rows[Call])] == ["next"] * 300


def test_a_long_else_if_on_one_member_narrows_in_one_step():
    branches = " else ".join(f"if (shape.kind === {n}) shape.draw();" for n in range(100))
    facts = read_file("a.ts", f"function f(shape: Shape) {{ {branches} }}".encode())
    assert longest_chain(facts) == 2
