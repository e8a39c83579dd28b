"""The other templates that a Django or Jinja template extends, includes or imports."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.frameworks.tables import TemplateTag

# No part of a match can hold another opening, so unclosed tags take no more than linear time.
TAG = re.compile(
    rb"\{#(?:(?!\{#).)*?#\}|\{%[-+]?\s*(?P<word>\w+)(?P<rest>(?:(?!\{%).)*?)%\}", re.DOTALL
)
LINKING = (b"extends", b"include", b"import", b"from")
SILENCING = (b"comment", b"raw", b"verbatim")
"""The tags up to whose end no other tag counts."""
STRING = re.compile(r"""(["'])(.*?)\1""")
OPTIONS = re.compile(r"\s(?:with|without|only|ignore|import|as)(?:\s|$)")
COMPUTED = re.compile(r"[~+%|({]")
CONDITION = re.compile(r"\sif\s.*?(?:\selse\s|$)", re.DOTALL)
UNKNOWN = "{}"


def read(source: Source, facts: Facts) -> None:
    silent_until = None
    for tag in TAG.finditer(source.data):
        word = tag["word"]
        if silent_until:
            silent_until = None if word == silent_until else silent_until
        elif word in SILENCING:
            silent_until = b"end" + word
        elif word in LINKING:
            for name in _names(tag["rest"].decode(errors="replace")):
                facts.add(TemplateTag(word.decode(), name, source.line_of(tag.start())))


def _names(operand: str) -> list[str]:
    """One name, or those of a list or of the branches of a condition."""
    choices = CONDITION.sub(" ", OPTIONS.split(operand, maxsplit=1)[0])
    if COMPUTED.search(STRING.sub("", choices)):
        return [UNKNOWN]
    return [name for _, name in STRING.findall(choices)] or [UNKNOWN]
