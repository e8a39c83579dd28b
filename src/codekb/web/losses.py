"""Which stored pages a refresh loses: those that are gone, and those that another stands in for."""

import re
import sys
from collections import defaultdict
from typing import NamedTuple

from codekb.web.ledger import Ledger
from codekb_extract.subjects.web.fetched import HTML_TYPES, Fetched
from codekb_extract.subjects.web.html import HtmlPage
from codekb_extract.subjects.web.store import PDF

SIGN_IN = "now shows a sign-in page"
REPLACED = "now shows another page"


class Gist(NamedTuple):
    title: str
    words: tuple[str, ...]
    asks_password: bool = False


def lost_pages(before: Ledger, after: Ledger) -> dict[str, str]:
    """The cause of each loss, by URL. A page that was edited or has a new URL is not lost."""
    new_pages, aliases, removals = after.pages(), after.aliases(), after.reasons("removed")
    bodies = {page.sha256 for page in new_pages.values()}
    lost, changes = {}, {}
    for url, page in before.pages().items():
        if page.sha256 in bodies:
            continue
        if not (successor := new_pages.get(aliases.get(url, url))):
            lost[url] = removals.get(url, "is gone")
        elif page.media_type == PDF and successor.media_type != PDF:
            lost[url] = REPLACED
        elif successor.media_type != PDF:
            changes[url] = _gist(before.load(page)), _gist(after.load(successor))
    origins = defaultdict(set)
    for old, new in changes.values():
        origins[new].add(old)
    for url, (old, new) in changes.items():
        if old != new and (cause := _cause(old, new, is_shared=len(origins[new]) > 1)):
            lost[url] = cause
    return dict(sorted(lost.items()))


def _cause(old: Gist, new: Gist, *, is_shared: bool) -> str | None:
    """`is_shared` says that pages which differed now all show `new`, as an error page does."""
    is_rewritten = len(set(old.words) & set(new.words)) < len(set(old.words)) / 2
    is_retitled = old.title != new.title
    if new.asks_password and not old.asks_password and (is_shared or is_rewritten or is_retitled):
        return SIGN_IN
    has_shrunk = len(new.words) < len(old.words) / 2
    return REPLACED if is_shared or (is_rewritten and (is_retitled or has_shrunk)) else None


def _gist(fetched: Fetched) -> Gist:
    decoded = fetched.decoded()
    text = decoded.text if decoded else ""
    if fetched.media_type not in HTML_TYPES:
        return Gist("", _words(text))
    page = HtmlPage(text, fetched.address)
    asks_password = page.tree.css_first("input[type=password i]") is not None
    title, content = page.title, page.content()
    return Gist(title, _words(content.text(separator=" ") if content else ""), asks_password)


def _words(text: str) -> tuple[str, ...]:
    """Interned, since the words of every changed page are held at once."""
    return tuple(map(sys.intern, re.findall(r"\w+", text.lower())))
