"""The dbt-duckdb plugin: it places the work database, and gives the hooks their two functions."""

import atexit
import json
import os
from collections.abc import Callable
from typing import Any

from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from dbt_common.exceptions import DbtConfigError
from duckdb import DuckDBPyConnection

from codekb.build.changes import attach_changes
from codekb.build.invoke import close_database
from codekb.build.request import make_request
from codekb.build.session import Session
from codekb.build.variables import options_from
from codekb.errors import InputError
from codekb.search.progress import now_and_then


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        """Under plain dbt nobody has opened a session, so this one lasts as long as the process."""
        if not Session.active:
            try:
                request = make_request(
                    options_from(get_flags().VARS or {}), _anchored(plugin_config)
                )
                atexit.register(Session(request, now_and_then()).__enter__().__exit__)
                atexit.register(close_database)  # It runs first.
            except InputError as error:
                raise DbtConfigError(str(error)) from None
        assert Session.active
        self.session = Session.active
        if getattr(get_flags(), "WHICH", None) in ("build", "run"):
            self.session.prepare()

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        if creds.database != self.session.work.name:
            raise DbtConfigError(f"the profile's path must be {self.session.database.name}")
        if creds.schema != "main":
            raise DbtConfigError(f"the profile's schema must be main, not {creds.schema}")
        config["temp_directory"] = f"{self.session.database}.tmp"
        config["autoinstall_known_extensions"] = False
        # Compressing tables that are rebuilt each time costs more than it saves.
        config["force_compression"] = "uncompressed"
        config["checkpoint_threshold"] = "1GB"
        # Rows that wait in memory would spill to disk first, and then be written again.
        config["write_buffer_row_group_count"] = 1
        # On these models the two cost more than they save.
        config["disabled_optimizers"] = "compressed_materialization,common_subplan"
        # The facts are read once, and a cache of them would only crowd the tables.
        config["enable_external_file_cache"] = False
        if memory_limit := self.session.request.options.get("memory_limit"):
            config["memory_limit"] = memory_limit
        creds.path = self.session.work.host(config)

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        session = self.session
        attach_changes(conn)
        session.work.attach_to(conn)

        def run(step: Callable[[DuckDBPyConnection], None]) -> int:
            try:
                with conn.cursor() as cursor:
                    self.configure_cursor(cursor)
                    step(cursor)
            except BaseException as error:
                session.error = error
                raise
            return 0

        def extract(target: str, afresh: bool) -> int:
            return run(lambda cursor: session.extract(cursor, target, afresh=afresh))

        def publish(models: str) -> int:
            return run(lambda cursor: session.publish(cursor, json.loads(models)))

        # The hooks pass these to range(), so DuckDB calls them as it binds, on dbt's own thread.
        # Called from a running query, they would hold one core and leave another spinning.
        conn.create_function("codekb_extract", extract, ["text", "boolean"], "bigint")
        conn.create_function("codekb_publish", publish, ["text"], "bigint")

    def configure_cursor(self, cursor: DuckDBPyConnection) -> None:
        cursor.execute(f"use {self.session.work.name}")


def _anchored(config: dict[str, Any]) -> dict[str, Any]:
    """A path in a profile starts at its project, wherever dbt is run from."""
    project = get_flags().PROJECT_DIR
    paths = {key: config[key] for key in ("repo", "dir") if isinstance(config.get(key), str)}
    return config | {key: os.path.join(project, path) for key, path in paths.items()}
