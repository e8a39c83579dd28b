"""Find passwords, keys and tokens in a text by its content.

Python before 3.11.5 mismatches a possessive group, so these patterns use atomic groups.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import re2

from codekb_extract.api.masking.secrets import assignments, layouts, private_keys, shapes, unnamed

RULES = [*private_keys.RULES, *shapes.RULES, *layouts.RULES, *assignments.RULES, *unnamed.RULES]
"""Where several find one secret, the first names it."""


class Secret(NamedTuple):
    start: int
    end: int
    kind: str


def find_secrets(data: bytes, is_code: bool) -> list[Secret]:
    """The secrets in UTF-8 text, in order. None overlaps another."""
    secrets: list[Secret] = []
    for secret in sorted(_candidates(data, is_code), key=lambda secret: secret.start):
        if secrets and secret.start < secrets[-1].end:
            secrets[-1] = secrets[-1]._replace(end=max(secret.end, secrets[-1].end))
        else:
            secrets.append(secret)
    return secrets


def _candidates(data: bytes, is_code: bool) -> Iterator[Secret]:
    # One pass over the text tells which rules match anywhere. In most files none does.
    for number in sorted(_all_patterns().Match(data) or ()):
        rule = RULES[number]
        for match in _pattern(number).finditer(data):
            for start, end in rule.secrets(match, is_code):
                yield Secret(start, _clean_end(data, start, end), rule.kind)


def _clean_end(data: bytes, start: int, end: int) -> int:
    """A secret ends with a whole character, and leaves a quote that follows it its backslash."""
    while end < len(data) and data[end] & 0xC0 == 0x80:
        end += 1
    return start + len(data[start:end].rstrip(b"\\"))


@cache
def _all_patterns() -> Any:
    patterns = re2.Set.SearchSet(_options())
    for rule in RULES:
        patterns.Add(rule.pattern)
    patterns.Compile()
    return patterns


@cache
def _pattern(number: int) -> Any:
    return re2.compile(RULES[number].pattern, _options())


def _options() -> Any:
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    options.max_mem = 64 << 20
    return options
