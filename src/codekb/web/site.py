"""The part of a site that may be crawled, and what its robots.txt and sitemaps say."""

import ipaddress
import re
import socket
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

from protego import Protego

from codekb.web.client import AGENT, PASSING_FAULTS, Client, FetchError, StopCrawlError
from codekb_extract.subjects.documents.urls import absolute, page_url

MAX_REDIRECTS = 10
MAX_SITEMAPS = 50
MAX_ROBOTS_BYTES = 512_000


class Site:
    def __init__(self, start: str, client: Client) -> None:
        self.start = urlsplit(page_url(start))
        self.client = client
        self._robots = Protego.parse("")

    def on_host(self, address: str) -> bool:
        return urlsplit(address).netloc == self.start.netloc

    def holds(self, address: str) -> bool:
        """`/docs` holds `/docs/a`, but not `/docs-old`."""
        path, root = urlsplit(page_url(address)).path, self.start.path.rstrip("/")
        # Some servers decode a slash before they resolve the dots beside it.
        climbs = ".." in re.split(r"[/\\]", unquote(path))
        return self.on_host(address) and f"{path}/".startswith(f"{root}/") and not climbs

    def upgraded(self, address: str) -> str:
        """A secure site's old links to its own pages name the same pages."""
        is_old = self.start.scheme == "https" and address.startswith("http:")
        return f"https{address[4:]}" if is_old and self.on_host(address) else address

    def allows(self, address: str) -> bool:
        return bool(self._robots.can_fetch(address, AGENT))

    def read_robots(self) -> None:
        """No robots.txt allows everything, and one that cannot be reached allows nothing."""
        try:
            status, body = self._get(self._at_root("/robots.txt"), self._may_hold_robots)
        except FetchError as error:
            raise StopCrawlError(f"robots.txt could not be fetched: {error}") from error
        if status >= 500 or status in PASSING_FAULTS:
            raise StopCrawlError(f"robots.txt could not be fetched: HTTP {status}")
        self._robots = Protego.parse(body[:MAX_ROBOTS_BYTES].decode("utf-8-sig", "replace"))
        self.client.delay = max(self.client.delay, self._robots.crawl_delay(AGENT) or 0)

    def sitemap_entries(self, on_failure: Callable[[str, str], None]) -> Iterator[str]:
        """The addresses in the sitemaps that robots.txt names, or in those at the usual places."""
        named = [found for href in self._robots.sitemaps if (found := self._on_site(href))]
        usual = [
            self._at_root(f"{folder}/sitemap.xml") for folder in (self.start.path.rstrip("/"), "")
        ]
        waiting = deque(dict.fromkeys(usual[:1] + (named or usual)))
        seen = set(waiting)
        for _ in range(MAX_SITEMAPS):
            if not waiting:
                return
            sitemap = waiting.popleft()
            try:
                is_index, hrefs = self._sitemap(sitemap) if self.allows(sitemap) else (False, [])
            except FetchError as error:
                if sitemap in named or sitemap not in usual:
                    on_failure(sitemap, f"sitemap: {error}")
                continue
            for address in filter(None, map(self._on_site, hrefs)):
                if not is_index:
                    yield address
                elif address not in seen:
                    seen.add(address)
                    (waiting.appendleft if self.holds(address) else waiting.append)(address)
        if waiting:
            on_failure(waiting[0], f"only the first {MAX_SITEMAPS} sitemaps were read")

    def _at_root(self, path: str) -> str:
        return f"{self.start.scheme}://{self.start.netloc}{path}"

    def _on_site(self, href: str) -> str | None:
        address = absolute(href, self._at_root("/"))
        return self.upgraded(address) if address and self.on_host(address) else None

    def _may_hold_robots(self, address: str) -> bool:
        """Any host may (RFC 9309), but a public site must not lead into a private network."""
        is_elsewhere = urlsplit(address).hostname != self.start.hostname
        if is_elsewhere and is_private(address) and not is_private(self._at_root("/")):
            raise FetchError(f"it redirects to {address}, which is not a public address")
        return True

    def _get(self, address: str, follows: Callable[[str], bool]) -> tuple[int, bytes]:
        for _ in range(MAX_REDIRECTS):
            response = self.client.get(address)
            target = response.location and absolute(response.location, address)
            if not target or not follows(target):
                break
            address = target
        return response.status, response.body or b""

    def _sitemap(self, address: str) -> tuple[bool, list[str]]:
        """Whether it lists other sitemaps, and the addresses in it."""
        status, body = self._get(address, self.on_host)
        if status != 200:
            raise FetchError(f"HTTP {status}")
        try:
            if body.startswith(b"\x1f\x8b"):
                body = zlib.decompressobj(wbits=31).decompress(body, self.client.limits.max_bytes)
            if body.lstrip().startswith(b"http"):
                return False, body.decode(errors="replace").split()
            root = ElementTree.fromstring(body.lstrip())
        except (zlib.error, ElementTree.ParseError, ValueError, LookupError) as error:
            raise FetchError(f"cannot be read ({error})") from error
        hrefs = [(entry.text or "").strip() for entry in root.iterfind("*/{*}loc")]
        return root.tag.endswith("sitemapindex"), hrefs


def is_private(address: str) -> bool:
    """A name that only a proxy can resolve counts as public."""
    try:
        found = socket.getaddrinfo(urlsplit(address).hostname, None)
    except (OSError, UnicodeError):
        return False
    return not all(ipaddress.ip_address(endpoint[0]).is_global for *_, endpoint in found)
