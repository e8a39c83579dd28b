"""The pieces of a context, and how they read as Markdown and as JSON."""

import math
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from codekb.formats import json_text

BYTES_PER_TOKEN = 3.5
MATCH = "matches the task"
"""The usual reason. Like the usual edit policy, Markdown leaves it unsaid."""
POLICIES = {
    "editable": "",
    "overlay_only": "overlay_only: extend it, do not edit it",
    "no_touch": "no_touch: do not edit it",
}


def tokens_in(text: str) -> int:
    """An estimate, since each language model counts in its own way."""
    return math.ceil(len(text.encode()) / BYTES_PER_TOKEN)


@dataclass(frozen=True)
class Piece:
    id: str
    name: str
    kind: str
    language: str | None
    repo: str
    path: str | None
    line_start: int
    """With `line_end`, the lines that `content` shows."""
    line_end: int
    omitted_lines: int
    """How many more the whole of it has."""
    edit_policy: str
    why: str
    content: str

    def markdown(self, with_repo: bool) -> str:
        path = f"{self.repo}/{self.path}" if with_repo else self.path
        place = (
            f"{path}:{self.line_start}-{self.line_end}" if self.path else "outside the repository"
        )
        more = f" (+{self.omitted_lines} lines)" if self.omitted_lines else ""
        policy = POLICIES.get(self.edit_policy, self.edit_policy)
        # No run of backticks in the text can close a fence that is longer than all of them.
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", self.content))])
        why = self.why.removeprefix(MATCH).removeprefix("; ")
        heading = _one_line(" | ".join(filter(None, (self.name, place + more, policy, why))))
        return f"## {heading}\n{fence}{self.language or ''}\n{self.content}\n{fence}\n"


@dataclass(frozen=True)
class Context:
    """`str` gives it in the format that it was packed for."""

    format: str
    pieces: Sequence[Piece]
    left_out: int
    """How many related nodes found no room."""
    notes: Sequence[str]
    several_repositories: bool

    @property
    def tokens(self) -> int:
        return tokens_in(str(self))

    def dict(self) -> dict[str, Any]:
        pieces = [asdict(piece) for piece in self.pieces]
        return {"pieces": pieces, "left_out": self.left_out, "notes": list(self.notes)}

    def __str__(self) -> str:
        if self.format == "json":
            return json_text(self.dict())
        parts = [piece.markdown(self.several_repositories) for piece in self.pieces]
        if self.left_out:
            parts.append(f"{self.left_out} more related pieces did not fit.")
        elif not self.pieces:
            parts.append("Nothing matches the task.")
        return "\n".join([*parts, *self.notes])


def _one_line(text: str) -> str:
    return " ".join(text.split())
