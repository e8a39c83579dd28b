"""Numbers for the things in a file, which stay the same when others are inserted above them.

The resolver's ids are made from them, so an edit changes only the rows of what it touched.
"""

import zlib

FIRST_NUMBERS = 1 << 23
"""A file's keys have 24 bits. The upper half is left for numbers that were pushed along."""


class Numbering:
    def __init__(self) -> None:
        self._hashes = {0: 0}
        """The hash that each number was made from. The file itself is definition 0."""
        self._last: dict[int, int] = {}

    def number(self, name: str, holder: int) -> int:
        """The next free number from a hash of the two on, so that namesakes keep their order."""
        hashed = zlib.crc32(f".{name}".encode("utf-8", "replace"), holder)
        number = self._last.get(hashed, hashed % FIRST_NUMBERS)
        while number in self._hashes:
            number += 1
        self._hashes[number], self._last[hashed] = hashed, number
        return number

    def member(self, name: str, parent: int) -> int:
        """Namesakes keep their order also where their parents are namesakes."""
        return self.number(name, self._hashes[parent])
