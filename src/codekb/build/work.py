"""The work database: where the models are built, and stay for the next build to update."""

import json
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from codekb.quoting import literal
from codekb.runner.steps import WORK, Project

SMALL_BLOCK_BYTES = 32768
"""Each table takes whole blocks, and most tables of a small repository hold a few rows."""
ROWS_PER_GROUP = 30720
"""DuckDB writes a group as soon as it is full, and all the rest on one core at the very end."""


@dataclass
class Basis:
    """What the tables were made from. It is stored with them, and only while they fit it."""

    version: str
    """Of the project, the extractor and DuckDB."""
    files: Mapping[str, Sequence[str]]
    """The Parquet files of each raw table."""
    digests: Mapping[str, str]
    """Of the raw tables that describe one build."""
    present: Sequence[str]
    """What the `only_with` of a model can ask for."""
    generation: str | None = None
    """The one that holds these very tables. None where they were not published."""
    unfinished: Sequence[str] = ()
    offended: Sequence[str] = ()
    """The tests that returned rows."""

    @classmethod
    def load(cls, database: DuckDBPyConnection) -> "Basis | None":
        try:
            ((stored,),) = database.execute(f"from {WORK}.last_build").fetchall()
            return cls(**json.loads(stored))
        except (duckdb.CatalogException, ValueError, TypeError):
            return None

    def fits(self, database: DuckDBPyConnection, project: Project) -> bool:
        """A user's project can have plain dbt give codekb's models another schema or form."""
        if self.generation:
            return True
        steps = (step for step in project.steps.values() if step.name not in self.unfinished)
        wanted = {step.name: step.kind for step in steps if step.kind in ("table", "view")}
        return wanted.items() <= relation_kinds(database).items()

    def store(self, database: DuckDBPyConnection) -> None:
        text = literal(json.dumps(asdict(self)))
        database.execute(f"create or replace table {WORK}.last_build as select {text} as basis")

    @staticmethod
    def forget(database: DuckDBPyConnection) -> None:
        database.execute(f"drop table if exists {WORK}.last_build")


def relation_kinds(database: DuckDBPyConnection) -> dict[str, str]:
    """By name, whether each relation of the database in use is a `table` or a `view`."""
    here = "where database_name = current_database() and schema_name = 'main'"
    found = database.execute(f"""
        select table_name, 'table' from duckdb_tables() {here}
        union all select view_name, 'view' from duckdb_views() {here}
    """)
    return dict(found.fetchall())


def settings(file: Path, memory_limit: str | None) -> dict[str, Any]:
    """DuckDB's settings for a build."""
    return {
        "temp_directory": f"{file}.tmp",
        "autoinstall_known_extensions": False,
        # Compressing tables that are rebuilt so often costs more than it saves.
        "force_compression": "uncompressed",
        "checkpoint_threshold": "1TB",
        # Merging row groups would rewrite a table's end after every edit.
        "max_vacuum_tasks": 0,
        # Rows that wait in memory would spill to disk first, and then be written again.
        "write_buffer_row_group_count": 1,
        # On these models the two cost more than they save.
        "disabled_optimizers": "compressed_materialization,common_subplan",
        # The facts are read once, and a cache of them would only crowd the tables.
        "enable_external_file_cache": False,
    } | ({"memory_limit": memory_limit} if memory_limit else {})


def host_path() -> str:
    """The database to connect to. Only a file that is attached can do without a log."""
    return f":memory:{uuid.uuid4().hex}"


def attach(host: DuckDBPyConnection, file: Path, *, is_small: bool = False) -> None:
    """Open the work database, or an empty one where it is damaged."""
    # With no log, a build that is killed leaves the file as the last one did.
    options = f"recovery_mode no_wal_writes, row_group_size {ROWS_PER_GROUP}"
    if is_small and not file.exists():
        options += f", block_size {SMALL_BLOCK_BYTES}"
    statement = f"attach {literal(file)} as {WORK} ({options}); use {WORK}"
    try:
        host.execute(statement)
    except (duckdb.IOException, duckdb.SerializationException) as error:
        if "Could not set lock" in str(error):
            raise
        remove(file)
        host.execute(statement)


def remove(file: Path) -> None:
    for part in (file, Path(f"{file}.wal")):
        part.unlink(missing_ok=True)
