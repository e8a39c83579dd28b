"""Find out how a file's bytes encode its text."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
DECLARATION = re.compile(
    rb"\A(?:[^\r\n]*(?:\r\n?|\n))??[ \t]*(?:#|//|/\*|--|\.\.)[^\r\n]*?coding[:=][ \t]*([-\w.]+)"
    rb"|\A\s*<\?xml[^>]*?encoding\s*=\s*[\"']([-\w.]+)"
    rb"|\A@charset \"([-\w.]+)"
    rb"|<meta[^>]+charset\s*=\s*[\"']?([-\w.]+)"
    rb"|\"Content-Type: text/plain; charset=([-\w.]+)"
)
UNLIKE_WESTERN_TEXT = re.compile(rb"[\x80-\xff]{4}")
SAMPLE_BYTES = 8000
ASCII = bytes(range(32, 127))


class Decoded(NamedTuple):
    text: str
    encoding: str
    mark_length: int = 0
    doubt: str | None = None
    """Set where the text may not be what its author saw."""


def decode(raw: bytes) -> Decoded | None:
    """The text of `raw`, or None where it is binary."""
    for mark, encoding in BYTE_ORDER_MARKS:
        if raw.startswith(mark):
            return _decode_marked(raw[len(mark) :], encoding, len(mark))
    if b"\0" in raw[:SAMPLE_BYTES]:
        wide = _unmarked_utf16(raw[:SAMPLE_BYTES])
        return _decode_marked(raw, wide, 0) if wide else None
    # Editors convert to UTF-8 and leave the old declaration behind, and text in another
    # encoding is hardly ever valid UTF-8, so UTF-8 goes first.
    with suppress(UnicodeError):
        return Decoded(raw.decode(), "utf-8")
    if declared := _declared_encoding(raw):
        with suppress(UnicodeError):
            return Decoded(raw.decode(declared), declared)
    mended = raw.decode(errors="replace")
    if sum(character > "\x7f" for character in mended) >= 2 * mended.count("\ufffd"):
        # One byte for each bad one keeps every offset.
        text = re.sub("[\udc80-\udcff]", "?", raw.decode(errors="surrogateescape"))
        return Decoded(text, "utf-8", doubt="mostly UTF-8; the bytes that do not fit were replaced")
    doubt = None
    if UNLIKE_WESTERN_TEXT.search(raw):
        doubt = "not valid UTF-8 and declares no encoding that fits; read as Windows-1252"
    try:
        return Decoded(raw.decode("cp1252"), "cp1252", doubt=doubt)
    except UnicodeError:
        return Decoded(raw.decode("latin-1"), "latin-1", doubt=doubt)


def _decode_marked(body: bytes, encoding: str, mark_length: int) -> Decoded | None:
    try:
        decoded = Decoded(body.decode(encoding), encoding, mark_length)
    except UnicodeError:
        doubt = f"not valid {encoding.upper()}; the bytes that do not fit were replaced"
        decoded = Decoded(body.decode(encoding, "replace"), encoding, mark_length, doubt)
    return None if "\0" in decoded.text[:SAMPLE_BYTES] else decoded


def _unmarked_utf16(sample: bytes) -> str | None:
    """Mostly-ASCII UTF-16 has a zero beside each printable byte, always on the same side."""
    even, odd = sample[0::2], sample[1::2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        unprintable = len(low.translate(None, ASCII + b"\t\r\n"))
        if high.count(0) > 0.7 * len(high) and unprintable < 0.2 * len(low):
            return encoding
    return None


def _declared_encoding(raw: bytes) -> str | None:
    """The encoding that a file names, if it leaves ASCII as it is, as the declaration needs."""
    match = DECLARATION.search(raw[:2048])
    if not match:
        return None
    name = next(group for group in match.groups() if group).decode()
    try:
        escapes = "escape" in codecs.lookup(name).name
        return name if not escapes and ASCII.decode(name) == ASCII.decode() else None
    except (LookupError, UnicodeError):
        return None
