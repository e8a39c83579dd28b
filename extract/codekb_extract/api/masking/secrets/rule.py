"""What every rule for finding secrets has."""

from collections.abc import Callable, Iterable
from re import Match
from typing import NamedTuple

Stretch = tuple[int, int]
PASSWORD = "password or key"
REACH = 200
"""How far a rule looks around a match, so that a long line costs no more than many short ones."""


class Rule(NamedTuple):
    kind: str
    """What `kb_problems` calls the secret."""
    pattern: bytes
    """In RE2's syntax, which has no look-around and always takes linear time."""
    secrets: Callable[[Match[bytes], bool], Iterable[Stretch]]
    """Gives the secrets at a match, if any. Its second argument says whether the text is code."""


def line_before(data: bytes, offset: int) -> bytes:
    return data[max(0, offset - REACH) : offset].rpartition(b"\n")[2]
