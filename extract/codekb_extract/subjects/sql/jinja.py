"""What dbt's Jinja says, read as text and never rendered."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from codekb_extract.subjects.sql.parsing import Use
from codekb_extract.subjects.sql.statements import blank

PLACEHOLDER = "_j_"
"""Stands where an expression was, so that the SQL around it still parses."""
# Each opening must look like Jinja, or '{{1,2},{3,4}}' and like '{%' would count.
TAG = re.compile(
    rb"\{#(?!')(?:(?!\{#).)*?#\}|\{%[-+]?\s*[a-z](?:(?!\{%).)*?%\}"
    rb"|\{\{-?\s*[A-Za-z_('](?:(?!\{\{).)*?\}\}",
    re.S,
)
BLOCK = re.compile(rb"\{%[-+]?\s*(end)?(macro|snapshot|test)\b\s*(\w*)(.*?)[-+]?%\}", re.S)
TEXT = rb"(?:\w+\s*=\s*)?[\"']([\w. -]+)[\"']"
CALL = re.compile(
    rb"(?<![\w.])(?:(ref|source)\s*\(\s*%s\s*(?:,\s*(?!v\b|version\b)%s\s*)?"
    rb"(?:,\s*v(?:ersion)?\s*=\s*[\"']?(\w+)[\"']?\s*)?,?\s*\)|(\w+)\()" % (TEXT, TEXT)
)


class Block(NamedTuple):
    """A macro, a generic test or a snapshot."""

    start: int
    end: int
    keyword: str
    name: str
    parameters: str


def without_jinja(script: bytes) -> bytes:
    return TAG.sub(_stand_in, script)


def _stand_in(tag: re.Match[bytes]) -> bytes:
    text = tag[0]
    is_value = text.startswith(b"{{") and not re.match(rb"\{\{-?\s*config\b", text)
    return PLACEHOLDER.encode() + blank(text[3:]) if is_value else blank(text)


def blocks(script: bytes) -> Iterator[Block]:
    opening = None
    for tag in TAG.finditer(script):
        if not (match := BLOCK.match(script, tag.start(), tag.end())):
            continue
        if not match[1] and match[3]:
            opening = match
        elif opening and opening[2] == match[2]:
            keyword, name, parameters = (opening[group].decode().strip() for group in (2, 3, 4))
            yield Block(opening.start(), match.end(), keyword, name, parameters)
            opening = None


def uses(script: bytes) -> Iterator[Use]:
    """Each `ref()` and `source()` whose arguments are plain strings, and each call of a macro."""
    for tag in TAG.finditer(script):
        if tag[0].startswith(b"{#") or BLOCK.match(tag[0]):
            continue
        for call in CALL.finditer(script, tag.start(), tag.end()):
            function, first, second, version, macro = (g.decode() for g in call.groups(b""))
            if macro:
                yield Use(call.start(), "macro", [macro])
            elif function == "ref":
                model = second or first
                yield Use(call.start(), "model", [f"{model}_v{version}" if version else model])
            elif second:
                yield Use(call.start(), "source", [first, second])
