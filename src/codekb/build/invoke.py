"""Run a dbt command on the installed project, keeping all that it writes in the graph's folder."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from codekb.build import user_cache
from codekb.build.session import Session
from codekb.folder import write_atomically
from codekb.project import project_dir

if TYPE_CHECKING:
    from dbt.cli.main import dbtRunnerResult

PARSE_FILE = "partial_parse.msgpack"


def invoke_dbt(session: Session, args: Sequence[str]) -> "dbtRunnerResult":
    target = target_dir(session)
    # As defaults in the environment, these suit every dbt command and yield to the user's flags.
    defaults = {
        "DBT_PROJECT_DIR": str(project_dir()),
        "DBT_PROFILES_DIR": str(project_dir()),
        "DBT_TARGET_PATH": str(target),
        "DBT_LOG_PATH": str(session.folder.work / "logs"),
        "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
    }
    with (
        _dbt_environment(defaults),
        _shared_parse(target / PARSE_FILE, args),
    ):
        from dbt.cli.main import dbtRunner

        try:
            return dbtRunner().invoke(list(args))
        finally:
            close_database()


def target_dir(session: Session) -> Path:
    return session.folder.work / "target"


@contextmanager
def _dbt_environment(values: dict[str, str]) -> Iterator[None]:
    """The user's DBT_ variables are meant for another project, so they are set aside."""
    saved = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("DBT_")}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            del os.environ[name]
        os.environ.update(saved)


@contextmanager
def _shared_parse(own: Path, args: Sequence[str]) -> Iterator[None]:
    """Start from the user's copy of dbt's parse, which has a checksum. dbt checks that it fits."""
    # A parse for another target or other variables would fit no later build.
    is_plain = not any(arg.startswith(("-t", "--target", "--vars")) for arg in args)
    shared = user_cache.load(own.name)
    if not shared:
        own.unlink(missing_ok=True)  # dbt does not always follow a change to a macro.
    elif not own.exists() or (is_plain and own.read_bytes() != shared):
        own.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(own, shared)
    before = own.stat().st_mtime_ns if own.exists() else None
    yield
    if is_plain and own.exists() and own.stat().st_mtime_ns != before:
        user_cache.save(own.name, own.read_bytes())


def close_database() -> None:
    """dbt-duckdb keeps its database open, which would outlast the folder's lock."""
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager

    if environment := DuckDBConnectionManager._ENV:
        environment.close()
        DuckDBConnectionManager._ENV = None
