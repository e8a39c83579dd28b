"""The dbt-duckdb plugin: it places the work database, and gives the hooks their two functions."""

import atexit
import gc
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from dbt_common.exceptions import DbtConfigError
from duckdb import DuckDBPyConnection

from codekb.build import work
from codekb.build.hooks import DbtBuild
from codekb.build.invoke import close_database
from codekb.build.session import Session
from codekb.build.variables import options_from
from codekb.errors import InputError
from codekb.request import make_request
from codekb.runner.functions import declare_functions
from codekb.runner.steps import WORK

RARE_COLLECTIONS = 200_000


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        """Under plain dbt nobody has opened a session, so this one lasts as long as the process."""
        if not Session.active:
            try:
                request = make_request(
                    options_from(get_flags().VARS or {}), _anchored(plugin_config)
                )
                atexit.register(Session(request).__enter__().__exit__)
                atexit.register(close_database)  # It runs first.
            except InputError as error:
                raise DbtConfigError(str(error)) from None
        assert Session.active
        # dbt makes a million objects that stay to its end, and each collection walks them all.
        gc.set_threshold(RARE_COLLECTIONS)
        self.session = Session.active
        self.build = DbtBuild(
            self.session, Path(getattr(get_flags(), "PROJECT_DIR", ".")).resolve()
        )
        if getattr(get_flags(), "WHICH", None) in ("build", "run"):
            self.build.prepare()

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        file = self.session.folder.work_database
        if creds.database != WORK:
            raise DbtConfigError(f"the profile's path must be {file.name}")
        if creds.schema != "main":
            raise DbtConfigError(f"the profile's schema must be main, not {creds.schema}")
        config |= work.settings(file, self.session.request.options.get("memory_limit"))
        creds.path = work.host_path()

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        work.attach(conn, self.session.folder.work_database)
        declare_functions(conn)

        def on_a_cursor(step: Callable[[DuckDBPyConnection, Any], None]) -> Callable[[str], int]:
            def run(argument: str) -> int:
                with conn.cursor() as cursor:
                    self.configure_cursor(cursor)
                    step(cursor, json.loads(argument))
                return 0

            return run

        # The hooks pass these to range(), so DuckDB calls them as it binds, on dbt's own thread.
        # Called from a running query, they would hold one core and leave another spinning.
        conn.create_function("codekb_extract", on_a_cursor(self.build.extract), ["text"], "bigint")
        conn.create_function("codekb_publish", on_a_cursor(self.build.publish), ["text"], "bigint")

    def configure_cursor(self, cursor: DuckDBPyConnection) -> None:
        cursor.execute(f"use {WORK}")


def _anchored(config: dict[str, Any]) -> dict[str, Any]:
    """A path in a profile starts at its project, wherever dbt is run from."""
    project = get_flags().PROJECT_DIR
    paths = {key: config[key] for key in ("repo", "dir") if isinstance(config.get(key), str)}
    return config | {key: os.path.join(project, path) for key, path in paths.items()}
