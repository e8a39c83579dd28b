"""Run the extractor in a child process, beside whatever this one does meanwhile."""

import json
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from codekb.errors import BuildError, InputError
from codekb_extract.pipeline import Extracted
from codekb_extract.plan import Plan
from codekb_extract.survey import Survey

_waiting: list[subprocess.Popen[bytes]] = []


def start_ahead() -> None:
    """Start the next extraction's child now. After an edit, starting is most of its work."""
    if not _waiting:
        _waiting.append(_start_child("--ahead"))


def stop_waiting() -> None:
    while _waiting:
        _waiting.pop().communicate()


def _start_child(*arguments: str) -> subprocess.Popen[bytes]:
    # -P keeps the working directory, which may be the indexed code, off the import path.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "codekb_extract", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )


class Extraction:
    def __init__(
        self, plan: Plan, on_progress: Callable[[int, int], None], seen: Survey | None = None
    ) -> None:
        self._on_progress = on_progress
        self._last: dict[str, Any] = {}
        self._has_asked = threading.Event()
        if _waiting and _waiting[0].poll() is not None:
            stop_waiting()  # Something has killed it.
        self._child = _waiting.pop() if _waiting else _start_child()
        task = pickle.dumps((plan, seen))
        self._listener = threading.Thread(target=self._ask_and_listen, args=(task,), daemon=True)
        self._listener.start()

    def result(self) -> Extracted:
        self._listener.join()
        if "done" in self._last:
            return Extracted(*self._last["done"])
        if "input_error" in self._last:
            raise InputError(self._last["input_error"])
        cause = self._last.get("error") or f"its process ended with status {self._child.wait()}"
        raise BuildError(f"extraction failed: {cause}")

    def stop(self) -> None:
        """End the child and its workers, which watch for their input to close."""
        assert self._child.stdin
        self._has_asked.wait()
        with suppress(BrokenPipeError):
            self._child.stdin.close()
        self._child.wait()

    def _ask_and_listen(self, task: bytes) -> None:
        assert self._child.stdin and self._child.stdout
        with suppress(BrokenPipeError):  # `result` tells why it ended.
            self._child.stdin.write(task)
            self._child.stdin.flush()
        self._has_asked.set()
        with self._child.stdout as lines:
            for line in lines:
                self._last = json.loads(line)
                if "progress" in self._last:
                    self._on_progress(*self._last["progress"])
