"""Ask DuckDB, on empty tables, what each step's columns are and which columns it reads."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from codekb.errors import BuildError
from codekb.runner.filters import row_filters
from codekb.runner.functions import declare_functions
from codekb.runner.steps import (
    BLOB_KEY,
    PREVIOUS,
    RAW,
    WORK,
    Project,
    Step,
    relation,
    table_definition,
)

PRUNING = ("unused_columns", "cte_inlining")
"""The only optimizers that may run. The others would use that the tables are empty."""


def analyse(project: Project, sources: Mapping[str, str]) -> None:
    """Fill in the steps that have no columns yet. `sources` has each one's column definitions."""
    with duckdb.connect() as database:
        optimizers = database.sql("from duckdb_optimizers()").fetchall()
        disabled = ",".join(name for (name,) in optimizers if name not in PRUNING)
        database.execute(f"""
            attach ':memory:' as {WORK}; use {WORK}; create schema raw; create schema previous;
            set disabled_optimizers = '{disabled}'; set enable_external_access = false
        """)
        declare_functions(database)
        for name, columns in sources.items():
            database.execute(f"create table {name} ({columns})")
        for step in project.steps.values():
            try:
                _declare(database, project, step, sources)
            except duckdb.Error as error:
                raise BuildError(f"{step.name}: {error}") from None
        for step in project.steps.values():
            _check_confinement(database, project, step)


def _declare(
    database: DuckDBPyConnection, project: Project, step: Step, sources: Mapping[str, str]
) -> None:
    sql, name = _with_tables(step.sql, sources), relation(step.name)
    if step.kind == "table_function":
        database.execute(f"create macro {name}({step.parameters}) as table ({sql}\n)")
        return
    if not step.columns:
        described = database.execute(f"describe from ({sql}\n)").fetchall()
        step.columns = {column: type_ for column, type_, *_ in described}
        step.reads = _reads(database, sql)
        whole = project.without_views(step.sql)
        step.filters = row_filters(database, whole)
        step.only_joins_blobs = _only_joins_blobs(database, whole, project, sources)
    if step.kind == "view":
        database.execute(f"create view {name} as {sql}\n")
    elif step.kind != "test":
        if "change" in step.columns:
            raise BuildError(
                f"{step.name} has a column called change, which updates use themselves"
            )
        database.execute(f"create table {name} {table_definition(step)}")


def _with_tables(sql: str, sources: Iterable[str]) -> str:
    for source in sources:
        sql = sql.replace(relation(source), source)
    return sql


def _only_joins_blobs(
    database: DuckDBPyConnection, sql: str, project: Project, sources: Iterable[str]
) -> bool:
    """Each raw table needs one join on the key. Without those, nothing may read a key."""
    needed = sum(sql.count(relation(source)) for source in project.cached_sources)
    unjoined, joins = re.subn(rf"\w+\.{BLOB_KEY} = \w+\.{BLOB_KEY}", "true", sql)
    if not 0 < joins <= needed:
        return False
    reads = _reads(database, _with_tables(unjoined, sources))
    return not any(BLOB_KEY in columns for columns in reads.values())


def _reads(database: DuckDBPyConnection, sql: str) -> dict[str, list[str]]:
    ((_, plan),) = database.execute(f"explain (format json) from ({sql}\n)").fetchall()
    found: dict[str, set[str]] = {}
    for scan in _scans(json.loads(plan)):
        _, schema, table = scan["Table"].replace('"', "").split(".")
        used = scan.get("Projections") or []
        name = table if schema == "main" else f"{schema}.{table}"
        # A field of a struct is listed after its column.
        columns = (column.partition(".")[0] for column in ([used] if type(used) is str else used))
        found.setdefault(name, set()).update(columns)
    return {name: sorted(columns) for name, columns in sorted(found.items())}


def _scans(operators: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for operator in operators:
        if "Table" in operator["extra_info"]:
            yield operator["extra_info"]
        yield from _scans(operator["children"])


def _check_confinement(database: DuckDBPyConnection, project: Project, step: Step) -> None:
    """A step's `meta` must fit what it reads, and the order of the steps."""
    sliced, reach = project.sliced_inputs(step), step.meta.get("reach", {})
    lookups = step.meta.get("looks_up", ())
    if unread := {*sliced, *reach, *lookups, *step.meta.get("needs_only", ())} - set(step.reads):
        raise BuildError(f"{step.name} names {min(unread)} in its meta, and does not read it")
    facts = set(project.cached_sources).intersection(step.reads)
    if facts and not any(BLOB_KEY in step.reads[name] for name in set(step.reads) - facts):
        raise BuildError(f"{step.name} reads {min(facts)}, and joins it to no file by {BLOB_KEY}")
    for name in lookups:
        if project.steps[name].meta.get("id") not in step.reads[name]:
            raise BuildError(f"{step.name} looks up {name}, and does not read its meta.id")
    queries = [f"select {key} from {_table(name)}" for name, key in sliced.items()]
    if step.kind != "test" and step.has_key:
        queries.append(f"select {step.key} from {relation(step.name)}")
    for name, query in reach.items():
        used = ", ".join(f'"{column}"' for column in step.reads[name])
        queries.append(f"with changed as (select {used}, 1 as change from {name}) from ({query})")
    try:
        consulted = {name for query in queries for name in _reads(database, query)}
    except duckdb.Error as error:
        raise BuildError(f"the meta of {step.name}: {error}") from None
    later = project.downstream([step.name])
    for name in consulted & set(project.steps) - later:
        if step.name not in project.downstream([name]):
            raise BuildError(f"the reach of {step.name} reads {name}, which may run at any time")


def _table(name: str) -> str:
    return name if name.startswith((RAW, PREVIOUS)) else relation(name)
