"""Publish each repository of a graph to its schema, all in one transaction."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

import duckdb
import psycopg

from codekb.errors import BuildError, InputError
from codekb.postgres.schema import Schema
from codekb.postgres.sync import Changes, TableSync
from codekb.postgres.tables import CODE_NODES, KB_CHUNKS, KB_EDGES, KB_NODES
from codekb.query.base import Queries
from codekb.quoting import literal
from codekb.search.export import declare_vectors

WITHOUT_SOURCE = (
    """json_merge_patch(attrs, '{"doc": null, "signature": null, "attributes": null}')"""
)


@dataclass
class Published:
    changes: dict[tuple[str, str], Changes] = field(default_factory=dict)
    """By schema and table."""
    edges_left_out: int = 0
    """Edges between repositories, which no schema holds both ends of."""
    notes: list[str] = field(default_factory=list)


def publish(
    graph: Queries,
    url: str,
    schemas: Sequence[str] = (),
    *,
    adopt: bool = False,
    dry_run: bool = False,
    expose_source: bool = False,
) -> Published:
    """Make PostgreSQL's tables hold the graph. `schemas` are `NAME`, or `REPOSITORY=NAME`."""
    rows = graph.cursor()
    declare_vectors(rows, graph.folder.require_generation())
    repos = [repo for (repo,) in rows.sql("select repo from kb_repositories order by 1").fetchall()]
    chosen = _schemas_by_repo(repos or [""], schemas)
    publisher = _Publisher(rows, adopt, expose_source)
    try:
        with _connect(url) as database, database.transaction(force_rollback=dry_run):
            database.execute("select pg_advisory_xact_lock(hashtext('codekb'))")
            # A hosted server's time limit is meant for requests, and JIT slows bulk statements.
            database.execute("set local statement_timeout = 0; set local jit = off")
            for repo, name in chosen.items():
                publisher.publish(database, repo, Schema(database, name))
    except psycopg.Error as error:
        cause = _without_passwords(str(error), url)
        raise BuildError(f"nothing was published to PostgreSQL: {cause}") from None
    ((publisher.result.edges_left_out,),) = rows.sql(f"""
        select count(*) from kb_edges
        join kb_nodes as sources on src_id = sources.id
        join kb_nodes as targets on dst_id = targets.id
        where sources.repo != targets.repo and '' not in (sources.repo, targets.repo)
            and list_has_any({literal(list(chosen))}, [sources.repo, targets.repo])
    """).fetchall()
    return publisher.result


class _Publisher:
    def __init__(self, rows: duckdb.DuckDBPyConnection, adopt: bool, expose_source: bool) -> None:
        self._rows, self._adopt, self._expose_source = rows, adopt, expose_source
        self.result = Published()

    def publish(self, database: psycopg.Connection[Any], repo: str, schema: Schema) -> None:
        self._claim(database, repo, schema)
        # What belongs to no repository, such as a dependency, goes into every schema.
        self._rows.execute(f"""
            create or replace temporary table own_nodes as
            select id from kb_nodes where repo in ({literal(repo)}, '')
        """)
        closed = set() if self._expose_source else schema.exposed
        if held_back := closed & {KB_CHUNKS.name, KB_NODES.name, CODE_NODES.name}:
            self.result.notes.append(
                f"No source text went into {', '.join(sorted(held_back))} in {schema.name}, for "
                "want of row-level security. Turn that on, or pass --expose-source."
            )
        if not schema.has_pgvector:
            self.result.notes.append("The database has no pgvector, so it got no vectors.")
        tables = [t for t in schema.tables if t.rows and not (t is KB_CHUNKS and t.name in closed)]
        syncs = [
            self._stage(TableSync(database, t, repo), schema, t.name in closed) for t in tables
        ]
        for sync in reversed(syncs):
            sync.delete_what_is_gone()
        for sync in syncs:
            sync.upsert()
            self.result.changes[schema.name, sync.table.name] = sync.changes
        schema.index_new_tables()

    def _stage(self, sync: TableSync, schema: Schema, is_closed: bool) -> TableSync:
        table = sync.table
        shown = WITHOUT_SOURCE if is_closed else "attrs"
        self._rows.execute(f"create or replace temporary macro shown_attrs(attrs) as {shown}")
        sync.stage(self._rows.sql(table.rows))
        if foreign := sync.find_foreign_rows():
            if not self._adopt:
                raise InputError(
                    f"{schema.name}.{table.name} has {foreign:,} rows under codekb's keys that it "
                    "did not write; --adopt takes them over, and --dry-run shows what that changes"
                )
            sync.adopt()
        if self._adopt and table is KB_EDGES:
            sync.drop_reversed_edges()
        return sync

    def _claim(self, database: psycopg.Connection[Any], repo: str, schema: Schema) -> None:
        other = database.execute(
            "select repo from codekb_rows where repo != %s limit 1", [repo]
        ).fetchone()
        if other and not self._adopt:
            raise InputError(
                f"schema {schema.name} holds the repository {other[0]!r}, not {repo!r}; choose "
                "another with --schema, or pass --adopt to replace it"
            )
        if other:
            database.execute("update codekb_rows set repo = %s", [repo])


def _schemas_by_repo(repos: Sequence[str], given: Sequence[str]) -> Mapping[str, str]:
    if not given:
        chosen = {
            repo: re.sub(r"\W+", "_", repo.lower()) if len(repos) > 1 else "public"
            for repo in repos
        }
    else:
        pairs = [spec.rpartition("=") for spec in given]
        chosen = {repo or (repos[0] if len(repos) == 1 else ""): name for repo, _, name in pairs}
    if not set(chosen) <= set(repos):
        raise InputError(f"give --schema REPOSITORY=NAME, for any of {', '.join(repos)}")
    if len(set(chosen.values())) < max(len(chosen), len(given)):
        raise InputError(
            "each repository needs one schema of its own; give --schema REPOSITORY=NAME"
        )
    if wrong := [name for name in chosen.values() if not 0 < len(name.encode()) < 64]:
        raise InputError(f"a schema's name has 1 to 63 bytes, unlike {wrong[0]!r}")
    return chosen


def _connect(url: str) -> psycopg.Connection[Any]:
    try:
        options = psycopg.conninfo.conninfo_to_dict(url)
    except psycopg.Error:
        # libpq's own message quotes the text that it stumbled on, which may be the password.
        raise InputError("that is no PostgreSQL URL; percent-encode its password") from None
    if "@" in str(options.get("host")) or "@" in str(options.get("dbname")):
        raise InputError("the URL has an @ or a / in its password; percent-encode it")
    timeout: Any = {"connect_timeout": options.get("connect_timeout", 20)}
    # A pooler hands each transaction another backend, which knows no prepared statement.
    return psycopg.connect(url, autocommit=True, prepare_threshold=None, **timeout)


def _without_passwords(message: str, url: str) -> str:
    found = re.findall(r"://[^:/@]*:(.+)@|password\s*=\s*'?([^\s&']+)", url)
    for password in filter(None, (text for groups in found for text in groups)):
        message = message.replace(password, "***").replace(unquote(password), "***")
    return " ".join(message.split())
