"""One spelling for each web address, shared by the crawler and by every reader of links."""

import re
from functools import lru_cache

from ada_url import URL

INDEX_FILE = re.compile(r"(?<=/)index\.(?:html?|xhtml|php)$")
TRACKING = re.compile(r"utm_\w+=|fbclid=|gclid=")
ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
UNRESERVED = re.compile(r"[A-Za-z0-9._~-]")


@lru_cache(maxsize=4096)
def absolute(href: str, base: str | None = None) -> str | None:
    """The address that a browser would fetch for `href`, or None where it is not on the web."""
    try:
        url = URL(href.partition("#")[0], base)
    except ValueError:
        return None
    if url.protocol not in ("http:", "https:"):
        return None
    return f"{url.origin}{url.pathname}{url.search}"


@lru_cache(maxsize=4096)
def page_url(address: str) -> str:
    """The name of the page at an `absolute` address: the same for all its usual spellings."""
    location, _, query = ESCAPE.sub(_plain_escape, address).partition("?")
    parameters = sorted(p for p in query.split("&") if p and not TRACKING.match(p))
    location = INDEX_FILE.sub("", location)
    return f"{location}?{'&'.join(parameters)}" if parameters else location


def _plain_escape(escape: re.Match[str]) -> str:
    character = chr(int(escape[0][1:], 16))
    return character if UNRESERVED.match(character) else escape[0].upper()
