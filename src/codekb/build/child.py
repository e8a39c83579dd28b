"""The extractor's process. After an edit, starting is most of its work, so it can start ahead."""

import subprocess
import sys
from contextlib import suppress

from codekb_extract.engine.processes import kill_with_workers

Child = subprocess.Popen[bytes]
waiting: list[Child] = []
"""At most one, which has no task."""


def start_ahead() -> None:
    if not waiting:
        waiting.append(start())


def stop_waiting() -> None:
    while waiting:
        stop(waiting.pop())


def start() -> Child:
    # -P keeps the working directory, which may be the indexed code, off the import path.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "codekb_extract"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )


def stop(child: Child) -> None:
    """End it and its workers. It does the same by itself if this process dies."""
    assert child.stdin
    if child.poll() is None:
        kill_with_workers(child.pid)
    with suppress(BrokenPipeError):
        child.stdin.close()
    child.wait()
