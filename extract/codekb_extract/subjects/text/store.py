"""Add a file's text and its chunks to its facts."""

import hashlib
import re

from codekb_extract.api.facts import Facts, make_row
from codekb_extract.api.source import Source
from codekb_extract.subjects.text.chunks import cut
from codekb_extract.subjects.text.tables import Chunk, Text
from codekb_extract.subjects.text.words import count_words

GENERATED_MARK = re.compile(
    rb"^[ \t]*(?:#|//|/?\*|--|<!--|;).{0,80}?"
    rb"(?:@generated\b|<auto-?generated|\b(?:auto-?)?generated\b.*\bdo not (?:edit|modify))",
    re.IGNORECASE | re.MULTILINE,
)


def store_text(source: Source, facts: Facts) -> None:
    encoding = source.encoding
    if not encoding and not facts.text:
        return
    if facts.text is not None:
        source = Source.of_text(facts.text.decode())
    data = source.data
    lines = data.count(b"\n") + (not data.endswith(b"\n") and bool(data))
    facts.add(Text(source.text, encoding, lines, _is_generated(data[:1500])))
    facts.add(count_words(data))
    for start, end, owner in cut(data, facts.spans):
        node = (owner.node_type, owner.node_name) if owner else (None, None)
        line_start, line_end = source.line_of(start), source.line_of(end - 1)
        text_hash = hashlib.sha256(data[start:end]).hexdigest()
        facts.add(make_row(Chunk, (*node, line_start, line_end, start, end, text_hash)))


def _is_generated(head: bytes) -> bool:
    return b"generated" in head.lower() and GENERATED_MARK.search(head) is not None
