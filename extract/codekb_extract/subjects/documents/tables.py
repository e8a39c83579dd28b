"""The raw tables that documents, web pages and papers share."""

from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.api.facts import table


@table("documents")
class Document(NamedTuple):
    """Content that is divided into sections."""

    format: str
    title: str | None


@table("sections")
class Section(NamedTuple):
    """A heading with all that lies under it, or the text before the first heading."""

    section: int
    """Its number within the document, from 0."""
    parent: int | None
    name: str
    """The headings that lead to it, unique within the document."""
    heading: str
    level: int
    anchor: str | None
    page: int | None
    hash: str
    line_start: int
    line_end: int
    byte_start: int | None
    """Null where the text was extracted, and so is nowhere on disk."""
    byte_end: int | None
    text_start: int
    text_end: int


@table("anchors")
class Anchor(NamedTuple):
    """A name, in lower case, by which a link can reach a section."""

    section: int
    name: str
    is_label: bool
    """Whether it is known throughout a Sphinx project, not only after the document's path."""


@table("links")
class Link(NamedTuple):
    section: int
    line: int
    kind: str
    """What `target` is: a `path`, a normalised `url`, or Sphinx's `doc` or `label`."""
    target: str
    """Empty for a link within the document."""
    fragment: str | None


@table("mentions")
class Mention(NamedTuple):
    """A code span that could name a symbol: `a.b.name()` has the qualifiers `a` and `b`."""

    section: int
    line: int
    qualifiers: Sequence[str]
    name: str
    is_word: bool
    """Whether it is one plain word, which may as well be a value, a command or a parameter."""
