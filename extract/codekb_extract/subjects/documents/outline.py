"""What a reader saw in a document, turned into nested sections and the rows that they own."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar
from urllib.parse import unquote

from codekb_extract.api.facts import Facts, Span
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import text_hash
from codekb_extract.subjects.documents.tables import Anchor, Document, Link, Mention, Section
from codekb_extract.subjects.documents.urls import absolute, page_url

T = TypeVar("T")
PREAMBLE = "(preamble)"
MAX_HEADING_LENGTH = 300
MAX_DEPTH = 16
MAX_SECTIONS = 50_000
SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
NAME = r"(?:[^\W\d]|\$)[\w$]*"
SEPARATOR = re.compile(r"\.|::|#")
CODE_NAME = re.compile(
    rf"(?:[@.]|new )?(?P<path>{NAME}(?:(?:{SEPARATOR.pattern}){NAME})*)"
    r"!?(?:<[^()]*>)?(?:\(.*\))?;?"
)


class Heading(NamedTuple):
    start: int
    level: int
    text: str
    anchor: str | None
    page: int | None


class Outline:
    """Collects what a reader finds, each at an offset into the document's UTF-8 text."""

    def __init__(self, format_name: str, base_url: str | None = None) -> None:
        self.format = format_name
        self.base_url = base_url
        """What relative links are relative to, for content that came from the web."""
        self.title: str | None = None
        """Set only where the document states one apart from its headings."""
        self.body_start = 0
        """Where the text starts, after front matter and the like."""
        self.headings: list[Heading] = []
        self._anchors: dict[tuple[str, bool], int] = {}
        self._links: list[tuple[int, tuple[str, str, str | None]]] = []
        self._mentions: list[tuple[int, str]] = []

    def heading(
        self, start: int, level: int, text: str, anchor: str | None = None, page: int | None = None
    ) -> None:
        """Start a section. Headings must come in the order of the text."""
        if text := one_line(text):
            self.headings.append(Heading(start, level, text, anchor, page))
            if anchor:
                self.anchor(start, anchor)

    def anchor(self, at: int, name: str, *, is_label: bool = False) -> None:
        """Name the section at `at`. As in a browser, the first use of a name wins."""
        self._anchors.setdefault((name.lower(), is_label), at)

    def link(self, at: int, href: str) -> None:
        target, _, fragment = href.strip().partition("#")
        if target and (self.base_url or SCHEME.match(target)):
            if address := absolute(target, self.base_url):
                self.reference(at, "url", page_url(address), unquote(fragment))
        elif target or fragment:
            self.reference(at, "path", unquote(target.partition("?")[0]), unquote(fragment))

    def reference(self, at: int, kind: str, target: str, fragment: str = "") -> None:
        self._links.append((at, (kind, target, fragment.lower() or None)))

    def mention(self, at: int, code: str) -> None:
        self._mentions.append((at, code))

    def write(self, source: Source, facts: Facts, *, extracted: bool = False) -> None:
        """Add the rows. `extracted` says that `source` is text made from the file's content."""
        if extracted:
            facts.text = source.data
            source.report_secrets(facts)
            self._mask_secrets()
        if len(self.headings) > MAX_SECTIONS:
            line = source.line_of(self.headings[MAX_SECTIONS].start)
            facts.problem(f"more than {MAX_SECTIONS:,} headings; the rest start no section", line)
            del self.headings[MAX_SECTIONS:]
        facts.add(Document(self.format, one_line(self.title or "") or self._top_heading()))
        headings = self._preamble(source.data) + self.headings
        if headings:
            _write_sections(headings, source, facts, extracted)
            self._write_references([heading.start for heading in headings], source, facts)

    def _mask_secrets(self) -> None:
        """A page's headings and links are found in its markup, which no mask has covered."""
        from codekb_extract.api.masking import mask_text

        self.title = self.title and mask_text(self.title)
        self.headings = [h._replace(text=mask_text(h.text)) for h in self.headings]
        self._links = [
            (at, (kind, mask_text(to), part and mask_text(part)))
            for at, (kind, to, part) in self._links
        ]
        self._mentions = [(at, mask_text(code)) for at, code in self._mentions]

    def _top_heading(self) -> str | None:
        first = next((h for h in self.headings if h.level == 1), None)
        return (first or self.headings[0]).text if self.headings else None

    def _preamble(self, data: bytes) -> list[Heading]:
        end = self.headings[0].start if self.headings else len(data)
        text = data[self.body_start : end].lstrip()
        return [Heading(end - len(text), 0, PREAMBLE, None, None)] if text else []

    def _write_references(self, starts: list[int], source: Source, facts: Facts) -> None:
        later_starts = starts[1:]
        facts.rows[Anchor] += [
            Anchor(bisect_right(later_starts, at), *key) for key, at in self._anchors.items()
        ]
        facts.rows[Link] += [
            Link(section, source.line_of(at), *link)
            for (section, link), at in _first_in_each_section(self._links, later_starts)
        ]
        facts.rows[Mention] += [
            Mention(section, source.line_of(at), *name)
            for (section, code), at in _first_in_each_section(self._mentions, later_starts)
            if (name := _code_name(code))
        ]


