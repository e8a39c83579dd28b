"""Checksums of a folder's files. Parquet and JSON read most flipped bits back as other data."""

import json
import zlib
from collections.abc import Collection, Iterable
from pathlib import Path

from codekb.folder import signature, write_atomically

NAME = "checksums.json"


class Checksums:
    """Each is stored with its file's signature, so a file that nobody has touched is not read."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            stored = json.loads((folder / NAME).read_bytes())
            self._entries = {name: (crc, seen) for name, (crc, seen) in stored.items()}
        except (OSError, ValueError, TypeError, AttributeError):
            self._entries = {}

    def __bool__(self) -> bool:
        return bool(self._entries)

    def __contains__(self, file: Path) -> bool:
        return self._name(file) in self._entries

    def record(self, files: Iterable[Path]) -> None:
        """Take these files as they are now."""
        self._entries |= {self._name(file): (_crc(file), signature(file)) for file in files}
        write_atomically(self._folder / NAME, json.dumps(self._entries))

    def record_changed(self, files: Iterable[Path]) -> None:
        """Take those of these files that are new, or have been written since."""
        seen = {name: seen for name, (crc, seen) in self._entries.items() if crc is not None}
        files = (file for file in files if file.name != NAME)
        self.record([file for file in files if seen.get(self._name(file)) != signature(file)])

    def record_unread(self, files: Iterable[Path]) -> None:
        """Take only their signatures, which is quicker. Any later write then counts as damage."""
        self._entries |= {self._name(file): (None, signature(file)) for file in files}
        self.record([])

    def record_only(self, files: Collection[Path]) -> None:
        """Forget all but these files, and record those that are new."""
        names = set(map(self._name, files))
        self._entries = {name: entry for name, entry in self._entries.items() if name in names}
        self.record([file for file in files if file not in self])

    def damaged(self) -> list[Path]:
        """The files that are gone, or have been written since and now differ."""
        damaged, is_outdated = [], False
        for name, (crc, seen) in self._entries.items():
            file = self._folder / name
            if (now := signature(file)) == seen:
                continue
            if self.matches(file):
                self._entries[name], is_outdated = (crc, now), True
            else:
                damaged.append(file)
        if is_outdated:
            self.record([])  # A folder that was copied is read only once.
        return damaged

    def matches(self, file: Path) -> bool:
        """Whether the file holds what it did, by reading all of it."""
        try:
            return file in self and _crc(file) == self._entries[self._name(file)][0]
        except OSError:
            return False

    def _name(self, file: Path) -> str:
        return file.relative_to(self._folder).as_posix()


def _crc(file: Path) -> int:
    crc = 0
    with file.open("rb") as stream:
        while block := stream.read(1 << 18):
            crc = zlib.crc32(block, crc)
    return crc
