"""`codekb build`: `dbt build`, skipped where nothing changed and told in a few lines."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from codekb.build import shortcuts
from codekb.build.invoke import invoke_dbt
from codekb.build.request import Request
from codekb.build.session import Session
from codekb.errors import BuildError, InputError
from codekb_extract.pipeline import Extracted
from codekb_extract.plan import Plan
from codekb_extract.settings import unused_tables

QUIET_BUILD = (
    "build",
    "--no-write-json",
    *("--log-level", "none"),
    *("--log-level-file", "none"),
)


@dataclass
class Outcome:
    extracted: Extracted | None = None
    """None where the graph was up to date already."""
    warnings: list[str] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)
    """By stage, and under its own name for each model and test."""


def build(
    request: Request,
    on_progress: Callable[[str], None] = lambda _: None,
    *,
    force: bool = False,
    fingerprint: str | None = None,
) -> Outcome:
    """Build and publish the graph. Raises InputError or BuildError, leaving the last good one.

    It embeds nothing: `vectors.embed_graph` does that afterwards, so the graph need not wait.
    A caller that has just surveyed the files may pass their `fingerprint`.
    """
    with Session(request.without_embedding(), on_progress) as session:
        if not force and session.is_up_to_date(fingerprint):
            session.write_reports()
            return Outcome(warnings=_about_settings(session.plan))
        # The files are read while dbt starts.
        session.start_extraction()
        session.is_thrifty = True
        try:
            return _run_dbt(session)
        except BuildError as error:
            if "Out of Memory" not in str(error) or "memory_limit" in request.options:
                raise
        session.is_thrifty, session.error = False, None
        return _run_dbt(session)


def _run_dbt(session: Session) -> Outcome:
    session.remove_database()
    listener = Listener(session.on_progress)
    started = time.monotonic()
    with shortcuts.for_a_quiet_build(listener.HEARD):
        result = invoke_dbt(session, QUIET_BUILD, [listener])
    if isinstance(result.exception, KeyboardInterrupt):
        raise result.exception
    if isinstance(session.error, InputError | BuildError | KeyboardInterrupt):
        raise session.error
    if not (session.published and result.success):
        causes = [*listener.errors, *listener.notes] or [str(session.error or result.exception)]
        raise BuildError("\n".join(causes))
    seconds = session.seconds | {"dbt": time.monotonic() - started} | listener.seconds
    return Outcome(session.extracted, listener.notes + _about_settings(session.plan), seconds)


def _about_settings(plan: Plan) -> list[str]:
    return unused_tables(plan.kb_dir, [repository.root for repository in plan.repositories])


class Listener:
    """Takes progress, errors and the hooks' messages from dbt's events."""

    HEARD = frozenset({"LogStartLine", "NodeFinished", "JinjaLogInfo", "RunResultError"})

    def __init__(self, on_progress: Callable[[str], None]) -> None:
        self.on_progress = on_progress
        self.errors: list[str] = []
        self.notes: list[str] = []
        self.seconds: dict[str, float] = {}

    def __call__(self, event: Any) -> None:
        name, data = event.info.name, event.data
        if name == "LogStartLine":
            self.on_progress(f"Building {data.index}/{data.total} {data.node_info.node_name}")
        elif name == "NodeFinished":
            node = data.node_info
            self.seconds[f"{node.resource_type}:{node.node_name}"] = data.run_result.execution_time
        elif name == "JinjaLogInfo":
            self.notes.append(data.msg)
        elif name == "RunResultError" and not data.msg.startswith("Got "):
            self.errors.append(data.msg.strip())
