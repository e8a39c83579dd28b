"""Which schema each repository goes into."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import psycopg

from codekb.errors import InputError

RESERVED = re.compile(
    r"""pg_.* | information_schema | supabase_.* | _analytics | _realtime | _supavisor | auth | etl
    | extensions | pgbouncer | realtime | storage | cron | dbdev | graphql(_public)? | net
    | pgmq(_public)? | pgsodium(_masks)? | pgtle | repack | tiger(_data)? | _?timescaledb_.*
    | topology | vault""",
    re.VERBOSE,
)
"""The schemas of PostgreSQL, of Supabase and of its extensions, which may be installed later."""


def schemas_by_repo(
    database: psycopg.Connection[Any], repos: Sequence[str], given: Sequence[str]
) -> Mapping[str, str]:
    """`given` are `NAME`, or `REPOSITORY=NAME`."""
    if given:
        pairs = [spec.rpartition("=") for spec in given]
        chosen = {repo or (repos[0] if len(repos) == 1 else ""): name for repo, _, name in pairs}
    else:
        chosen = {repo: _own_name(database, repo) if len(repos) > 1 else "public" for repo in repos}
    if not set(chosen) <= set(repos):
        raise InputError(f"give --schema REPOSITORY=NAME, for any of {', '.join(repos)}")
    if len(set(chosen.values())) < max(len(chosen), len(given)):
        raise InputError(
            "each repository needs one schema of its own; give --schema REPOSITORY=NAME"
        )
    for name in chosen.values():
        if not 0 < len(name.encode()) < 64:
            raise InputError(f"a schema's name has 1 to 63 bytes, unlike {name!r}")
        if _is_reserved(database, name):
            raise InputError(f"Supabase or PostgreSQL keeps the schema {name}; choose another")
    return chosen


def _own_name(database: psycopg.Connection[Any], repo: str) -> str:
    name = re.sub(r"\W+", "_", repo.lower())
    return f"repo_{name}" if _is_reserved(database, name) else name


def _is_reserved(database: psycopg.Connection[Any], name: str) -> bool:
    """A schema that codekb has already filled stays in use, unless the server is Supabase's."""
    in_use = """
        select from pg_tables where schemaname = %s and tablename = 'codekb_rows'
            and not exists (select from pg_roles where rolname = 'supabase_admin')
    """
    return bool(RESERVED.fullmatch(name)) and not database.execute(in_use, [name]).rowcount
