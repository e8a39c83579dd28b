"""Rebuild a graph whenever its sources change, in one process that keeps dbt loaded."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import watchfiles

from codekb.build import extraction
from codekb.build.background import BackgroundEmbedding
from codekb.build.driver import Outcome, building
from codekb.build.request import Request
from codekb.errors import BuildError, InputError
from codekb.web.backup import reconcile
from codekb_extract.survey import survey

QUIET_MILLISECONDS = 50
"""How long files must be still before a build starts, so that a branch switch is one change."""
CHECK_SECONDS = 15
"""How often to look for what no file event tells, such as a commit in a linked worktree."""


def watch(
    request: Request,
    on_progress: Callable[[str], None] = lambda _: None,
    stop: threading.Event | None = None,
) -> Iterator[tuple[Outcome | Exception, float]]:
    """Build now and after each change, giving what came of it and the seconds that it took."""
    try:
        yield from _builds(request, on_progress, stop)
    finally:
        extraction.stop_waiting()


def _builds(
    request: Request, on_progress: Callable[[str], None], stop: threading.Event | None
) -> Iterator[tuple[Outcome | Exception, float]]:
    embedding = BackgroundEmbedding(request)
    has_built, failed_on = False, None
    for _ in _changes(request, stop):
        started = time.monotonic()
        state = None
        with ExitStack() as saving:
            try:
                request = request.as_remembered() if has_built else request
                reconcile(request.folder)  # The survey reads the added pages.
                seen = survey(request.plan())
                # A build that failed is tried again only once its input has changed.
                if (state := seen.fingerprint) == failed_on:
                    continue
                outcome = saving.enter_context(building(request, on_progress, seen=seen))
            except (BuildError, InputError, OSError) as error:
                if (cause := state or str(error)) != failed_on:
                    yield error, time.monotonic() - started
                failed_on = cause
                continue
            if outcome.extracted or failed_on or not has_built:
                embedding.start()
                yield outcome, time.monotonic() - started
            if not request.options.get("scheduler"):
                extraction.start_ahead()
        has_built, failed_on = True, None


def _changes(request: Request, stop: threading.Event | None) -> Iterator[None]:
    """Wakes within a second, and then whenever something may have changed."""

    def matters(_: watchfiles.Change, path: str) -> bool:
        in_git = "/.git/" in path and not path.endswith("/HEAD")
        return not in_git and not Path(path).is_relative_to(request.folder.path)

    stop = stop or threading.Event()
    events = watchfiles.watch(
        *request.paths,
        watch_filter=matters,
        step=QUIET_MILLISECONDS,
        stop_event=stop,
        rust_timeout=1000,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    # The watches are set on the first step, so that no change during the first build is missed.
    try:
        for tick, changes in enumerate(events):
            if changes or tick % CHECK_SECONDS == 0:
                yield
    except (OSError, RuntimeError):
        # The system has run out of watches, or a source has gone.
        while not stop.wait(2):
            yield
