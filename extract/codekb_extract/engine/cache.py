"""The fact cache: segments in which each blob's facts stand exactly once."""

import os
import shutil
from collections.abc import Set
from contextlib import suppress
from pathlib import Path

from codekb_extract.engine.reading import Batch
from codekb_extract.engine.segment import Segment, open_segment, write_segment
from codekb_extract.engine.survey import extractor_version

SEGMENT_BYTES = 48_000_000
"""How much is held in memory before it becomes a segment."""
SMALL_SEGMENT_BYTES = 2_000_000
MAX_SMALL_SEGMENTS = 16
SPARE_BLOBS = 1000
"""Unused blobs stay, for branch switches and reverts, until they outnumber the used by this."""


def cache_folder(kb_dir: Path) -> Path:
    return kb_dir / "cache" / "facts" / extractor_version()


class FactCache:
    def __init__(self, kb_dir: Path) -> None:
        self.folder = cache_folder(kb_dir)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.segments: list[Segment] = []
        self.keys: set[int] = set()
        self._pending: list[Batch] = []
        self._pending_bytes = 0
        for other_version in set(self.folder.parent.iterdir()) - {self.folder}:
            shutil.rmtree(other_version, ignore_errors=True)
        for folder in sorted(self.folder.iterdir()):
            self._adopt(folder)

    def add(self, batch: Batch) -> None:
        self.keys.update(batch.keys)
        self._pending.append(batch)
        self._pending_bytes += sum(table.get_total_buffer_size() for table in batch.tables.values())
        if self._pending_bytes > SEGMENT_BYTES:
            self.flush()

    def borrow(self, kb_dir: Path) -> None:
        """Start from the segments of another graph."""
        for theirs in cache_folder(kb_dir).glob("*"):
            ours = self.folder / theirs.name
            # The other graph may be building, so the copy is checked, not the original.
            with suppress(OSError):
                shutil.copytree(theirs, ours, copy_function=_link_or_copy)
            self._adopt(ours)

    def flush(self) -> None:
        if self._pending:
            self.segments.append(write_segment(self.folder, self._pending))
            self._pending, self._pending_bytes = [], 0

    def compact(self, used: Set[int]) -> None:
        """Merge small segments, and drop unused blobs once there are many."""
        self.flush()
        if len(self.keys) > 2 * len(used) + SPARE_BLOBS:
            for segment in self._rewrite([s for s in self.segments if not s.keys <= used], used):
                segment.remove()
        small = [s for s in self.segments if s.size < SMALL_SEGMENT_BYTES]
        if len(small) > MAX_SMALL_SEGMENTS:
            for segment in self._rewrite(small, self.keys):
                segment.retire()  # The build still reads it, to learn what an edit changed.

    def files(self, table: str, used: Set[int]) -> list[Path]:
        holding = (s for s in self.segments if table in s.tables and not s.keys.isdisjoint(used))
        return [segment.file(table) for segment in holding]

    def _adopt(self, folder: Path) -> None:
        segment = open_segment(folder)
        # A compaction that was cut short leaves the same blobs in two segments.
        if segment and self.keys.isdisjoint(segment.keys):
            self.segments.append(segment)
            self.keys |= segment.keys
        else:
            shutil.rmtree(folder, ignore_errors=True)

    def _rewrite(self, segments: list[Segment], keep: Set[int]) -> list[Segment]:
        """Put the blobs to keep into new segments, and give those that they replace."""
        for segment in segments:
            if not segment.keys.isdisjoint(keep):
                self.add(segment.read(keep))
        self.flush()
        self.segments = [segment for segment in self.segments if segment not in segments]
        self.keys = {key for segment in self.segments for key in segment.keys}
        return segments


def _link_or_copy(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)
