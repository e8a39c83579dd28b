"""Take secrets and encoded data out of a text, before any reader sees it."""

import hashlib
from bisect import bisect_right
from typing import NamedTuple

from codekb_extract.api.facts import MASKED
from codekb_extract.api.masking.blobs import Blob, find_blobs
from codekb_extract.api.masking.secrets import Secret, find_secrets
from codekb_extract.api.masking.secrets.private_keys import PRIVATE_KEY
from codekb_extract.api.masking.secrets.unnamed import RANDOM_VALUE

MASK = b"x"
"""A letter, since stars would be an alias in YAML and a heading's line in reStructuredText."""


class Masked(NamedTuple):
    data: bytes
    secrets: list[tuple[int, str]]
    """The line of each secret, and what to say of it."""
    shifts: list[tuple[int, int]]
    """After each blob: the offset in `data`, and how much further on that is in the original."""

    def original_offset(self, offset: int) -> int:
        passed = bisect_right(self.shifts, offset, key=lambda shift: shift[0])
        return offset + (self.shifts[passed - 1][1] if passed else 0)


def mask(data: bytes, *, is_code: bool = False, keep_length: bool = False) -> Masked:
    """Each byte of a secret is overwritten, and each blob is left out. Every line stays."""
    blobs = find_blobs(data)
    secrets = [
        secret
        for secret in find_secrets(data, is_code)
        if secret.kind != RANDOM_VALUE or not _is_in_blob(secret.start, blobs)
    ]
    if not secrets and not blobs:
        return Masked(data, [], [])
    masked = bytearray(data)
    for start, end, _ in secrets:
        masked[start:end] = MASK * (end - start)
    shortened, shifts = _without_blobs(bytes(masked), blobs, keep_length)
    return Masked(shortened, _places(data, secrets), shifts)


def mask_text(text: str) -> str:
    return mask(text.encode()).data.decode()


def _is_in_blob(offset: int, blobs: list[Blob]) -> bool:
    passed = bisect_right(blobs, offset, key=lambda blob: blob[0][0])
    return passed > 0 and offset < blobs[passed - 1][-1][1] + 40  # Its short last line counts.


def _places(data: bytes, secrets: list[Secret]) -> list[tuple[int, str]]:
    places = []
    line, last = 1, Secret(0, 0, "")
    for secret in secrets:
        line += data.count(b"\n", last.start, secret.start)
        is_same_key = secret.kind == last.kind == PRIVATE_KEY
        if not is_same_key or b"KEY" in data[last.end : secret.start]:
            places.append((line, MASKED + secret.kind))
        last = secret
    return list(dict.fromkeys(places))


def _without_blobs(
    data: bytes, blobs: list[Blob], keep_length: bool
) -> tuple[bytes, list[tuple[int, int]]]:
    result, shifts, at = bytearray(), [], 0
    for blob in blobs:
        # With its hash in its place, a symbol still changes when its picture does.
        digest = hashlib.sha256(data[blob[0][0] : blob[-1][1]]).hexdigest()[:8]
        stand_in = f"...omitted-{digest}...".encode()
        for start, end in blob:
            if len(stand_in) > end - start - data.count(b"\n", start, end):
                stand_in = b""
            stand_in += b"\n" * data.count(b"\n", start, end)
            result += data[at:start] + (stand_in.ljust(end - start) if keep_length else stand_in)
            shifts.append((len(result), end - len(result)))
            stand_in, at = b"", end
    return bytes(result + data[at:]), shifts
