"""A response's body with what is needed to read it: its address, media type and charset."""

import json
from contextlib import suppress
from typing import NamedTuple

from codekb_extract.api.decoding import Decoded, decode

HTML_TYPES = frozenset({"text/html", "application/xhtml+xml"})


class Fetched(NamedTuple):
    address: str
    media_type: str
    charset: str | None
    body: bytes

    def pack(self) -> bytes:
        """All of it as one blob. A page's links depend on its address, so its cached facts do."""
        return json.dumps(self[:3]).encode() + b"\n" + self.body

    @classmethod
    def unpack(cls, blob: bytes) -> "Fetched":
        head, _, body = blob.partition(b"\n")
        address, media_type, charset = json.loads(head)
        return cls(address, media_type, charset, body)

    def decoded(self) -> Decoded | None:
        """The text, or None where the body is binary.

        Servers name the wrong charset often, and Latin-1 merely by default. So a byte order mark
        or valid UTF-8 wins, and the header counts before the page's own word unless it is Latin-1.
        """
        import webencodings

        found = decode(self.body)
        if (
            not found
            or found.mark_length
            or (found.encoding.startswith("utf-") and not found.doubt)
        ):
            return found
        header = webencodings.lookup(self.charset or "")
        own = None if found.doubt else webencodings.lookup(found.encoding)
        in_order = (own, header) if header and header.name == "windows-1252" else (header, own)
        for encoding in in_order:
            if encoding and not encoding.name.startswith("utf-16"):
                with suppress(UnicodeError):
                    return Decoded(encoding.codec_info.decode(self.body)[0], encoding.name)
        return found
