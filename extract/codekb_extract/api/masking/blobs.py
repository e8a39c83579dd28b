"""Find pictures and other encoded data in a text, which nobody reads or searches."""

import re
import string
from collections.abc import Iterator

SHORTEST_BLOB = 400
ALPHABET = (string.ascii_letters + string.digits + "+/").encode()
AS_LETTER_A = bytes.maketrans(ALPHABET, b"a" * len(ALPHABET))
SHORTEST_LINE = b"a" * 60
LINE = re.compile(rb"(?>(?:[A-Za-z0-9+/]++|\\[nr/])+)={0,2}")
TO_NEXT_LINE = re.compile(rb"""(?>(?:[\s"'+,.]|b(?=["'])|&#1[03];){1,200})(?=[A-Za-z0-9+/]{60})""")
DATA_URI = re.compile(rb"""data:\w+/[\w.+;=-]{1,60},([^\s"'`(){}<>\\]{100,})""")

Blob = list[tuple[int, int]]
"""The stretches to leave out. What joins them stays, so that the code around them parses."""


def find_blobs(data: bytes) -> list[Blob]:
    """In order, and none overlaps another."""
    found = [*_base64(data)]
    if b"data:" in data:
        found += ([match.span(1)] for match in DATA_URI.finditer(data))
    blobs: list[Blob] = []
    for blob in sorted(found, key=lambda blob: (blob[0][0], -blob[-1][1])):
        if not blobs or blob[0][0] >= blobs[-1][-1][1]:
            blobs.append(blob)
    return blobs


def _base64(data: bytes) -> Iterator[Blob]:
    letters, at = data.translate(AS_LETTER_A), 0
    while (at := letters.find(SHORTEST_LINE, at)) >= 0:
        at += data[at - 1 : at] == b"\\"  # The letter of an escape is no part of it.
        lines = []
        while line := LINE.match(data, at):
            lines.append(line.span())
            gap = TO_NEXT_LINE.match(data, line.end())
            at = (gap or line).end()
            if not gap:
                break
        if _is_base64(b"".join(data[start:end] for start, end in lines)):
            yield lines


def _is_base64(run: bytes) -> bool:
    """Numbers, hashes, paths and gene sequences have no such mix of capitals and small letters."""
    if len(run) < SHORTEST_BLOB:
        return False
    capitals = len(run) - len(run.translate(None, string.ascii_uppercase.encode()))
    return capitals > len(run) / 4 and len(set(run[:4000])) > 30
