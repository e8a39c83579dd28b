"""Extraction as a child process, so that it runs beside the rest of a build and frees its memory.

For each pickled plan and survey that it reads from its parent, it answers in lines of JSON.
"""

import gc
import json
import os
import pickle
import queue
import threading
from contextlib import suppress
from typing import Any, BinaryIO

from codekb_extract.api.errors import InputError
from codekb_extract.engine.processes import hide, kill_with_workers, take_standard_input
from codekb_extract.pipeline import extract


def main() -> None:
    hide("pandas", "numpy")
    gc.set_threshold(50_000)  # Searching for cycles would slow the imports by a tenth.
    # Whatever a library prints must not get among the answers.
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    tasks: queue.SimpleQueue[Any] = queue.SimpleQueue()
    parent = take_standard_input()
    _get_ready()
    threading.Thread(target=_receive, args=(parent, tasks), daemon=True).start()

    def answer(**message: object) -> None:
        print(json.dumps(message), file=answers)

    while True:
        plan, seen = tasks.get()
        try:
            answer(done=extract(plan, lambda done, total: answer(progress=[done, total]), seen))
        except InputError as error:
            answer(input_error=str(error))
        except OSError as error:
            answer(error=str(error))


def _get_ready() -> None:
    from codekb_extract.engine import pool, registry, run, survey  # noqa: F401

    registry.all_readers()
    survey.extractor_version()  # An upgrade while it waits must not pass for what it has loaded.
    pool.LocalExecutor.keep_workers()


def _receive(parent: BinaryIO, tasks: "queue.SimpleQueue[Any]") -> None:
    """The parent holds standard input open, and made this process the leader of a group."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            tasks.put(pickle.load(parent))
    kill_with_workers(os.getpid())


if __name__ == "__main__":
    main()
