"""Spare dbt work whose result is known, when codekb runs it in its own process.

None of this changes a byte of the SQL that runs; plain `dbt build` does without it. It leans on
internals of the dbt release that pyproject.toml pins.
"""

import gc
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from codekb_extract.processes import hide


@contextmanager
def for_any_command() -> Iterator[None]:
    with _rare_collections():
        from codekb.build.shortcuts import compiling

        with compiling.quick_injection(), compiling.stored_templates():
            yield


@contextmanager
def for_a_quiet_build(heard: Collection[str]) -> Iterator[None]:
    """For a build with the default target and no logs. `heard` names the events that it needs."""
    with _rare_collections():
        from codekb.build.shortcuts import compiling, running, scheduling

        with (
            compiling.stored_sql(),
            running.only_events(heard),
            running.shared_result_types(),
            running.relations_by_name(),
            scheduling.longest_chain_first(),
        ):
            yield


@contextmanager
def for_a_last_build() -> Iterator[None]:
    """For a process that ends after it, and so need not collect what dbt leaves behind."""
    show_pandas = hide("pandas")
    try:
        with _rare_collections():
            yield
            gc.freeze()
    finally:
        show_pandas()


@contextmanager
def _rare_collections() -> Iterator[None]:
    """dbt makes a million objects that stay to its end, and each collection walks them all."""
    thresholds = gc.get_threshold()
    gc.set_threshold(2_000_000, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
