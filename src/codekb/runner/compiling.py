"""Have dbt compile the project, and keep the result as steps.

It runs as a program of its own, since dbt takes seconds to import and then stays in memory:

    python -m codekb.runner.compiling FOLDER FILE
"""

import gc
import json
import os
import shutil
import sys
from datetime import datetime
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

import duckdb

from codekb.errors import BuildError
from codekb.folder import holds, write_atomically
from codekb.project import contract_columns, project_dir, project_version
from codekb.quoting import definitions, identifier, literal
from codekb.runner.analysis import analyse
from codekb.runner.manifest import steps_of
from codekb.runner.reuse import CompiledNodes
from codekb.runner.steps import PREVIOUS, RAW, WORK, Project
from codekb_extract.api import symbols  # noqa: F401  It declares a raw table.
from codekb_extract.api.facts import TABLES
from codekb_extract.engine import inventory  # noqa: F401  It declares raw tables.
from codekb_extract.engine.registry import subjects
from codekb_extract.engine.survey import hash_files

MOST_SELECTED = 100
"""Past this many nodes, compiling them all is quicker than picking them out."""
SCALARS = {
    int: "int4",
    float: "double",
    str: "text",
    bool: "bool",
    bytes: "blob",
    datetime: "timestamp",
}


def compile_project(scratch: Path) -> Project:
    """dbt keeps its parse in `scratch`, which makes the next time quicker."""
    # It does not always follow a change to a macro into the models' `meta`.
    macros = hash_files((project_dir() / "macros").rglob("*.*"))
    if not holds(scratch / "macros.hash", macros):
        shutil.rmtree(scratch / "target", ignore_errors=True)
        write_atomically(scratch / "macros.hash", macros)
    database = scratch / f"{WORK}.duckdb"
    database.unlink(missing_ok=True)
    # With no plugin, dbt needs neither a graph nor a repository.
    output = {"type": "duckdb", "path": str(database), "threads": 1}
    profile = {"codekb": {"target": "build", "outputs": {"build": output}}}
    (scratch / "profiles.yml").write_text(json.dumps(profile))
    steps = steps_of(_compiled_manifest(project_dir(), scratch))
    with duckdb.connect(database) as seeded:
        for step in steps.values():
            if step.kind == "table" and not step.sql:
                step.sql = _as_query(seeded.table(step.name))
    subjects()
    cached = sorted(RAW + table.name for table in TABLES.values() if table.cached)
    project = Project(project_version(), steps, cached)
    analyse(project, source_definitions())
    return project


def source_definitions() -> dict[str, str]:
    """The columns of each source, as `create table` takes them."""
    subjects()
    raw = {
        RAW + table.name: "blob_key bigint, " * table.cached + _fields(table.row_type)
        for table in TABLES.values()
    }
    return raw | {PREVIOUS + name: definitions(own) for name, own in contract_columns().items()}


def _compiled_manifest(project: Path, scratch: Path) -> dict[str, Any]:
    """dbt also loads the seeds into the profile's database."""
    from dbt.cli.main import dbtRunner

    flags = [
        *("--project-dir", str(project), "--profiles-dir", str(scratch)),
        *("--target-path", str(scratch / "target"), "--log-path", str(scratch / "logs")),
        *("--log-level", "none", "--log-level-file", "none", "--no-send-anonymous-usage-stats"),
    ]

    def run(*command: str, parse: Any = None) -> Any:
        result = dbtRunner(parse).invoke([*command, *flags])
        if not result.success:
            causes = [result.exception] if result.exception else [r.message for r in result.result]
            raise BuildError(
                f"dbt {command[0]} failed: {'; '.join(map(str, filter(None, causes)))}"
            )
        return result.result

    def written() -> dict[str, Any]:
        return dict(json.loads((scratch / "target" / "manifest.json").read_bytes()))

    parse = run("parse")
    manifest = written()
    nodes = CompiledNodes(scratch / "target" / "compiled_nodes.json", manifest)
    run("seed", "--no-write-json", parse=parse)
    if selectors := nodes.selectors:
        selection = ["--select", *selectors] if len(selectors) < MOST_SELECTED else []
        run("compile", "--indirect-selection=empty", *selection, parse=parse)
        manifest = written()
    nodes.complete(manifest)
    return manifest


def _as_query(table: duckdb.DuckDBPyRelation) -> str:
    """A query that gives the same rows."""
    columns = [identifier(name) for name in table.columns]
    casts = ", ".join(f"{c}::{type_} as {c}" for c, type_ in zip(columns, table.types, strict=True))
    as_text = table.select(", ".join(f"{column}::varchar" for column in columns)).fetchall()
    rows = ", ".join(f"({literal(row)[1:-1]})" for row in as_text or [(None,) * len(columns)])
    values = f"(values {rows}) as seed ({', '.join(columns)})"
    return f"select {casts} from {values} limit {len(as_text)}"


def _fields(row_type: type) -> str:
    hints = get_type_hints(row_type, include_extras=True)
    return ", ".join(f"{identifier(name)} {_sql_type(hint)}" for name, hint in hints.items())


def _sql_type(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return str(arguments[1])
    if origin in (Union, UnionType):
        return _sql_type(next(argument for argument in arguments if argument is not NoneType))
    if origin is not None:
        return f"{_sql_type(arguments[0])}[]"
    return SCALARS.get(hint) or f"struct({_fields(hint)})"


def _main() -> None:
    scratch, file = map(Path, sys.argv[1:])
    gc.disable()  # dbt's objects stay to its end, and each collection would walk them all.
    # These are meant for another project.
    for name in [name for name in os.environ if name.startswith("DBT_")]:
        del os.environ[name]
    try:
        write_atomically(file, compile_project(scratch).dump())
    except BuildError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    _main()
