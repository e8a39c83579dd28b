"""What the processes of a build do first."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable


def end_with_parent() -> None:
    """A child whose parent was killed would otherwise work, or wait for work, for ever."""

    def wait_for_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait_for_parent, daemon=True).start()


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
