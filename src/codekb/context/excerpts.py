"""Which lines of a long source to show."""

import re
from collections import Counter
from collections.abc import Sequence, Set

MOST_LINE_CHARACTERS = 300
LINES_BELOW_PER_LINE_ABOVE = 2
WORD = re.compile(r"\w{3,}")

Line = tuple[int, str]


def words_in(text: str) -> set[str]:
    return set(WORD.findall(text.lower()))


def best_line(lines: Sequence[Line], task_words: Set[str]) -> int:
    """The number of the line that shares most with the task. A long, rare word counts most."""
    shared = {number: words_in(text) & task_words for number, text in lines}
    counts = Counter(word for words in shared.values() for word in words)
    return max(shared, key=lambda number: sum(len(w) * 1000 // counts[w] for w in shared[number]))


def around(lines: Sequence[Line], focus: int, taken: Set[int], most_bytes: float) -> list[Line]:
    """The unbroken run of lines around `focus` that fits, and has none of those `taken`."""
    first = max((number + 1 for number in taken if number <= focus), default=0)
    last = min((number - 1 for number in taken if number >= focus), default=lines[-1][0])

    def distance(line: Line) -> int:
        return max(line[0] - focus, (focus - line[0]) * LINES_BELOW_PER_LINE_ABOVE)

    run: list[Line] = []
    for number, whole in sorted((line for line in lines if first <= line[0] <= last), key=distance):
        text = whole[:MOST_LINE_CHARACTERS] + "…" * (len(whole) > MOST_LINE_CHARACTERS)
        most_bytes -= len(text.encode()) + 1
        if most_bytes < 0 and run:
            break
        run.append((number, text))
    run.sort()
    filled = [index for index, (_, text) in enumerate(run) if text.strip()]
    return run[filled[0] : filled[-1] + 1] if filled else []
