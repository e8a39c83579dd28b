"""Edit policies without a graph: the model `int_paths_zoned`, run on a layout in memory."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

import duckdb

from codekb.build.compiled import compiled_project
from codekb.check.layout import Layout
from codekb.quoting import identifier, literal
from codekb.runner.compiling import source_definitions
from codekb.runner.steps import RAW, WORK, relation, table_definition
from codekb_extract.api.facts import TABLES
from codekb_extract.engine.inventory import repository_rows
from codekb_extract.files.plan import Repository
from codekb_extract.files.zones import ZONES
from codekb_extract.subjects.odoo.tables import Manifest

Record = dict[str, Any]


def edit_policies(repository: Repository, layout: Layout, paths: Collection[str]) -> dict[str, str]:
    """The policy of each of these files. One that the layout lacks changes no other's."""
    if not paths:
        return {}
    steps, sources = compiled_project().steps, source_definitions()
    files, zoned = steps["stg_files"], steps["int_paths_zoned"]
    records = _raw_records(repository, layout)
    records["int_files_classified"] = [{"repo": repository.name, "path": path} for path in paths]

    with duckdb.connect() as database:
        database.execute(f"attach ':memory:' as {WORK}; use {WORK}; create schema raw")
        for step in (files, zoned):
            sql = step.sql
            for name in step.reads.keys() - {files.name}:
                columns = f"({sources[name]})" if name in sources else table_definition(steps[name])
                database.execute(f"create table {name} {columns}")
                _insert(database, name, records[name])
                sql = sql.replace(relation(name), name)
            database.execute(f"create table {step.name} as {sql}\n")
        policies = dict(database.execute(f"select path, edit_policy from {zoned.name}").fetchall())
    # A name that is not UTF-8 comes back as `literal` has spelled it.
    return {path: policies[path.encode(errors="replace").decode()] for path in paths}


def _raw_records(repository: Repository, layout: Layout) -> dict[str, list[Record]]:
    """By table, as much as the zones need of what an extraction would give."""
    records = defaultdict(list)
    for row in (*ZONES, *repository_rows(repository, layout.clones)):
        records[RAW + TABLES[type(row)].name].append(row._asdict())
    for key, path in enumerate(layout.paths | layout.manifests.keys()):
        records[f"{RAW}files"].append({"repo": repository.name, "path": path, "blob_key": key})
        if manifest := layout.manifests.get(path):
            records[RAW + TABLES[Manifest].name].append({"blob_key": key, **manifest._asdict()})
    return records


def _insert(database: duckdb.DuckDBPyConnection, table: str, records: Sequence[Record]) -> None:
    """Each column goes in as one JSON list, which DuckDB reads much faster than literals."""
    if records:
        lists = {c: json.dumps([r[c] for r in records], ensure_ascii=False) for c in records[0]}
        columns = (
            f"unnest({literal(values)}::json::varchar[]) as {identifier(column)}"
            for column, values in lists.items()
        )
        database.execute(f"insert into {table} by name select {', '.join(columns)}")
