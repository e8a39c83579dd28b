"""What has changed since the build whose tables the work database holds.

The `table` materialization carries this on from model to model: see docs/incremental.md.
"""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from codekb.build.project import project_version
from codekb.quoting import exact_file, identifier, literal
from codekb_extract.survey import extractor_version

RawTables = Mapping[str, Sequence[str]]
Basis = dict[str, Any]
"""What a build's tables were made from."""


def attach_changes(database: DuckDBPyConnection) -> None:
    """Until `find_changes` fills it, every table is built afresh. A table's last state counts."""
    database.execute("""
        attach ':memory:' as changes;
        create table changes.states (name text, state text)
    """)


def basis_of(tables: RawTables, target: str, work: Path) -> Basis:
    """The tables that are written anew for each build lie in `work`. The others never change."""
    return {
        "version": _version(),
        "target": target,
        "tables": tables,
        "digests": {
            name: hashlib.sha256(Path(file).read_bytes()).hexdigest()
            for name, (file, *_) in tables.items()
            if Path(file).is_relative_to(work)
        },
    }


def last_basis(database: DuckDBPyConnection, target: str | None = None) -> Basis | None:
    """That of the last build, if it ran to its end and was one of this release, for `target`."""
    try:
        ((stored,),) = database.sql("from last_build").fetchall()
    except duckdb.CatalogException:
        return None
    basis = dict(json.loads(stored))
    return basis if basis["version"] == _version() and target in (None, basis["target"]) else None


def replace_basis(database: DuckDBPyConnection, basis: Basis) -> None:
    """The tables fit no basis until the end hook makes this one `last_build`."""
    database.execute(f"""
        drop table if exists last_build;
        create table changes.this_build as select {literal(json.dumps(basis))} as basis
    """)


def find_changes(database: DuckDBPyConnection, old: Basis, new: Basis) -> bool:
    """Fill `changes`, and say whether the tables can be updated from it."""
    # A segment that is gone was pruned or damaged, and cannot say what it held.
    if not (
        all(os.path.exists(file) for files in old["tables"].values() for file in files)
        and _find_edited_files(database, new["tables"]["files"])
    ):
        return False
    states, cached = {"build": "changed"}, {}
    for name, files in new["tables"].items():
        digest = new["digests"].get(name)
        if digest == old["digests"].get(name):
            states[f"raw.{name}"] = "same"
            if not digest:
                cached[f"raw.{name}"] = _parquet(sorted({*files, *old["tables"][name]}))
    states |= dict.fromkeys(_with_edited_blobs(database, cached), "changed")
    states |= dict.fromkeys(_with_edited_blobs(database, _tables_with_blobs(database)), "stale")
    rows = ", ".join(f"({literal(name)}, {literal(state)})" for name, state in states.items())
    database.execute(f"insert into changes.states values {rows}")
    return True


def _find_edited_files(database: DuckDBPyConnection, files: Sequence[str]) -> bool:
    """False where a file came or went, which moves the id of every file after it."""
    database.execute(f"""
        create table changes.edited as
        select before.file_id, before.blob_key as old_key, after.blob_key as new_key
        from stg_files as before full join {_parquet(files)} as after using (repo, path)
        where old_key is distinct from new_key
    """)
    unpaired = database.sql("from changes.edited where old_key is null or new_key is null limit 1")
    return not unpaired.fetchall()


def _with_edited_blobs(database: DuckDBPyConnection, relations: Mapping[str, str]) -> list[str]:
    """Those that have a row for what an edited file held or holds."""
    edited = "select unnest([old_key, new_key]) from changes.edited"
    probes = (
        f"(select {literal(name)} from {relation} where blob_key in ({edited}) limit 1)"
        for name, relation in relations.items()
    )
    query = " union all ".join(probes)
    return [name for (name,) in database.sql(query).fetchall()] if query else []


def _tables_with_blobs(database: DuckDBPyConnection) -> dict[str, str]:
    names = database.sql("""
        select table_name from duckdb_columns() semi join duckdb_tables() using (table_oid)
        where database_name = current_database() and column_name = 'blob_key'
    """)
    return {name: identifier(name) for (name,) in names.fetchall()}


def _parquet(files: Sequence[str]) -> str:
    return f"read_parquet([{', '.join(map(exact_file, files))}])"


def _version() -> str:
    return f"{project_version()}-{extractor_version()}-{duckdb.__version__}"
