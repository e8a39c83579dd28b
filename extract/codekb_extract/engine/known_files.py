"""What the last build found out about each file, so that an unchanged one needs no second look."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from codekb_extract.engine.survey import extractor_version
from codekb_extract.files.plan import Repository


class Known(NamedTuple):
    blob_key: int
    blob_id: str
    size_bytes: int
    readers: Sequence[str]
    language: str | None
    problem: str | None


class KnownFiles:
    """By a text that changes with the file, and with the settings that bear on reading it."""

    def __init__(self, kb_dir: Path) -> None:
        self._file = kb_dir / "cache" / "blob_ids.json"
        self._now: dict[str, Known] = {}
        try:
            checksum, _, body = self._file.read_text().partition("\n")
        except (OSError, ValueError):
            checksum = body = ""
        self._last = json.loads(body) if checksum == _checksum(body) else {}

    def get(self, state: str) -> Known | None:
        return Known._make(self._last[state]) if state in self._last else None

    def keep(self, state: str, known: Known) -> None:
        self._now[state] = known

    def save(self) -> None:
        body = json.dumps(self._now, separators=(",", ":"), check_circular=False)
        self._file.write_text(f"{_checksum(body)}\n{body}")


def state_prefix(repository: Repository) -> str:
    settings = repository.settings
    bearing = repository.name, settings.max_file_bytes, settings.parse_seconds, settings.encoding
    return hashlib.sha256(ascii(bearing).encode()).hexdigest()[:16]


def _checksum(body: str) -> str:
    """Another version of the extractor may give a file other readers."""
    return hashlib.sha256(f"{extractor_version()}{body}".encode()).hexdigest()
