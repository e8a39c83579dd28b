"""Markdown and MDX, through a CommonMark parser."""

import html
import re
from collections import Counter
from typing import Any

import pyromark

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.documents.outline import NextSeen, Outline
from codekb_extract.subjects.documents.sphinx import add_role, label_name

OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
)
# The first line must look like a key or a comment, since a rule of dashes may also open a file.
FRONT_MATTER = re.compile(
    rb"\s*(?:---[ \t]*\n(?=(?:#.*\n)*\s*[\w\"'$-][^\n:]*:|---)(?s:.*?)^(?:---|\.\.\.)"
    rb"|\+\+\+[ \t]*\n(?s:.*?)^\+\+\+)[ \t]*$",
    re.M,
)
FRONT_TITLE = re.compile(
    r"^title[ \t]*[:=][ \t]*(?:[>|][-+]?\n)?(.*(?:\n[ \t]+\S.*)*)", re.M | re.I
)
MDX_SYNTAX = re.compile(
    rb"^(?:import|export) .*(?:\n(?!```|~~~|#).+)*"
    rb"|^[ \t]*</?[A-Z][\w.]*(?:\s[^<>`]*)?>[ \t]*$"
    rb"|^[ \t]*\{/\*[^`]{0,5000}?\*/\}",
    re.M,
)
NOT_LINE_END = re.compile(rb"[^\n]")
UNSEEN = re.compile(rb"(?>(?:\s+|<!--.*?-->|</?a\b[^<>]*>|\([\w.:-]+\)=)*)", re.S)
CUSTOM_ANCHOR = re.compile(r"\{(?::|/\*)?\s*#([\w.:-]+)[^{}]*\}\s*$")
HTML = re.compile(
    rb"<!--.*?(?:-->|\Z)|<h(?P<level>[1-6])\b(?=[^<>]*>(?P<heading>.{0,2000}?)</h[1-6]\s*>)"
    rb"|\s(?P<attribute>id|name|href)\s*=\s*[\"'](?P<value>[^\"'<>]+)",
    re.S | re.I,
)
TAG = re.compile(r"<[^<>]*>")
BARE_URL = re.compile(r"https?://[^\s<>]*[^\s<>.,;:!?'\")\]*]")
MYST_ROLE = re.compile(rb"\{([\w:-]+)\}\Z")
MYST_LABEL = re.compile(r"\(([\w.:-]+)\)=")


def read(source: Source, facts: Facts) -> None:
    outline_of(source).write(source, facts)


def outline_of(source: Source, base_url: str | None = None) -> Outline:
    return _Scan(source.data, Outline("markdown", base_url)).run()


def read_mdx(source: Source, facts: Facts) -> None:
    """Imports and components would hide the headings beside them, so they become spaces."""
    data = MDX_SYNTAX.sub(lambda match: _blank(match[0]), source.data)
    _Scan(data, Outline("mdx")).run().write(source, facts)


def _blank(data: bytes) -> bytes:
    return NOT_LINE_END.sub(b" ", data)


class _Scan:
    def __init__(self, data: bytes, outline: Outline) -> None:
        self.outline = outline
        self.data = self._without_front_matter(data)
        self.seen = NextSeen(UNSEEN, self.data)
        self.open_tags: list[str] = []
        self.heading_text: list[str] = []
        self.slugs: Counter[str] = Counter()

    def run(self) -> Outline:
        self.outline.body_start = self.seen.after(0)
        events: Any = pyromark.events_with_range(self.data.decode(), options=OPTIONS)
        for event, place in events:
            kind, value = _variant(event)
            if kind == "Start":
                self._open(*_variant(value), place["start"], place["end"])
            elif kind == "End":
                self._close(*_variant(value), place["start"])
            elif kind == "InlineHtml":
                self._html(place["start"], place["end"])
            elif kind in ("Text", "Code", "SoftBreak") and self.open_tags[-1] != "CodeBlock":
                self._inline(kind, value or " ", place["start"], place["end"])
        return self.outline

    def _without_front_matter(self, data: bytes) -> bytes:
        front = FRONT_MATTER.match(data)
        if not front:
            return data
        if title := FRONT_TITLE.search(front[0].decode()):
            self.outline.title = _unquoted(title[1].strip())
        return _blank(front[0]) + data[front.end() :]

    def _open(self, tag: str, details: Any, start: int, end: int) -> None:
        self.open_tags.append(tag)
        if tag == "Heading":
            self.heading_text = []
        elif tag == "Link" and details["link_type"] != "Email":
            self.outline.link(start, details["dest_url"])
        elif tag == "HtmlBlock":
            self._html(start, end)

    def _close(self, tag: str, details: Any, start: int) -> None:
        self.open_tags.pop()
        if tag == "Heading":
            self._heading(start, int(details[1]), "".join(self.heading_text), bool(self.open_tags))

    def _inline(self, kind: str, text: str, start: int, end: int) -> None:
        # A badge's description is no part of the heading that it sits in.
        if self.open_tags[-1] != "Image":
            self.heading_text.append(text)
        if kind == "Code":
            if role := MYST_ROLE.search(self.data, max(0, start - 30), start):
                add_role(self.outline, start, role[1].decode(), text)
            else:
                self.outline.mention(start, text)
        elif label := MYST_LABEL.fullmatch(text):
            self.outline.anchor(self.seen.after(end), label_name(label[1]), is_label=True)
            self.outline.anchor(self.seen.after(end), label[1])
        elif "://" in text and self.open_tags[-1] != "Link":
            for url in BARE_URL.findall(text):
                self.outline.link(start, url)

    def _html(self, start: int, end: int) -> None:
        for match in HTML.finditer(self.data, start, end):
            if match["level"]:
                text = html.unescape(TAG.sub("", match["heading"].decode()))
                self._heading(match.start(), int(match["level"]), text, len(self.open_tags) > 1)
            elif match["attribute"] and match["attribute"].lower() == b"href":
                self.outline.link(match.start(), html.unescape(match["value"].decode()))
            elif match["attribute"]:
                tag_start = max(start, self.data.rfind(b"<", start, match.start()))
                self.outline.anchor(self.seen.after(tag_start), match["value"].decode())

    def _heading(self, start: int, level: int, text: str, is_nested: bool) -> None:
        """A heading inside a quotation or a list can be linked to, but starts no section."""
        if custom := CUSTOM_ANCHOR.search(text):
            text = text[: custom.start()]
        slug = re.sub(r"[^\w\- ]", "", text.strip().lower()).replace(" ", "-")
        anchor = f"{slug}-{self.slugs[slug]}" if self.slugs[slug] else slug
        self.slugs[slug] += 1
        if not is_nested:
            self.outline.heading(start, level, text, custom[1] if custom else anchor)
        self.outline.anchor(start, anchor)
        # GitHub keeps every hyphen, where most site generators keep one of each run.
        self.outline.anchor(start, re.sub("-+", "-", anchor).strip("-"))


def _variant(event: str | dict[str, Any]) -> tuple[str, Any]:
    """The parser gives a Rust enum as a bare name, or as a name mapped to its fields."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def _unquoted(value: str) -> str:
    if quoted := re.match(r"\"((?:[^\"\\]|\\.)*)\"", value):
        return re.sub(r"\\(.)", r"\1", quoted[1])
    if quoted := re.match(r"'((?:[^']|'')*)'", value):
        return quoted[1].replace("''", "'")
    return value.partition(" #")[0]
