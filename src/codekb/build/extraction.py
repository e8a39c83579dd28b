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
from codekb_extract.engine.survey import Survey
from codekb_extract.files.plan import Plan
from codekb_extract.pipeline import Extracted

FEW_FILES = 200
"""A child that has parsed more holds memory that the rest of the build needs."""

Child = subprocess.Popen[bytes]
_waiting: list[Child] = []


def start_ahead() -> None:
    """Have a child wait for the next extraction. After an edit, starting is most of its work."""
    if not _waiting:
        _waiting.append(_start_child())


def stop_waiting() -> None:
    while _waiting:
        _stop(_waiting.pop())


def _start_child() -> Child:
    # -P keeps the working directory, which may be the indexed code, off the import path.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "codekb_extract"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    )


def _stop(child: Child) -> None:
    """End it and its workers, which it does when its input closes."""
    assert child.stdin and child.stdout
    with suppress(BrokenPipeError):
        child.stdin.close()
    child.wait()


class Extraction:
    def __init__(
        self, plan: Plan, on_progress: Callable[[int, int], None], seen: Survey | None = None
    ) -> None:
        self._on_progress = on_progress
        self._last: dict[str, Any] = {}
        self._has_asked = threading.Event()
        if _waiting and _waiting[0].poll() is not None:
            stop_waiting()  # Something has killed it.
        self._was_waiting = bool(_waiting)
        self._child: Child | None = _waiting.pop() if _waiting else _start_child()
        task = (self._child, pickle.dumps((plan, seen)))
        self._listener = threading.Thread(target=self._ask_and_listen, args=task, daemon=True)
        self._listener.start()

    def result(self) -> Extracted:
        self._listener.join()
        if "done" not in self._last:
            self.close()
            if "input_error" in self._last:
                raise InputError(self._last["input_error"])
            raise BuildError(f"extraction failed: {self._last['error']}")
        extracted = Extracted(*self._last["done"])
        if self._child and self._was_waiting and extracted.parsed < FEW_FILES:
            _waiting.append(self._child)
            self._child = None
        self.close()
        return extracted

    def close(self) -> None:
        if child := self._child:
            self._child = None
            self._has_asked.wait()
            _stop(child)
            self._listener.join()
            assert child.stdout
            child.stdout.close()

    def _ask_and_listen(self, child: Child, task: bytes) -> None:
        assert child.stdin and child.stdout
        with suppress(BrokenPipeError):  # Its status tells why it ended.
            child.stdin.write(task)
            child.stdin.flush()
        self._has_asked.set()
        for line in child.stdout:
            self._last = json.loads(line)
            if "progress" not in self._last:
                return
            self._on_progress(*self._last["progress"])
        self._last = {"error": f"its process ended with status {child.wait()}"}
