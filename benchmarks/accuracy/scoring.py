"""Compare the calls of a graph with those of a compiler, line by line."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from calls import Call, Declaration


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


def score(calls: Sequence[Call], links: Iterable[Link]) -> Score:
    files = {call.path for call in calls}
    undecided = {call[:2] for call in calls if call.verdict in ("unbound", "inactive")}
    inactive = [Declaration(*call[:3]) for call in calls if call.verdict == "inactive"]
    expected: dict[tuple[str, int], list[Call]] = defaultdict(list)
    for call in dict.fromkeys(calls):
        if call.verdict == "declared":
            expected[call[:2]].append(call)

    found, right, wrong = set(), [], []
    for link in links:
        if matches := [
            call for call in expected[link[:2]] if link.target.is_any(call.declarations)
        ]:
            found.update(matches)
            right.append(link)
        elif link.path in files and link[:2] not in undecided and not link.target.is_any(inactive):
            wrong.append(link)
    missed = [call for on_line in expected.values() for call in on_line if call not in found]
    return Score(list(found), missed, right, wrong)
