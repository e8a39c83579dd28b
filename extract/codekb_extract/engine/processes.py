"""How the processes of a build start and end, on each system."""

import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import BinaryIO


def end_with_parent() -> None:
    """A child whose parent was killed would otherwise work, or wait for work, for ever."""
    import multiprocessing

    def wait_for_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait_for_parent, daemon=True).start()


def end_after(seconds: float) -> None:
    """End this process when the time is up, even inside C code. A later call replaces the limit."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=_nowhere())


def limit_cpu_time(seconds: float) -> None:
    """The same for the time that it computes, where the system counts that. 0 lifts the limit."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
    elif seconds:
        end_after(seconds)
    else:
        faulthandler.cancel_dump_traceback_later()


def kill_with_workers(leader: int) -> None:
    """Windows has no process groups, so there the workers notice by `end_with_parent`."""
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


def take_standard_input() -> BinaryIO:
    """For a thread to wait on. On Windows, all that then touched the original would wait too."""
    taken = os.fdopen(os.dup(0), "rb")
    os.dup2(_nowhere(), 0)
    return taken


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_RDWR)


def hide(*packages: str) -> Callable[[], None]:
    """pyarrow and DuckDB import pandas and NumPy only to check a type. Gives the undo."""
    finder = _Hider(packages)
    sys.meta_path.insert(0, finder)
    return lambda: sys.meta_path.remove(finder)


class _Hider:
    def __init__(self, packages: tuple[str, ...]) -> None:
        self._packages = packages

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in self._packages:
            raise ModuleNotFoundError(f"a build does without {name}", name=name)
