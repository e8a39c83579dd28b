"""Count a text's words, so that SQL can tell whether anything at all names a symbol."""

import re
from collections import Counter

from codekb_extract.subjects.text.tables import Words

WORD_BYTES = bytes(b if b > 127 or chr(b).isalnum() or chr(b) == "_" else 32 for b in range(256))
"""A table that turns all but letters, digits and underscores into spaces."""
AFTER_ESCAPE = re.compile(rb"\\[nrt](\w+)")
"""A word that starts a line of code in a string."""


def count_words(data: bytes) -> Words:
    counts = Counter(data.translate(WORD_BYTES).split())
    counts.update(AFTER_ESCAPE.findall(data))
    return Words(b" ".join(counts).decode(), list(counts.values()))
