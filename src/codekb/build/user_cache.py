"""Files that only make dbt start faster, shared by all graphs of one install."""

import hashlib
import os
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from codekb.folder import write_atomically
from codekb.project import project_dir, project_version
from codekb_extract.files.worktrees import user_cache_dir


def load(name: str) -> bytes | None:
    """None where it is damaged, or was saved for another version of the project."""
    try:
        stored = (install_folder() / name).read_bytes()
    except OSError:
        return None
    return stored[4:] if stored[:4] == _checksum(stored[4:]) else None


def save(name: str, content: bytes) -> None:
    with suppress(OSError):
        install_folder().mkdir(parents=True, exist_ok=True)
        write_atomically(install_folder() / name, _checksum(content) + content)


def install_folder() -> Path:
    install = hashlib.sha256(os.fsencode(f"{project_dir()} {sys.prefix} {sys.version}")).hexdigest()
    return user_cache_dir() / "dbt" / install[:16]


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content, zlib.crc32(project_version().encode())).to_bytes(4)
