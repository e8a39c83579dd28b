"""Send a build's files to the disk as they grow, so that publishing need not wait for them all."""

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from codekb.errors import BuildError

PAUSE_SECONDS = 0.1


class Flusher:
    """The system may hold gigabytes back, and then keeps the cores idle while it writes them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._descriptors: dict[Path, int] = {}
        self._flushed: dict[Path, int] = {}
        self._thread: threading.Thread | None = None
        self._stop = threading.Event()
        self._error: OSError | None = None

    def start(self, patterns: Sequence[str]) -> None:
        """Follow the files of the folder that match."""
        self.close()
        self._stop.clear()
        self._thread = threading.Thread(target=self._follow, args=(patterns,), daemon=True)
        self._thread.start()

    def finish(self) -> None:
        """The system tells of a failed write only once, so a later flush would seem to succeed."""
        self._halt()
        if self._error:
            raise BuildError(f"writing to {self._folder} failed: {self._error.strerror}")

    def close(self) -> None:
        """Call it last: closing a file drops all the locks that this process has on it."""
        self._halt()
        while self._descriptors:
            os.close(self._descriptors.popitem()[1])

    def _halt(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join()

    def _follow(self, patterns: Sequence[str]) -> None:
        try:
            while not self._stop.wait(PAUSE_SECONDS):
                for pattern in patterns:
                    with suppress(FileNotFoundError):
                        for file in self._folder.glob(pattern):
                            self._flush(file)
        except OSError as error:
            self._error = error

    def _flush(self, file: Path) -> None:
        if file not in self._descriptors:
            self._descriptors[file] = os.open(file, os.O_RDONLY)
        written_at = os.fstat(self._descriptors[file]).st_mtime_ns
        if self._flushed.get(file) != written_at:
            self._flushed[file] = written_at
            os.fsync(self._descriptors[file])
