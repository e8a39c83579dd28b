"""A fetched page's title, type, text and sections."""

import re
from urllib.parse import urlsplit

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.documents import markdown
from codekb_extract.subjects.documents.outline import Outline
from codekb_extract.subjects.web.fetched import HTML_TYPES, Fetched
from codekb_extract.subjects.web.html import HtmlPage
from codekb_extract.subjects.web.html_text import render
from codekb_extract.subjects.web.tables import PageDetails

# The first type that has one of its words in the address or among the page's schema.org types.
PAGE_TYPES = {
    "discussion": r"forums?|discuss(ions?)?|questions|issues|qapage|discussionforumposting",
    "article": r"blogs?|news|articles?|posts?|blogposting|newsarticle",
    "tutorial": r"tutorials?|how-?tos?|quick-?start|getting-started|walkthrough",
    "api_reference": r"apis?|apidocs?|reference|ref|javadoc|rustdoc",
}
API_ENTRIES = (
    "dl.py > dt, dl.c > dt, dl.cpp > dt, dl.js > dt, .refentry, .rustdoc, .member-signature"
)


def read(blob: Source, facts: Facts) -> None:
    fetched = Fetched.unpack(blob.raw)
    decoded = fetched.decoded()
    if decoded is None:
        facts.problem(f"binary content that was served as {fetched.media_type}")
        return
    if decoded.doubt:
        facts.problem(decoded.doubt)
    if fetched.media_type in HTML_TYPES:
        _read_html(HtmlPage(decoded.text, fetched.address), fetched.address, facts)
        return
    facts.add(PageDetails(_page_type(fetched.address) or "documentation"))
    source = Source.of_text(decoded.text)
    if fetched.media_type == "text/markdown" or fetched.address.endswith(".md"):
        outline = markdown.outline_of(source, fetched.address)
    else:
        outline = Outline("text")
    outline.write(source, facts, extracted=True)


def _read_html(page: HtmlPage, address: str, facts: Facts) -> None:
    facts.add(PageDetails(_html_page_type(page, address)))
    outline = Outline("html", page.base_url)
    outline.title = page.title
    content = page.content()
    text = render(content, outline) if content else ""
    _raise_title(outline)
    if not text:
        facts.problem("has no text of its own; it may need JavaScript, which is never run")
    outline.write(Source.of_text(text), facts, extracted=True)


def _raise_title(outline: Outline) -> None:
    """Some manuals set a page's title and its parts at one level. The title holds the parts."""
    levels = [heading.level for heading in outline.headings]
    is_flat = len(levels) > 1 and 1 < levels[0] == min(levels[1:])
    if is_flat and outline.headings[0].text == outline.title:
        outline.headings[0] = outline.headings[0]._replace(level=levels[0] - 1)


def _html_page_type(page: HtmlPage, address: str) -> str:
    linked_data = " ".join(n.text() for n in page.tree.css("script[type='application/ld+json']"))
    declared = re.findall(r'"@type"\s*:\s*"(\w+Posting|QAPage|NewsArticle)"', linked_data)
    if found := _page_type(address, *declared):
        return found
    if page.attribute("meta[property='article:published_time']", "content"):
        return "article"
    return "api_reference" if page.tree.css_first(API_ENTRIES) else "documentation"


def _page_type(address: str, *declared: str) -> str | None:
    url = urlsplit(address)
    steps = [(url.hostname or "").partition(".")[0], *re.split(r"[/.]", url.path), *declared]
    for page_type, words in PAGE_TYPES.items():
        if any(re.fullmatch(rf"(?:{words})(?:-\w+)?", step, re.I) for step in steps):
            return page_type
    return None
