"""The whole extraction, from a plan to Parquet."""

import time
from collections.abc import Callable
from typing import NamedTuple

from codekb_extract.engine.inventory import take_inventory
from codekb_extract.engine.registry import hooks
from codekb_extract.engine.survey import Survey, survey
from codekb_extract.files.plan import Plan

FEW_BLOBS = 200


class Extracted(NamedTuple):
    tables: dict[str, list[str]]
    """The Parquet files of each raw table."""
    fingerprint: str
    files: int
    parsed: int
    """How many distinct contents were not in the cache."""
    seconds: float
    present: list[str]
    """The readers that some content was given to, and the tables of this build that have rows."""
    small_segments: dict[str, list[int]]
    """The blobs in each small folder of the cache."""


def extract(
    plan: Plan, on_progress: Callable[[int, int], None] | None = None, seen: Survey | None = None
) -> Extracted:
    """Bring the raw tables up to date. `on_progress` gets the files done and their total.

    A caller that has just made a survey of the plan may pass it as `seen`.
    """
    from codekb_extract.engine.run import Run

    started = time.monotonic()
    seen = seen or survey(plan)
    run = Run(plan)
    total, done = seen.file_count, 0

    def on_file() -> None:
        nonlocal done
        done += 1
        if on_progress and done % 200 == 0:
            on_progress(done, total)

    take_inventory(run, seen, on_file)
    for collect in hooks("collect"):
        collect(run)
    tables = {name: list(map(str, files)) for name, files in run.finish().items()}
    # The files may come back to the state that was surveyed, and must then be read again.
    fingerprint = "changed while it was read" if run.met_changes else seen.fingerprint
    small = {str(s.folder): list(s.keys) for s in run.cache.segments if len(s.keys) < FEW_BLOBS}
    seconds = time.monotonic() - started
    return Extracted(tables, fingerprint, total, run.parsed, seconds, run.present(), small)
