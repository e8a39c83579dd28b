"""Compare the calls of a graph with those of a compiler, line by line."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from calls import Call, Declaration

RUNS_UNNAMED = {
    **dict.fromkeys(("cls", "__class__", "type"), "__init__"),
    "into": "from",
    "try_into": "try_from",
    "parse": "from_str",
}
"""What a call of each name runs in its turn. A compiler reports only the name that is written."""


class Target(NamedTuple):
    path: str
    line_start: int
    line_end: int
    name: str

    def is_any(self, declarations: Iterable[Declaration]) -> bool:
        return any(
            (path, name) == (self.path, self.name) and self.line_start <= line <= self.line_end
            for path, line, name in declarations
        )


class Link(NamedTuple):
    """One line of a CALLS edge."""

    path: str
    line: int
    target: Target


class Score(NamedTuple):
    found: list[Call]
    missed: list[Call]
    right: list[Link]
    wrong: list[Link]

    @property
    def precision(self) -> float:
        return len(self.right) / (len(self.right) + len(self.wrong) or 1)

    @property
    def recall(self) -> float:
        return len(self.found) / (len(self.found) + len(self.missed) or 1)


def runs_unnamed(call: Call, target: Target) -> bool:
    """Whether a call that the compiler binds to nothing in the code base may run the target."""
    if call.verdict == "value" and target.name == "__call__":
        return True
    wanted = RUNS_UNNAMED.get(call.name)
    # A class with no constructor stands for it.
    is_class = wanted == "__init__" and target.name[:1].isupper()
    return call.verdict in ("value", "library") and (target.name == wanted or is_class)


def score(calls: Sequence[Call], links: Iterable[Link]) -> Score:
    files = {call.path for call in calls}
    undecided = {call[:2] for call in calls if call.verdict in ("unbound", "inactive")}
    inactive = [Declaration(*call[:3]) for call in calls if call.verdict == "inactive"]
    expected: dict[tuple[str, int], list[Call]] = defaultdict(list)
    others: dict[tuple[str, int], list[Call]] = defaultdict(list)
    for call in dict.fromkeys(calls):
        (expected if call.verdict == "declared" else others)[call[:2]].append(call)

    found, right, wrong = set(), [], []
    for link in links:
        if matches := [
            call for call in expected[link[:2]] if link.target.is_any(call.declarations)
        ]:
            found.update(matches)
            right.append(link)
        elif any(runs_unnamed(call, link.target) for call in others[link[:2]]):
            continue
        elif link.path in files and link[:2] not in undecided and not link.target.is_any(inactive):
            wrong.append(link)
    missed = [call for on_line in expected.values() for call in on_line if call not in found]
    return Score(list(found), missed, right, wrong)
