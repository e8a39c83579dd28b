"""The lines of a private key, however they are indented, escaped or joined from strings."""

import re
from collections.abc import Iterator
from re import Match

from codekb_extract.api.masking.secrets.rule import Rule, Stretch
from codekb_extract.api.masking.secrets.values import is_random

PRIVATE_KEY = "private key"
LINE = re.compile(
    rb"""
    (?> [\s"'`+,;\#*>.()\[\]-] | \\++[rn]?+ | &\#(?:10|13|x[AD]); | <br[ ]?/?> | //[ ] | b(?=["'])
      | [\w.]{1,40} (?:\(|[ ]\+=)                                     # pem.append("...")
      | (?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]{0,200}+
    ){0,300}?
    (?P<text> (?>(?: [A-Za-z0-9+/=] | \\/ | \\u002[bB] ){16,}) (?![(\w])
      | (?!\+?b["']|\+\W) [A-Za-z0-9+/=]{1,15}+                       # its last line is short
        (?= (?>(?:[\s"'`+,\#/*>]|\\++[rn]|b(?=["'])){0,99}) (?:-----END|=[\w+/]{4}\b) ) )
    """,
    re.VERBOSE,
)


def _lines(match: Match[bytes], _: bool) -> Iterator[Stretch]:
    data, at = match.string, match.end()
    label = data[max(0, match.start() - 40) : at].rpartition(b"-----B")[2]
    if b"END " in label or not re.search(rb"(?i)private|static", label):
        return
    while (line := LINE.match(data, at)) and b"-END" not in data[at : line.start("text")]:
        text, is_first = line["text"], at == match.end()
        start, at = line.span("text")
        # Code that makes or parses a key has a variable's name where the key would be.
        is_continued = not is_first and (data[start - 1] in b"\"'n\n" or len(text) < 16)
        if not (len(text) >= 40 or is_random(text) or is_continued):
            return
        if text.strip(b"xX"):
            yield start, at


RULES = [
    Rule(PRIVATE_KEY, rb"KEY(?: BLOCK)? ?----+|Static key V1-----|Private-Lines: \d+", _lines),
]
