"""The gates of `codekb check`. They need no graph, so that they can run before a build."""

from typing import NamedTuple


class Finding(NamedTuple):
    """One reason why a gate fails."""

    path: str
    reason: str
    advice: str | None = None
