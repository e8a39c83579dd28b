"""Visit the pages under a URL, breadth first, saving each one before asking for the next."""

import re
import time
from collections.abc import Callable, Iterable, Mapping
from http import HTTPStatus
from typing import NamedTuple

from codekb.web.client import Client, FetchError, NoAnswerError, Response, StopCrawlError
from codekb.web.ledger import Ledger, Visit
from codekb.web.site import MAX_REDIRECTS, Site
from codekb_extract.subjects.documents.urls import absolute, page_url
from codekb_extract.subjects.web.fetched import HTML_TYPES, Fetched
from codekb_extract.subjects.web.html import HtmlPage
from codekb_extract.subjects.web.store import PDF

MAX_URL_LENGTH = 2000
PROGRESS_SECONDS = 0.2
TRIES_PER_PAGE = 10
"""Copies, redirects and errors store no page, and a site can have no end of them."""
MAX_UNANSWERED = 10
"""After this many failures in a row that are the server's own, it may be down."""
TEXT_TYPES = frozenset({"text/plain", "text/markdown"})
UNTYPED = frozenset({"unknown/unknown", "application/octet-stream", "binary/octet-stream"})
NOT_A_PAGE = re.compile(
    r"^[^?]*\.(?:png|jpe?g|gif|svg|webp|ico|css|woff2?|ttf|mp[34]|webm|zip|t?gz|bz2|xz|7z|tar|jar"
    r"|whl|exe|msi|dmg|deb|rpm|iso|epub)(?:\?|$)",
    re.I,
)


class Moved(NamedTuple):
    address: str
    for_good: bool


class Content(NamedTuple):
    fetched: Fetched
    html: HtmlPage | None
    headers: Mapping[str, str]


class NotStoredError(Exception):
    """The visit ends with no page, and through no fault."""

    def __init__(self, outcome: str, reason: str) -> None:
        self.outcome, self.reason = outcome, reason


