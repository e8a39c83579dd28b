"""Secrets that are known by their place in a file: a Kubernetes Secret, or a table's column."""

import re
from collections.abc import Iterator
from re import Match

from codekb_extract.api.masking.secrets.rule import PASSWORD, Rule, Stretch
from codekb_extract.api.masking.secrets.values import grade

YAML_DOCUMENT = re.compile(rb"(?ms)^(?!---).+?(?=^---|\Z)")
SECRET_KIND = re.compile(rb"""(?m)^[ -]*kind: ["']?Secret\b""")
SECRET_DATA = re.compile(rb"(?m)^( *)(?:data|stringData):\n((?>(?:\1 [^\n]*\n?|\n)+))")
YAML_VALUE = re.compile(rb"""(?m)^ ++(?:[\w.-]++: ++)?["']?([^\s"']{4,}+)(?<!:)["']?$""")
# A few lines of titles may stand above the header.
HEADER = (
    rb'(?i)\A(?:.*\n){0,5}?((?:[\w/:" .-]*[,;\t])*)[" ]*(?:[\w ]*password|secret access key)[" ]*'
    rb'((?:[,;\t][\w/:" .-]*)*)\n'
)


def _kubernetes_secret(match: Match[bytes], _: bool) -> Iterator[Stretch]:
    for document in YAML_DOCUMENT.finditer(match.string):
        if SECRET_KIND.search(document[0]):
            for block in SECRET_DATA.finditer(match.string, *document.span()):
                values = YAML_VALUE.finditer(match.string, *block.span(2))
                yield from (value.span(1) for value in values if grade(value[1]))


def _password_column(header: Match[bytes], is_code: bool) -> Iterator[Stretch]:
    found = re.search(rb"[,;\t]", header[1] + header[2])
    if is_code or not found:
        return
    separator = found[0]
    cell = rb'(?: *+"(?>(?:[^"]|"")*)" *+|[^%s"\n]*+)' % separator
    before, after = (header[side].count(separator) for side in (1, 2))
    row = re.compile(
        rb"(?>(?: *+\n)*)(?:%s%s){%d}(%s)(?:%s%s){%d}(?:\n|\Z)"
        % (cell, separator, before, cell, separator, cell, after)
    )
    at = header.end()
    while cells := row.match(header.string, at):
        value, at = cells[1].strip(b'" '), cells.end()
        start = cells.start(1) + cells[1].index(value)
        if grade(value):
            yield start, start + len(value)


RULES = [
    # It matches the rest of the text, so that the documents are read once.
    Rule(PASSWORD, rb"""(?s)kind: ["']?Secret\b.*""", _kubernetes_secret),
    Rule(PASSWORD, HEADER, _password_column),
]
