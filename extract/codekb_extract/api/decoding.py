"""Turn a file's bytes into text. chardet names the encoding of whatever is not plain UTF-8."""

import codecs
import re
from typing import NamedTuple

SAMPLE_BYTES = 8000
DECLARATION_BYTES = 2048
CERTAIN = 0.95
"""chardet's confidence in a byte order mark, a declaration, or the pattern of UTF-16."""
BYTE_ORDER_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
ASCII_LINE = re.compile(rb"[ -~\s]*")

# One character for each bad byte keeps every offset.
codecs.register_error("mark_each_byte", lambda e: ("?" * (e.end - e.start), e.end))  # type: ignore[attr-defined]


class Decoded(NamedTuple):
    text: str
    encoding: str
    doubt: str | None = None
    """Set where the text may not be what its author saw."""

    @property
    def mark_length(self) -> int:
        """The bytes of the byte order mark, which is no part of `text`."""
        return len("".encode(self.encoding))


def decode(raw: bytes, setting: str | None = None) -> Decoded | None:
    """The text of `raw`, or None where it is binary. `setting` is the encoding that a user set."""
    encoding, is_certain = _encoding_of(raw, setting)
    try:
        text = raw.decode(encoding)
        doubt = None if is_certain else f"read as {encoding} by a guess; set encoding to be sure"
    except UnicodeError:
        if b"\0" in raw[:SAMPLE_BYTES] and not raw.startswith(BYTE_ORDER_MARKS):
            return None  # Binary data can look like UTF-16, but seldom is valid as that.
        text = raw.decode(encoding, "mark_each_byte")
        doubt = f"not valid {encoding}; the bytes that do not fit were replaced"
    return None if "\0" in text[:SAMPLE_BYTES] else Decoded(text, encoding, doubt)


def _encoding_of(raw: bytes, setting: str | None) -> tuple[str, bool]:
    """The encoding, and whether it is certain."""
    # Editors convert to UTF-8 and leave the old declaration behind, so UTF-8 goes first.
    if _is_utf8(raw):
        return "utf-8-sig" if raw.startswith(codecs.BOM_UTF8) else "utf-8", True
    import chardet

    # Code outweighs a few comments, so chardet sees only the lines that can tell it something.
    head = raw[:DECLARATION_BYTES]
    telling = b"".join(
        line
        for number, line in enumerate(raw.splitlines(keepends=True))
        if number < 2 or not ASCII_LINE.fullmatch(line) or (b"charset" in line and line in head)
    )
    # A rare encoding is believed where the file declares it, but is a poor guess.
    era = chardet.EncodingEra
    eras = era.ALL if b"coding" in raw[:200] else era.MODERN_WEB | era.LEGACY_ISO
    found = chardet.detect(telling, encoding_era=eras)
    encoding = (found["encoding"] or "windows-1252").lower()
    is_certain = bool(found["encoding"]) and found["confidence"] >= CERTAIN
    is_unicode = is_certain and encoding.startswith("utf")
    return (setting, True) if setting and not is_unicode else (encoding, is_certain)


def _is_utf8(raw: bytes) -> bool:
    """A stray byte may be among it. UTF-16 and ISO-2022-JP are told by zeros and escapes."""
    if raw.find(b"\0", 0, SAMPLE_BYTES) >= 0 or (b"\x1b" in raw and b"\x1b$B" in raw):
        return False
    if raw.isascii():
        return True
    text = raw.decode(errors="ignore")
    stray_bytes = len(raw) - len(text.encode())
    return 3 * stray_bytes <= len(text) - len(text.encode("ascii", "ignore"))
