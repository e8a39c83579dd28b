"""What a child process of a build does first."""

import multiprocessing
import os
import sys
import threading
from importlib.abc import MetaPathFinder


def end_with_parent() -> None:
    """A child whose parent was killed would otherwise work, or wait for work, for ever."""

    def wait_for_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait_for_parent, daemon=True).start()


def hide_pandas() -> None:
    """Where it is installed, pyarrow takes half a second to import it, only to check a type."""
    sys.meta_path.insert(0, _NoPandas())


class _NoPandas(MetaPathFinder):
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("extraction does without pandas", name=name)
