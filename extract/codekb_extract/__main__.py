"""Extraction as a child process, so that its workers need not import dbt.

It reads a pickled plan and its survey, if any, from its parent, and answers in lines of JSON.
With `--ahead` it loads what it can while it waits for them.
"""

import json
import os
import pickle
import signal
import sys
import threading

from codekb_extract.errors import InputError
from codekb_extract.pipeline import extract
from codekb_extract.processes import hide


def main() -> None:
    hide("pandas", "numpy")
    # Whatever a library prints must not get among the answers.
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    if "--ahead" in sys.argv:
        _get_ready()
    try:
        plan, seen = pickle.load(sys.stdin.buffer)
    except EOFError:
        return  # The parent has ended, and had nothing more to build.
    threading.Thread(target=_die_with_parent, daemon=True).start()

    def answer(**message: object) -> None:
        print(json.dumps(message), file=answers)

    try:
        answer(done=extract(plan, lambda done, total: answer(progress=[done, total]), seen))
    except InputError as error:
        answer(input_error=str(error))
    except OSError as error:
        answer(error=str(error))


def _get_ready() -> None:
    from codekb_extract import pool, readers, run, survey  # noqa: F401

    pool.LocalExecutor.start_ahead()
    readers.all_readers()
    survey.extractor_version()  # An upgrade while it waits must not pass for what it has loaded.


def _die_with_parent() -> None:
    """The parent holds standard input open, and made this process the leader of a group."""
    os.read(0, 1)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main()
