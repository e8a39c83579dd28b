"""Make the tables that a schema lacks, and tell which of them the world can read."""

from typing import Any

import psycopg
from psycopg.sql import SQL, Identifier

from codekb.errors import InputError
from codekb.postgres.tables import KB_VECTORS, TABLES, Table

TOUCH = """
    create or replace function codekb_touch() returns trigger language plpgsql set search_path = ''
    as $$ begin new.updated_at = now(); return new; end $$;
    create trigger touch before update on kb_nodes for each row execute function codekb_touch()
"""
# Supabase serves the public schema over HTTP, and any other that it grants to these roles.
EXPOSED = """
    select relname from pg_class
    where relnamespace = (select oid from pg_namespace where nspname = %(schema)s) and relkind = 'r'
        and not relrowsecurity
        and (%(schema)s = 'public' or exists (
            select from pg_roles
            where rolname in ('anon', 'authenticated')
                and has_table_privilege(pg_roles.oid, pg_class.oid, 'select')
        ))
"""


class Schema:
    """One schema, which unqualified names mean for the rest of the transaction."""

    def __init__(self, database: psycopg.Connection[Any], name: str) -> None:
        self._database, self.name = database, name
        if not database.execute("select from pg_namespace where nspname = %s", [name]).rowcount:
            database.execute(SQL("create schema {}").format(Identifier(name)))
        vector_schema = self._pgvector()
        self.has_pgvector = vector_schema is not None
        path = SQL(", ").join(map(Identifier, filter(None, [name, vector_schema])))
        database.execute(SQL("set local search_path = {}").format(path))
        # PostgreSQL passes over a schema that it may not use, and would write into pgvector's.
        if database.execute("select current_schema()").fetchone() != (name,):
            raise InputError(f"this database user may not use the schema {name}")
        self.tables = [table for table in TABLES if self.has_pgvector or not table.needs_pgvector]
        found = database.execute("select tablename from pg_tables where schemaname = %s", [name])
        existing = {table for (table,) in found}
        self._new = [table for table in self.tables if table.name not in existing]
        for table in self._new:
            self._create(table)
        if KB_VECTORS in self.tables:
            self._migrate_vectors()
        self.exposed = {table for (table,) in database.execute(EXPOSED, {"schema": name})}

    def index_new_tables(self) -> None:
        """After the first rows are in, which is several times quicker than before."""
        for table in self._new:
            for columns in table.indexes:
                self._database.execute(f"create index on {table.name} ({columns})")

    def _create(self, table: Table) -> None:
        self._database.execute(f"create table {table.name} ({table.definition})")
        self._database.execute(f"alter table {table.name} enable row level security")
        if table.name == "kb_nodes":
            self._database.execute(TOUCH)

    def _migrate_vectors(self) -> None:
        """Asked first, since altering a table locks its readers out even where nothing changes."""
        columns = self._database.execute("select * from kb_vectors limit 0").description or ()
        if "text_hash" not in (column.name for column in columns):
            self._database.execute("alter table kb_vectors add column text_hash uuid")

    def _pgvector(self) -> str | None:
        """The schema of pgvector's type, installing it where the server has it and allows that."""
        try:
            with self._database.transaction():
                self._database.execute("create extension if not exists vector")
        except psycopg.DatabaseError:
            if self._database.broken:
                raise
        found = self._database.execute("""
            select nspname from pg_extension join pg_namespace on extnamespace = pg_namespace.oid
            where extname = 'vector'
        """).fetchone()
        return found[0] if found else None
