"""The raw tables of a file's text."""

from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.api.facts import table


@table("texts")
class Text(NamedTuple):
    """A file's text, as UTF-8 with LF line ends."""

    content: str
    encoding: str | None
    line_count: int
    is_generated: bool
    """Whether a comment near its top says that a tool wrote it."""


@table("chunks")
class Chunk(NamedTuple):
    """A stretch of the text, and the innermost node that holds all of it."""

    node_type: str | None
    node_name: str | None
    line_start: int
    line_end: int
    text_start: int
    text_end: int
    text_hash: str


@table("words")
class Words(NamedTuple):
    """The distinct words of a file's text, and how often each one stands in it."""

    words: str
    """Separated by spaces."""
    counts: Sequence[int]
