"""Have the system write files to disk while a build goes on, so that its end need not wait."""

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from codekb.folder import flush_to_disk

PAUSE_SECONDS = 0.3


@contextmanager
def writing_back(folder: Path, descriptor: int | None) -> Iterator[None]:
    """Flush the files in `folder` and one open file, again and again, until the block ends.

    Whoever needs a file on disk still flushes it, and then finds little left to write.
    """
    has_ended = threading.Event()

    def flush() -> None:
        while not has_ended.wait(PAUSE_SECONDS):
            if descriptor is not None:
                os.fsync(descriptor)
            for file in folder.rglob("*.*"):
                with suppress(FileNotFoundError):
                    flush_to_disk(file)

    with ThreadPoolExecutor(1) as background:
        flushed = background.submit(flush)
        try:
            yield
        finally:
            has_ended.set()
    flushed.result()  # The system reports a failed write only once.
