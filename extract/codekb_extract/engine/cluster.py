"""Run batches on a Dask cluster. Content and results travel in messages, so no disk is shared."""

import multiprocessing
import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from codekb_extract.api.errors import InputError
from codekb_extract.engine.pool import LocalExecutor
from codekb_extract.engine.reading import Batch, Job
from codekb_extract.engine.survey import extractor_version

Work = TypeVar("Work")
Done = TypeVar("Done")
CONNECT_SECONDS = 10
_worker_thread = threading.local()


class ClusterExecutor(Generic[Work, Done]):
    """Calls `function` on the workers. Dask repeats the work of one that dies."""

    def __init__(
        self, address: str, function: Callable[[Work], Done], deliver: Callable[[Done], None]
    ) -> None:
        try:
            from distributed import Client, as_completed
        except ImportError:
            raise InputError("--scheduler needs codekb's dask extra") from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler with a worker at {address}: {error}") from None
        self._function, self._deliver = function, deliver
        self._running = as_completed(loop=self._client.loop)
        self._most_running = 2 * sum(self._client.nthreads().values())

    def submit(self, work: Work) -> None:
        while self._running.count() >= self._most_running:
            self._deliver(next(self._running).result())
        # Bound into the function, the work is opaque to Dask, which would look inside a list.
        self._running.add(self._client.submit(partial(self._function, work), pure=False))

    def finish(self) -> None:
        for future in self._running:
            self._deliver(future.result())
        self._client.close()


def cluster_reader(address: str, deliver: Callable[[Batch], None]) -> ClusterExecutor[Any, Any]:
    def deliver_each(batches: list[Batch]) -> None:
        for batch in batches:
            deliver(batch)

    return ClusterExecutor(address, partial(_read_on_worker, extractor_version()), deliver_each)


def _read_on_worker(version: str, jobs: Sequence[Job]) -> list[Batch]:
    """Each thread of a worker reads in a child of its own, which a parser's crash may take."""
    if version != extractor_version():
        raise InputError("a Dask worker has another release of codekb, or of one of its parsers")
    if not hasattr(_worker_thread, "executor"):
        # Dask starts workers as daemons, which may have no children. This one ends with its parent.
        multiprocessing.current_process().daemon = False
        _worker_thread.batches = []
        _worker_thread.executor = LocalExecutor(_worker_thread.batches.append, workers=1)
    _worker_thread.batches.clear()
    _worker_thread.executor.submit(jobs)
    _worker_thread.executor.drain()
    return list(_worker_thread.batches)
