"""Files that only make dbt start faster, shared by all graphs of one install."""

import hashlib
import os
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from codekb.build.project import project_dir
from codekb.folder import write_atomically
from codekb_extract.worktrees import user_cache_dir


def load(name: str) -> bytes | None:
    try:
        stored = _file(name).read_bytes()
    except OSError:
        return None
    return stored[4:] if stored[:4] == _checksum(stored[4:]) else None


def save(name: str, content: bytes) -> None:
    with suppress(OSError):
        _file(name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_file(name), _checksum(content) + content)


def _file(name: str) -> Path:
    install = hashlib.sha256(os.fsencode(f"{project_dir()} {sys.prefix} {sys.version}")).hexdigest()
    return user_cache_dir() / "dbt" / install[:16] / name


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)
