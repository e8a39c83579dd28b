"""Run the extractor in a child process, beside whatever this one does meanwhile."""

import json
import pickle
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from codekb.build.child import Child, start, stop, stop_waiting, waiting
from codekb.errors import BuildError, InputError
from codekb_extract.engine.survey import Survey
from codekb_extract.files.plan import Plan
from codekb_extract.pipeline import Extracted

FEW_FILES = 200
"""A child that has parsed more holds memory that the rest of the build needs."""


class Extraction:
    def __init__(
        self, plan: Plan, on_progress: Callable[[int, int], None], seen: Survey | None = None
    ) -> None:
        self._on_progress = on_progress
        self._last: dict[str, Any] = {}
        self._has_asked = threading.Event()
        if waiting and waiting[0].poll() is not None:
            stop_waiting()  # Something has killed it.
        self._was_waiting = bool(waiting)
        self._child: Child | None = waiting.pop() if waiting else start()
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
            waiting.append(self._child)
            self._child = None
        self.close()
        return extracted

    def close(self) -> None:
        if child := self._child:
            self._child = None
            self._has_asked.wait()
            stop(child)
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