class NextSeen:
    """Finds the next thing that a reader sees, so that an anchor above a heading can name it."""

    def __init__(self, unseen: re.Pattern[bytes], data: bytes) -> None:
        self._unseen, self._data, self._found = unseen, data, 0

    def after(self, at: int) -> int:
        """Offsets must come in order. A run of anchors is then scanned once."""
        if at >= self._found:
            unseen = self._unseen.match(self._data, at)
            self._found = unseen.end() if unseen else at
        return self._found


def one_line(text: str) -> str:
    return " ".join(text[: 4 * MAX_HEADING_LENGTH].split())[:MAX_HEADING_LENGTH]


def _first_in_each_section(
    found: list[tuple[int, T]], later_starts: list[int]
) -> Iterable[tuple[tuple[int, T], int]]:
    return {(bisect_right(later_starts, at), what): at for at, what in reversed(found)}.items()


@lru_cache(maxsize=16384)
def _code_name(code: str) -> tuple[tuple[str, ...], str, bool] | None:
    if code.isidentifier():
        return (), code, code.isalpha() and code[1:].islower()
    match = CODE_NAME.fullmatch(code.strip()) if len(code) < MAX_HEADING_LENGTH else None
    if not match:
        return None
    *qualifiers, name = SEPARATOR.split(match["path"])
    return tuple(qualifiers), name, False


def _nest(headings: list[Heading], length: int) -> tuple[list[int | None], list[int]]:
    """Each heading's parent, and where its section ends. The preamble holds no sections."""
    parents: list[int | None] = []
    ends = [length] * len(headings)
    above: list[int] = []
    for number, heading in enumerate(headings):
        while above and (
            not 0 < headings[above[-1]].level < heading.level or len(above) == MAX_DEPTH
        ):
            ends[above.pop()] = heading.start
        parents.append(above[-1] if above else None)
        above.append(number)
    return parents, ends


def _write_sections(headings: list[Heading], source: Source, facts: Facts, extracted: bool) -> None:
    parents, ends = _nest(headings, len(source.data))
    names: list[str] = []
    for number, (heading, parent) in enumerate(zip(headings, parents, strict=True)):
        text = source.data[heading.start : ends[number]].rstrip()
        start, end = heading.start, heading.start + len(text)
        path = heading.text if parent is None else f"{names[parent]} > {heading.text}"
        names.append(facts.unique_name("Section", path))
        facts.spans.append(Span(start, end, "Section", names[number]))
        facts.add(
            Section(
                section=number,
                parent=parent,
                name=names[number],
                heading=heading.text,
                level=heading.level,
                anchor=heading.anchor,
                page=heading.page,
                hash=text_hash(text),
                line_start=source.line_of(start),
                line_end=source.line_of(max(start, end - 1)),
                byte_start=None if extracted else source.disk_offset(start),
                byte_end=None if extracted else source.disk_offset(end),
                text_start=start,
                text_end=end,
            )
        )
