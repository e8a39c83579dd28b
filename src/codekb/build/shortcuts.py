"""Spare dbt work whose result is known, when codekb runs it in its own process.

None of this changes a byte of the SQL that runs; plain `dbt build` does without it. It leans on
internals of the dbt release that pyproject.toml pins.
"""

import gc
import marshal
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from types import CodeType
from typing import Any

from codekb.build import user_cache

LEADING_COMMENTS = r"(?:\s+|--[^\n]*\n|/\*.*?\*/)*+"
OPENING = re.compile(
    rf"{LEADING_COMMENTS}(with\b(?:\s+recursive\b)?)?\s*", re.IGNORECASE | re.DOTALL
)


@contextmanager
def shortcuts() -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(_rare_collections())
        from dbt import compilation

        stack.enter_context(_replaced(compilation, "inject_ctes_into_sql", inject_ctes))
        stack.enter_context(_stored_templates())
        yield


def inject_ctes(sql: str, ctes: Sequence[Any]) -> str:
    """As dbt puts ephemeral models into a query, but without parsing all of it with sqlparse."""
    opening = OPENING.match(sql)
    if not ctes or not opening:
        return sql
    head, rest = sql[: opening.end()], sql[opening.end() :]
    injected = ", ".join(cte.sql for cte in ctes)
    return f"{head}{injected}, {rest}" if opening[1] else f"{head}with{injected} {rest}"


@contextmanager
def _rare_collections() -> Iterator[None]:
    """dbt's start makes a million objects that stay, and each collection walks them all."""
    thresholds = gc.get_threshold()
    gc.set_threshold(300_000, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@contextmanager
def _stored_templates() -> Iterator[None]:
    """Keep the Python code that Jinja compiles each model and macro to."""
    from dbt_common.clients.jinja import MacroFuzzEnvironment

    name = f"templates-{version('jinja2')}-{version('dbt-common')}"
    stored: dict[tuple[str, str], CodeType] = marshal.loads(
        user_cache.load(name) or marshal.dumps({})
    )
    used: dict[tuple[str, str], CodeType] = {}
    compile_template = MacroFuzzEnvironment.compile

    def compile_once(environment: Any, source: Any, *args: Any, **options: Any) -> Any:
        if args or options or not isinstance(source, str):
            return compile_template(environment, source, *args, **options)
        key = type(environment).__name__, source
        used[key] = used.get(key) or stored.get(key) or compile_template(environment, source)
        return used[key]

    with _replaced(MacroFuzzEnvironment, "compile", compile_once):
        yield
    if not used.keys() <= stored.keys():
        # What this run did not use stays while it is the lesser part, for the next full parse.
        user_cache.save(name, marshal.dumps(stored | used if len(stored) < 4 * len(used) else used))


@contextmanager
def _replaced(owner: Any, name: str, replacement: Any) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, replacement)
    try:
        yield
    finally:
        setattr(owner, name, original)
