"""Rebuild a graph whenever its sources change, in one process that keeps the tables in memory."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import watchfiles

from codekb.build import child
from codekb.build.background import BackgroundEmbedding
from codekb.build.driver import is_built_from, refresh
from codekb.build.outcome import Outcome
from codekb.build.rules.projects import digests, find_projects
from codekb.build.session import Session
from codekb.errors import BuildError, InputError
from codekb.folder import flush_to_disk
from codekb.publishing.completion import complete_latest, write_reports
from codekb.request import Request
from codekb.web.backup import reconcile
from codekb_extract.engine.survey import Survey, survey, survey_again

QUIET_MILLISECONDS = 20
"""How long files must be still before a build starts, so that a branch switch is one change."""
TICK_MILLISECONDS = 200
CHECK_SECONDS = 15
"""How often to look for what no file event tells, such as a commit in a linked worktree."""
SETTLE_SECONDS = 3
"""After this long with no build, the Parquet files are written and `current` moves on."""
IDLE_SECONDS = 600
"""After this long, the tables leave memory."""
MOST_WRITTEN = 50
"""Past this many paths, git lists all the files again."""
Event = tuple[Outcome | Exception, float]
Written = set[Path] | None
"""The paths that have changed. None where any may have."""


def watch(
    request: Request,
    on_progress: Callable[[str], None] = lambda _: None,
    stop: threading.Event | None = None,
) -> Iterator[Event]:
    """Build now and after each change, giving what came of it and the seconds that it took."""
    with closing(Watcher(request, on_progress)) as watcher:
        for written in _ticks(request, stop):
            if written is None or written:
                yield from watcher.build(written)
            yield from watcher.rest()


class Watcher:
    """It keeps the graph's lock between builds, until another process wants it."""

    def __init__(self, request: Request, on_progress: Callable[[str], None]) -> None:
        self._request, self._on_progress = request, on_progress
        self._embedding = BackgroundEmbedding(request)
        self._session: Session | None = None
        self._hold = ExitStack()
        self._has_built, self._is_settled = False, True
        self._failed_on: str | None = None
        self._seen: Survey | None = None
        self._built_at = time.monotonic()

    def build(self, written: Written = None) -> Iterator[Event]:
        started, state = time.monotonic(), None
        last, self._seen = self._seen, None
        try:
            if self._has_built:
                self._request = self._request.as_remembered()
                reconcile(self._request.folder)
            plan = self._request.plan()
            seen = survey_again(last, plan, written) if last and written else survey(plan)
            self._seen = seen
            own = find_projects(self._request, seen)
            # A build that failed is tried again only once its input has changed.
            if (state := f"{seen.fingerprint} {digests(self._request, own)}") == self._failed_on:
                return
            if self._has_built and not self._failed_on and is_built_from(self._request, seen, own):
                return
            if not self._session:
                self._session = self._hold.enter_context(Session(self._request))
            self._is_settled = False
            outcome = refresh(self._session, self._request, seen, self._on_progress, defers=True)
        except (BuildError, InputError, OSError) as error:
            if (cause := state or str(error)) != self._failed_on:
                yield error, time.monotonic() - started
            self._failed_on, self._built_at = cause, time.monotonic()
            return
        self._has_built, self._failed_on, self._built_at = True, None, time.monotonic()
        yield outcome, time.monotonic() - started
        if not self._request.options.get("scheduler"):
            child.start_ahead()
        if generation := self._request.folder.generation():
            flush_to_disk(self._session.spare_copy(generation))

    def rest(self) -> Iterator[Event]:
        """Do what can wait, if it is due."""
        if not self._session:
            return
        quiet = time.monotonic() - self._built_at
        must_leave = quiet > IDLE_SECONDS or self._request.folder.is_lock_wanted()
        if not self._is_settled and (quiet > SETTLE_SECONDS or must_leave):
            try:
                self._settle()
            except (BuildError, InputError, OSError) as error:
                yield error, 0.0
        if must_leave:
            self._session = None
            self._hold.close()

    def close(self) -> None:
        child.stop_waiting()
        with self._hold:
            if self._session and not self._is_settled:
                self._settle()

    def _settle(self) -> None:
        assert self._session
        self._is_settled, plan = True, self._request.plan()
        complete_latest(self._request, plan)
        write_reports(self._request.folder, plan)
        self._session.save()
        self._embedding.start()


def _ticks(request: Request, stop: threading.Event | None) -> Iterator[Written]:
    """Wakes several times a second, and says what has changed."""

    def matters(_: watchfiles.Change, path: str) -> bool:
        in_git = "/.git/" in path and not path.endswith("/HEAD")
        return not in_git and not Path(path).is_relative_to(request.folder.path)

    stop = stop or threading.Event()
    events = watchfiles.watch(
        *request.paths,
        watch_filter=matters,
        step=QUIET_MILLISECONDS,
        stop_event=stop,
        rust_timeout=TICK_MILLISECONDS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    # The watches are set on the first step, so that no change during the first build is missed.
    next_check = 0.0
    try:
        for changes in events:
            is_due = len(changes) > MOST_WRITTEN or time.monotonic() > next_check
            yield None if is_due else {Path(path) for _, path in changes}
            next_check = time.monotonic() + CHECK_SECONDS if is_due else next_check
    except (OSError, RuntimeError):
        # The system has run out of watches, or a source has gone.
        while not stop.wait(2):
            yield None
