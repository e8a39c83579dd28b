"""Shortcuts from a model's file to its SQL."""

import marshal
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib.metadata import version
from types import CodeType
from typing import Any

from dbt import compilation
from dbt_common.clients.jinja import MacroFuzzEnvironment

from codekb.build import user_cache
from codekb.build.project import project_version
from codekb.build.shortcuts.replacing import replaced

LEADING_COMMENTS = r"(?:\s+|--[^\n]*\n|/\*.*?\*/)*+"
OPENING = re.compile(
    rf"{LEADING_COMMENTS}(with\b(?:\s+recursive\b)?)?\s*", re.IGNORECASE | re.DOTALL
)
STORED_SQL = "compiled-sql"


def quick_injection() -> AbstractContextManager[None]:
    return replaced(compilation, "inject_ctes_into_sql", _inject_ctes)


def _inject_ctes(sql: str, ctes: Sequence[Any]) -> str:
    """As dbt puts ephemeral models into a query, but without parsing all of it with sqlparse."""
    opening = OPENING.match(sql)
    if not ctes or not opening:
        return sql
    head, rest = sql[: opening.end()], sql[opening.end() :]
    injected = ", ".join(cte.sql for cte in ctes)
    return f"{head}{injected}, {rest}" if opening[1] else f"{head}with{injected} {rest}"


@contextmanager
def stored_templates() -> Iterator[None]:
    """Keep the Python code that Jinja compiles each model and macro to."""
    name = f"templates-{version('jinja2')}-{version('dbt-common')}"
    stored: dict[tuple[str, str], CodeType] = _load(name)
    used: dict[tuple[str, str], CodeType] = {}
    compile_template = MacroFuzzEnvironment.compile

    def compile_once(environment: Any, source: Any, *args: Any, **options: Any) -> Any:
        if args or options or not isinstance(source, str):
            return compile_template(environment, source, *args, **options)
        key = type(environment).__name__, source
        used[key] = used.get(key) or stored.get(key) or compile_template(environment, source)
        return used[key]

    with replaced(MacroFuzzEnvironment, "compile", compile_once):
        yield
    if not used.keys() <= stored.keys():
        # What this run did not use stays while it is the lesser part, for the next full parse.
        user_cache.save(name, marshal.dumps(stored | used if len(stored) < 4 * len(used) else used))


@contextmanager
def stored_sql() -> Iterator[None]:
    """Keep the SQL of each model and data test, which depends on the project's files alone."""
    release = f"{project_version()}-{version('dbt-core')}-{version('dbt-duckdb')}"
    stored: dict[str, tuple[str, list[str]]] = _load(STORED_SQL).get(release, {})
    count = len(stored)
    compile_code = compilation.Compiler._compile_code

    def compile_once(compiler: Any, node: Any, *args: Any) -> Any:
        if node.resource_type not in ("model", "test"):
            return compile_code(compiler, node, *args)
        if node.unique_id not in stored:
            compile_code(compiler, node, *args)
            stored[node.unique_id] = node.compiled_code, [cte.id for cte in node.extra_ctes]
        node.compiled_code, ephemerals = stored[node.unique_id]
        for ephemeral in ephemerals:
            node.set_cte(ephemeral, None)
        node.compiled = True
        return node

    with replaced(compilation.Compiler, "_compile_code", compile_once):
        yield
    if len(stored) > count:
        user_cache.save(STORED_SQL, marshal.dumps({release: stored}))


def _load(name: str) -> dict[Any, Any]:
    return dict(marshal.loads(content)) if (content := user_cache.load(name)) else {}
