"""Run tasks side by side, each after those that it needs."""

import heapq
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple


class Task(NamedTuple):
    name: str
    needs: Sequence[str]
    run: Callable[[], None]


class Schedule:
    """The task with the longest chain ahead of it starts first, since that chain ends last."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        """Each of `tasks` comes after those that it needs."""
        self.failures: dict[str, Exception] = {}
        self.unfinished = {task.name for task in tasks}
        """What failed, or needed something that did."""
        self._tasks = {task.name: task for task in tasks}
        self._waiting = {task.name: len(task.needs) for task in tasks}
        self._followers: dict[str, list[str]] = defaultdict(list)
        self._ahead: dict[str, int] = {}
        for task in reversed(tasks):
            self._ahead[task.name] = 1 + max(
                (self._ahead[later] for later in self._followers[task.name]), default=0
            )
            for need in task.needs:
                self._followers[need].append(task.name)
        self._ready = sorted((-self._ahead[t.name], t.name) for t in tasks if not t.needs)
        self._running = 0
        self._is_stopped = False
        self._changed = threading.Condition()

    def run(self, threads: int, interrupt: Callable[[], None] = lambda: None) -> None:
        """On Ctrl-C, `interrupt` must make the tasks that are under way end soon."""
        workers = [threading.Thread(target=self._work, daemon=True) for _ in range(threads)]
        for worker in workers:
            worker.start()
        try:
            for worker in workers:
                worker.join()
        finally:
            with self._changed:
                self._is_stopped = True
                while self._running:
                    interrupt()
                    self._changed.wait(0.1)

    def _work(self) -> None:
        while task := self._next():
            try:
                task.run()
            except Exception as error:
                self.failures[task.name] = error
            with self._changed:
                self._running -= 1
                if task.name not in self.failures:
                    self._release(task.name)
                self._changed.notify_all()

    def _next(self) -> Task | None:
        with self._changed:
            self._changed.wait_for(lambda: self._ready or not self._running or self._is_stopped)
            if self._is_stopped or not self._ready:
                return None
            self._running += 1
            return self._tasks[heapq.heappop(self._ready)[1]]

    def _release(self, name: str) -> None:
        self.unfinished.remove(name)
        for later in self._followers[name]:
            self._waiting[later] -= 1
            if not self._waiting[later]:
                heapq.heappush(self._ready, (-self._ahead[later], later))
