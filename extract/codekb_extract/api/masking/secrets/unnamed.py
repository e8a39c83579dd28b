"""Strings and settings whose value is random, under a name that does not say why."""

import re
from re import Match

from codekb_extract.api.masking.secrets.rule import Rule, Stretch, line_before
from codekb_extract.api.masking.secrets.values import is_random

RANDOM_VALUE = "random-looking value"
CASE_CHANGES = rb"(?:[A-Z][a-z]{0,2}\d+[A-Za-z]|[a-z]\d+[A-Z]|[a-z][A-Z]+[a-z][A-Z])"
NO_SECRET = re.compile(
    rb"(?i)(?:sha\d*|md5|hash|digest|sum|integrity|etag|fingerprint|nonce|public|pub_?key|ssh-\w+"
    rb"|publishable|site_?key|signature|expected|boundary|(?<![a-z])u?u?ids?|(?-i:Ids?|IDs?))[\W_]"
)
PUBLIC_STARTS = (b"iVBOR", b"R0lGOD", b"UklGR", b"/9j/", b"pk_")
"""Those of images, and of publishable keys."""


def _random_value(match: Match[bytes], is_code: bool) -> list[Stretch]:
    """A whole string or setting. With no name to go by, it must have capitals and small letters."""
    data, (start, end), value = match.string, match.span(), match[0]
    if not 24 <= len(value) <= (100 if is_code else 400) or value.startswith(PUBLIC_STARTS):
        return []
    before, following = line_before(data, start), data[end : end + 2]
    is_string = before[-1:] in (b'"', b"'", b"`") and following.lstrip(b"\\")[:1] == before[-1:]
    is_setting = following[:1] in b"\n" and (before.endswith((b": ", b"=", b"= ")) or not start)
    is_value = is_string or (is_setting and not is_code)
    if not is_value or NO_SECRET.search(before[-60:] + value[:7]):
        return []
    small, capitals = (len(re.findall(letters, value)) for letters in (rb"[a-z]", rb"[A-Z]"))
    is_even = min(small, capitals) >= len(value) / 6 and len(set(value)) >= 16
    return [match.span()] if is_even and is_random(value) else []


RULES = [Rule(RANDOM_VALUE, rb"[\w+/-]*%s[\w+/-]{5,}=*" % CASE_CHANGES, _random_value)]
