"""Numbers for a file's definitions, which stay the same when others are inserted above them.

The resolver's ids are made from them, so an edit changes only the rows of what it touched.
"""

import zlib

FIRST_NUMBERS = 1 << 23
"""A file's keys have 24 bits. The upper half is left for numbers that were pushed along."""


class Numbering:
    def __init__(self) -> None:
        self._lineages = {0: 0}
        """For each number given, a hash of its name and of those around it. The file is 0."""
        self._last: dict[int, int] = {}

    def number(self, name: str, parent: int) -> int:
        """The next free number from that hash on, so that namesakes keep their order."""
        lineage = zlib.crc32(f".{name}".encode("utf-8", "replace"), self._lineages[parent])
        number = self._last.get(lineage, lineage % FIRST_NUMBERS)
        while number in self._lineages:
            number += 1
        self._lineages[number], self._last[lineage] = lineage, number
        return number
