"""Run batches of jobs side by side, so that a crash or a hang costs one file alone."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from typing import ClassVar, Protocol

from codekb_extract.api.facts import Facts
from codekb_extract.engine.processes import end_with_parent, hide
from codekb_extract.engine.reading import Batch, Job, read_batch, to_batch


class Executor(Protocol):
    """Somewhere to read batches. Each result goes to the callback that it was made with."""

    def submit(self, jobs: Sequence[Job]) -> None:
        """Start on `jobs`, first waiting while too much is under way."""

    def finish(self) -> None:
        """Wait for all results."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalExecutor:
    """Worker processes on this machine."""

    _kept: ClassVar[ProcessPoolExecutor | None] = None

    @classmethod
    def keep_workers(cls) -> None:
        """Start workers that serve every later executor. Call it before any thread starts."""
        if sys.platform == "linux":  # Only there is it safe to fork, which spares the imports.
            cls._kept = _new_pool(usable_cores(), "fork")
            cls._kept.submit(read_batch, [])

    def __init__(self, deliver: Callable[[Batch], None], workers: int | None = None) -> None:
        self._deliver = deliver
        self._workers = workers or usable_cores()
        self._pool = self._kept
        self._running: dict[Future[Batch], Sequence[Job]] = {}

    def submit(self, jobs: Sequence[Job]) -> None:
        while len(self._running) >= 2 * self._workers:
            self._collect()
        self._running[self._start(jobs)] = jobs

    def drain(self) -> None:
        """Wait for all results, and keep the workers."""
        while self._running:
            self._collect()

    def finish(self) -> None:
        self.drain()
        if self._pool is not self._kept:
            self._close_pool()

    def _start(self, jobs: Sequence[Job]) -> Future[Batch]:
        self._pool = self._pool or _new_pool(self._workers)
        try:
            return self._pool.submit(read_batch, jobs)
        except BrokenProcessPool as error:
            failed: Future[Batch] = Future()
            failed.set_exception(error)
            return failed

    def _collect(self) -> None:
        done, _ = wait(self._running, return_when=FIRST_COMPLETED)
        if any(future.exception() for future in done):
            done, _ = wait(self._running)
        suspects: list[Job] = []
        for future in done:
            jobs = self._running.pop(future)
            if future.exception():
                suspects += jobs
            else:
                self._deliver(future.result())
        if suspects:
            # A dead worker fails all that was under way, so only running alone shows the cause.
            self._close_pool()
            for job in suspects:
                self._deliver(self._read_alone(job))

    def _read_alone(self, job: Job) -> Batch:
        try:
            return self._start([job]).result()
        except BrokenProcessPool:
            self._close_pool()
            # Where workers cannot start at all, this raises, and no file takes the blame.
            self._start([]).result()
            reason = f"the parser crashed or ran past limits.parse_seconds ({job.seconds})"
        except (ValueError, TypeError, OverflowError) as error:
            reason = f"its facts could not be stored: {error!a:.200}"
        facts = Facts()
        facts.problem(reason)
        return to_batch([(job.key, facts)])

    def _close_pool(self) -> None:
        if self._pool:
            self._pool.shutdown()
            self._pool = LocalExecutor._kept = None


def _new_pool(workers: int, method: str = "spawn") -> ProcessPoolExecutor:
    return ProcessPoolExecutor(workers, multiprocessing.get_context(method), _start_worker)


def _start_worker() -> None:
    end_with_parent()
    hide("pandas", "numpy")
