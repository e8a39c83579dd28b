"""Publish each repository of a graph to its schema, all in one transaction."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import duckdb
import psycopg

from codekb.errors import BuildError, InputError
from codekb.folder import GraphFolder
from codekb.postgres.connection import connect, without_passwords
from codekb.postgres.gaps import refuse_gaps
from codekb.postgres.naming import schemas_by_repo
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
    cascaded: dict[tuple[str, str], int] = field(default_factory=dict)
    """By schema and table: the rows of others that went with a row of codekb's."""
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
    accept_loss: bool = False,
) -> Published:
    """Make PostgreSQL's tables hold the graph. `schemas` are `NAME`, or `REPOSITORY=NAME`."""
    rows = graph.cursor()
    declare_vectors(rows, graph.folder.require_generation())
    repos = [repo for (repo,) in rows.sql("select repo from kb_repositories order by 1").fetchall()]
    publisher = _Publisher(rows, graph.folder, adopt, expose_source, accept_loss)
    try:
        with connect(url) as database, database.transaction(force_rollback=dry_run):
            database.execute("select pg_advisory_xact_lock(hashtext('codekb'))")
            # A hosted server's time limit is meant for requests, and JIT slows bulk statements.
            database.execute("set local statement_timeout = 0; set local jit = off")
            chosen = schemas_by_repo(database, repos or [""], schemas)
            # A pooled backend may still count its last client's rows.
            earlier = _rows_deleted(database)
            for repo, name in chosen.items():
                publisher.publish(database, repo, Schema(database, name))
            own = Counter({table: c.deleted for table, c in publisher.result.changes.items()})
            publisher.result.cascaded = dict(_rows_deleted(database) - earlier - own)
    except psycopg.Error as error:
        cause = without_passwords(str(error), url)
        raise BuildError(f"nothing was published to PostgreSQL: {cause}") from None
    ((publisher.result.edges_left_out,),) = rows.sql(f"""
        select count(*) from kb_edges
        join kb_nodes as sources on src_id = sources.id
        join kb_nodes as targets on dst_id = targets.id
        where sources.repo != targets.repo and '' not in (sources.repo, targets.repo)
            and list_has_any({literal(list(chosen))}, [sources.repo, targets.repo])
    """).fetchall()
    return publisher.result


@dataclass
class _Publisher:
    _rows: duckdb.DuckDBPyConnection
    _folder: GraphFolder
    _adopt: bool
    _expose_source: bool
    _accept_loss: bool
    result: Published = field(default_factory=Published)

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
        syncs = [TableSync(database, table, repo) for table in schema.tables if table.rows]
        if KB_CHUNKS.name in closed:
            syncs = [sync for sync in syncs if sync.table is not KB_CHUNKS or sync.owns_rows()]
        for sync in syncs:
            self._stage(sync, schema, sync.table.name in closed)
            if sync.table is KB_NODES and not self._accept_loss:
                refuse_gaps(self._rows, self._folder, repo, sync.what_is_gone("type, path"))
        for sync in reversed(syncs):
            sync.delete_what_is_gone()
        for sync in syncs:
            sync.upsert()
            self.result.changes[schema.name, sync.table.name] = sync.changes
        schema.index_new_tables()

    def _stage(self, sync: TableSync, schema: Schema, is_closed: bool) -> None:
        table = sync.table
        shown = WITHOUT_SOURCE if is_closed else "attrs"
        self._rows.execute(f"create or replace temporary macro shown_attrs(attrs) as {shown}")
        sync.stage(self._rows.sql(table.rows))
        if is_closed and table is KB_CHUNKS:
            sync.add_no_new("content")  # Text that is gone or is now masked must still go.
        if foreign := sync.find_foreign_rows():
            if not self._adopt:
                raise InputError(
                    f"{schema.name}.{table.name} has {foreign:,} rows under codekb's keys that it "
                    "did not write; --adopt takes them over, and --dry-run shows what that changes"
                )
            sync.adopt()
        if self._adopt and table is KB_EDGES:
            sync.drop_reversed_edges()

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


def _rows_deleted(database: psycopg.Connection[Any]) -> Counter[tuple[str, str]]:
    """By schema and table. The server's own count has every cascade, into the user's tables too."""
    counts = database.execute("""
        select schemaname, relname, n_tup_del from pg_stat_xact_user_tables
        where n_tup_del > 0 and relname != 'codekb_rows' and schemaname !~ '^pg_temp'
    """)
    return Counter({(schema, table): count for schema, table, count in counts})
