"""`codekb build`: `dbt build`, skipped where nothing changed and told in a few lines."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from codekb.build import repair, shortcuts
from codekb.build.invoke import invoke_dbt
from codekb.build.request import Request
from codekb.build.session import Session
from codekb.errors import BuildError, InputError
from codekb_extract.pipeline import Extracted
from codekb_extract.plan import Plan
from codekb_extract.settings import unused_tables
from codekb_extract.survey import Survey

QUIET_BUILD = (
    "build",
    "--no-write-json",
    "--use-fast-test-edges",
    *("--log-level", "none"),
    *("--log-level-file", "none"),
)
DAMAGE = re.compile("Corrupt database file|Could not read|(Serialization|INTERNAL|FATAL) Error")
"""What DuckDB says on meeting a damaged block of the last build's tables."""


@dataclass
class Outcome:
    extracted: Extracted | None = None
    """None where the graph was up to date already."""
    warnings: list[str] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)
    """By stage, and under its own name for each model and test."""
    is_incremental: bool = False
    """Whether the tables of the last build were updated, and not built afresh."""


def build(
    request: Request,
    on_progress: Callable[[str], None] = lambda _: None,
    *,
    force: bool = False,
    seen: Survey | None = None,
) -> Outcome:
    """Build and publish the graph. Raises InputError or BuildError, leaving the last good one.

    It embeds nothing: `vectors.embed_graph` does that afterwards, so the graph need not wait.
    A caller that has just surveyed the files may pass that as `seen`.
    """
    with building(request, on_progress, force=force, seen=seen) as outcome:
        return outcome


@contextmanager
def building(
    request: Request,
    on_progress: Callable[[str], None],
    *,
    force: bool = False,
    seen: Survey | None = None,
) -> Iterator[Outcome]:
    """As `build`, but the block runs once the graph is published, before the work is saved."""
    with Session(request.without_embedding(), on_progress) as session:
        if not force and session.is_up_to_date(seen):
            session.write_reports()
            yield Outcome(warnings=_about_settings(session.plan))
            return
        if force:
            repair.remove_work_folders(session.folder)
        # The files are read while dbt starts.
        session.start_extraction()
        session.prepare()
        session.is_thrifty = session.work.is_held = True
        if force:
            session.discard_work()
        with shortcuts.for_a_quiet_build(Listener.HEARD):
            yield _run_dbt_or_start_again(session)


def _run_dbt_or_start_again(session: Session) -> Outcome:
    try:
        return _run_dbt(session)
    except BuildError as error:
        if "Out of Memory" in str(error) and "memory_limit" not in session.request.options:
            session.is_thrifty = False
        elif not DAMAGE.search(str(error)):
            raise
    session.error = None
    session.discard_work()
    return _run_dbt(session)


def _run_dbt(session: Session) -> Outcome:
    from codekb.build.shortcuts.keeping import kept_project
    from codekb.build.shortcuts.scheduling import followed_by

    listener, progress, started = Listener(), Progress(session), time.monotonic()
    with followed_by(progress), kept_project() as manifest:
        result = invoke_dbt(session, QUIET_BUILD, [listener], manifest)
        if isinstance(result.exception, KeyboardInterrupt):
            raise result.exception
        if isinstance(session.error, InputError | BuildError | KeyboardInterrupt):
            raise session.error
        if not (session.published and result.success):
            causes = [*listener.errors, *listener.notes] or [str(session.error or result.exception)]
            raise BuildError("\n".join(causes))
    seconds = session.seconds | {"dbt": time.monotonic() - started} | progress.seconds
    warnings = listener.notes + _about_settings(session.plan)
    return Outcome(session.extracted, warnings, seconds, session.is_incremental)


def _about_settings(plan: Plan) -> list[str]:
    return unused_tables(plan.kb_dir, [repository.root for repository in plan.repositories])


class Listener:
    """Takes errors and the hooks' messages from dbt's events."""

    HEARD = frozenset({"JinjaLogInfo", "RunResultError"})

    def __init__(self) -> None:
        self.errors: list[str] = []
        self.notes: list[str] = []

    def __call__(self, event: Any) -> None:
        name, data = event.info.name, event.data
        if name == "JinjaLogInfo":
            self.notes.append(data.msg)
        elif name == "RunResultError" and not data.msg.startswith("Got "):
            self.errors.append(data.msg.strip())


class Progress:
    """Tells of each node that starts, times it, and shares the cores among those that run."""

    def __init__(self, session: Session) -> None:
        self.seconds: dict[str, float] = {}
        self._session = session
        self._running: set[str] = set()

    @contextmanager
    def __call__(self, runner: Any) -> Iterator[None]:
        node, started = runner.node, time.monotonic()
        self._session.on_progress(f"Building {runner.node_index}/{runner.num_nodes} {node.name}")
        self._running.add(node.unique_id)
        self._session.work.share_cores(len(self._running))
        yield
        self._running.discard(node.unique_id)
        self._session.work.share_cores(len(self._running))
        self.seconds[f"{node.resource_type}:{node.name}"] = time.monotonic() - started