class Crawler:
    def __init__(self, start: str, ledger: Ledger, client: Client) -> None:
        self.start = start
        self.ledger = ledger
        self.client = client
        self.site = Site(start, client)
        self._unanswered = self._tried = 0

    def run(self, on_progress: Callable[[str], None]) -> None:
        self.site.read_robots()
        first = Visit(page_url(self.start), self.start, 0)
        if not self.ledger.outcome(first.url):
            self._visit(first)
            self.ledger.store.commit()
        if self._has_pages_under(first.url):
            self._enqueue(self.site.sitemap_entries(self._sitemap_failed), 1)
        shown_at = 0.0
        while visit := self.ledger.next_visit():
            if time.monotonic() - shown_at > PROGRESS_SECONDS:
                shown_at, outcomes = time.monotonic(), self.ledger.outcomes()
                waiting = outcomes.pop("waiting")
                on_progress(f"{outcomes.total():,} visited, {waiting:,} to go: {visit.url}")
            self._visit(visit)
            self.ledger.store.commit()

    def _has_pages_under(self, url: str) -> bool:
        page = self.ledger.stored(url)
        is_one_file = page is not None and page.media_type not in HTML_TYPES
        return not is_one_file and self.client.limits.max_depth > 0

    def _sitemap_failed(self, address: str, reason: str) -> None:
        self.ledger.record(Visit(page_url(address), address, 1), "failed", reason)

    def _enqueue(self, addresses: Iterable[str], depth: int) -> None:
        found = [self.site.upgraded(a) for a in addresses if len(a) <= MAX_URL_LENGTH]
        inside = (a for a in found if self.site.holds(a) and not NOT_A_PAGE.match(a))
        self.ledger.enqueue(inside, depth)

    def _visit(self, visit: Visit, *, seeks_canonical: bool = True) -> None:
        try:
            self._check_limits(visit)
            self._follow(visit, seeks_canonical)
        except NotStoredError as ending:
            self.ledger.record(visit, ending.outcome, ending.reason)
        except FetchError as error:
            self.ledger.record(visit, "failed", str(error))
            self._unanswered += isinstance(error, NoAnswerError)
            if self._unanswered >= MAX_UNANSWERED and self._is_down():
                raise StopCrawlError(f"the server seems to be down: {error}") from error

    def _is_down(self) -> bool:
        """A run of broken pages on a working server must not end every attempt at the crawl."""
        self._unanswered = 0
        try:
            return not self.site.allows(self.start) or _is_fault(self.client.get(self.start))
        except FetchError:
            return True

    def _check_limits(self, visit: Visit) -> None:
        """What is stored already is always refreshed."""
        limits = self.client.limits
        if self.ledger.stored(visit.url):
            return
        if visit.depth > limits.max_depth:
            raise NotStoredError("over_limit", f"over --max-depth, {limits.max_depth}")
        if visit.depth and self.ledger.page_count() >= limits.max_pages:
            raise NotStoredError("over_limit", f"over --max-pages, {limits.max_pages}")
        self._tried += 1
        if self._tried > limits.max_pages * TRIES_PER_PAGE:
            why = f"over {TRIES_PER_PAGE} new addresses for each of --max-pages, {limits.max_pages}"
            raise NotStoredError("over_limit", why)

    def _follow(self, visit: Visit, seeks_canonical: bool) -> None:
        """Fetch a page through its redirects, and store it under the name where they end."""
        chain = [visit]
        while isinstance(result := self._fetch(chain[-1]), Moved):
            step = self._next_step(chain, result)
            chain.append(step)
            is_new_name = all(step.url != earlier.url for earlier in chain[:-1])
            if is_new_name and self.ledger.outcome(step.url) and self.ledger.stored(step.url):
                break
        else:
            self._keep(chain[-1], result, seeks_canonical)
        for step in chain:
            if step.url != chain[-1].url:
                self._merge(step, chain[-1].url)

    def _next_step(self, chain: list[Visit], moved: Moved) -> Visit:
        here, url = chain[-1], page_url(moved.address)
        if url != here.url and not moved.for_good and self.ledger.stored(here.url):
            # That is how a site sends everyone to a login or a maintenance page.
            raise FetchError(f"redirects for now to {moved.address}; the stored page was kept")
        if not self.site.holds(moved.address):
            outcome = "removed" if self.ledger.drop(here.url) else "skipped"
            raise NotStoredError(outcome, f"redirects to {moved.address}, outside what was added")
        if any(moved.address == step.address for step in chain):
            raise FetchError("redirects in a loop")
        if len(chain) > MAX_REDIRECTS:
            raise FetchError(f"redirects more than {MAX_REDIRECTS} times")
        return Visit(url, moved.address, here.depth)

    def _merge(self, visit: Visit, url: str) -> None:
        self.ledger.drop(visit.url)
        self.ledger.alias(visit.url, url)
        self.ledger.record(visit, "moved", url)

    def _fetch(self, visit: Visit) -> Moved | Content:
        if not self.site.allows(visit.address):
            raise NotStoredError("skipped", "robots.txt forbids it")
        stored = self.ledger.stored(visit.url)
        known = {"ETag": stored.etag, "Last-Modified": stored.last_modified} if stored else {}
        validators = {name: value for name, value in known.items() if value}
        asked = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
        conditions = {asked[name]: value for name, value in validators.items()}
        # Beside a site's pages, a text file is nearly always the source of one of them.
        wanted = HTML_TYPES | UNTYPED | {PDF} | (frozenset() if visit.depth else TEXT_TYPES)
        response = self.client.get(visit.address, conditions, wanted.__contains__)
        if _is_fault(response):
            raise NoAnswerError(_status(response.status))
        self._unanswered = 0
        if response.location and (target := absolute(response.location, visit.address)):
            return Moved(target, response.status in (301, 308))
        if response.status == 304 and stored:
            return _content(self.ledger.load(stored), validators)
        if response.status in (404, 410) and self.ledger.drop(visit.url):
            raise NotStoredError("removed", _status(response.status))
        if response.status != 200:
            raise FetchError(_status(response.status))
        media_type = _media_type(response)
        if response.body is None or media_type in UNTYPED:
            raise NotStoredError("skipped", f"{response.media_type} is not a page or a paper")
        fetched = Fetched(visit.address, media_type, response.charset, response.body)
        return _content(fetched, response.headers)

    def _keep(self, visit: Visit, content: Content, seeks_canonical: bool) -> None:
        page = content.html
        if page:
            self._enqueue(page.addresses(), visit.depth + 1)
        canonical = page and page.canonical and self.site.upgraded(page.canonical)
        if page and canonical and page_url(canonical) != visit.url:
            original = Visit(page_url(canonical), canonical, visit.depth)
            if not self.site.holds(canonical):
                # This is a mirror, and links to the original should find it.
                self.ledger.alias(original.url, visit.url)
            elif seeks_canonical and self._is_copy(page, original):
                self._merge(visit, original.url)
                return
        self.ledger.record(visit, self.ledger.save(visit.url, content.fetched, content.headers))

    def _is_copy(self, page: HtmlPage, original: Visit) -> bool:
        if not self.ledger.outcome(original.url):
            self._visit(original, seeks_canonical=False)
        stored = self.ledger.stored(original.url)
        if stored and original.url.rstrip("/") == page_url(self.start).rstrip("/"):
            # A common slip in templates makes every page name the home page as its canonical one.
            home = _html(self.ledger.load(stored))
            return home is not None and home.title == page.title
        return stored is not None


def _html(fetched: Fetched) -> HtmlPage | None:
    decoded = fetched.decoded() if fetched.media_type in HTML_TYPES else None
    return HtmlPage(decoded.text, fetched.address) if decoded else None


def _content(fetched: Fetched, headers: Mapping[str, str]) -> Moved | Content:
    page = _html(fetched)
    if page and page.redirect and page_url(page.redirect) != page_url(fetched.address):
        return Moved(page.redirect, for_good=True)
    return Content(fetched, page, headers)


def _media_type(response: Response) -> str:
    start = (response.body or b"")[:1024].lstrip().lower()
    if start.startswith(b"%pdf-"):
        return PDF
    is_html = response.media_type in UNTYPED and start.startswith((b"<!doctype html", b"<html"))
    return "text/html" if is_html else response.media_type


def _is_fault(response: Response) -> bool:
    return response.status >= 500 or response.status == 429


def _status(code: int) -> str:
    phrases = {status.value: status.phrase for status in HTTPStatus}
    return f"HTTP {code} {phrases.get(code, '')}".rstrip()
