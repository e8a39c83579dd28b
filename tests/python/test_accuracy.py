"""The scorer of benchmarks/accuracy, on literal rows."""

from importlib import import_module

import pytest

from support import PROJECT

FIRST, SECOND = ("b.py", 3, 5, "f"), ("b.py", 6, 9, "f")


@pytest.mark.parametrize(
    ("rows", "targets", "precision", "recall"),
    [
        pytest.param(["f declared b.py:4:f"], [FIRST], 1, 1, id="right"),
        pytest.param(["f declared b.py:4:f"], [SECOND], 0, 0, id="another overload"),
        pytest.param(["f declared b.py:4:f"], [("b.py", 1, 9, "C")], 0, 0, id="the class around"),
        pytest.param(["f declared b.py:4:f"], [FIRST, SECOND], 0.5, 1, id="one too many"),
        pytest.param(["f declared b.py:4:f b.py:7:f"], [SECOND], 1, 1, id="either declaration"),
        pytest.param(["f declared b.py:4:f", "f declared b.py:7:f"], [FIRST], 1, 0.5, id="union"),
        pytest.param(["f declared b.py:4:f", "f library"], [FIRST, SECOND], 0.5, 1, id="library"),
        pytest.param(["f declared b.py:4:f", "f unbound"], [FIRST, SECOND], 1, 1, id="unbound"),
        pytest.param(
            ["f declared b.py:4:f", "into library"],
            [FIRST, ("b.py", 20, 22, "from"), ("b.py", 30, 32, "try_from")],
            0.5,
            1,
            id="run unnamed",
        ),
        pytest.param(["f declared b.py:4:f"], [], 0, 0, id="no links"),
    ],
)
def test_the_links_of_a_line_are_scored(monkeypatch, rows, targets, precision, recall):
    monkeypatch.syspath_prepend(PROJECT / "benchmarks/accuracy")
    calls, scoring = import_module("calls"), import_module("scoring")
    result = scoring.score(
        [calls.parse(f"a.py 1 {row}".replace(" ", "\t")) for row in rows],
        [scoring.Link("a.py", 1, scoring.Target(*target)) for target in targets],
    )
    assert (result.precision, result.recall) == (precision, recall)
