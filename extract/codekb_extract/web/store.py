"""The format of DIR/web/store.sqlite, which `codekb add` writes and every build reads.

It is the user's data, unlike the rest of DIR: a later format must migrate it, never drop it.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from codekb_extract.errors import InputError

FORMAT = 1
PDF = "application/pdf"
SCHEMA = """
create table if not exists sources (
    location text primary key,
    limits text not null,
    added_at text not null,
    crawled_at text,
    unfinished text
);
create table if not exists bodies (
    sha256 text primary key,
    content blob not null
);
create table if not exists pages (
    source text not null references sources on delete cascade,
    url text not null,
    address text not null,
    media_type text not null,
    charset text,
    etag text,
    last_modified text,
    fetched_at text not null,
    sha256 text not null references bodies,
    primary key (source, url)
);
create index if not exists pages_by_body on pages (sha256);
create table if not exists aliases (
    source text not null references sources on delete cascade,
    alias text not null,
    url text not null,
    primary key (source, alias)
);
create table if not exists visits (
    source text not null references sources on delete cascade,
    url text not null,
    address text not null,
    depth integer not null,
    outcome text,
    reason text,
    primary key (source, url)
);
create index if not exists visits_in_order on visits (source, outcome, depth);
"""


def store_path(kb_dir: Path) -> Path:
    return kb_dir / "web" / "store.sqlite"


@contextmanager
def connect(kb_dir: Path) -> Iterator[sqlite3.Connection]:
    """The store. Where there is none yet, this makes it."""
    path = store_path(kb_dir)
    # A repository can bring a .codekb of its own, and must not lead a build elsewhere by it.
    if not path.resolve().is_relative_to(kb_dir.resolve()):
        raise InputError(f"{path} is a link that leaves the graph's folder")
    try:
        path.parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60)) as store:
            _check_format(store, path)
            store.execute("pragma foreign_keys = on")
            # A power cut may then cost the last few pages of a crawl, but never the file.
            store.execute("pragma synchronous = normal")
            yield store
    except (sqlite3.DatabaseError, zlib.error) as error:
        raise InputError(f"cannot use {path}, which holds what was added: {error}") from error


def _check_format(store: sqlite3.Connection, path: Path) -> None:
    (found,) = store.execute("pragma user_version").fetchone()
    if found > FORMAT:
        raise InputError(f"{path} has format {found}, and this codekb reads {FORMAT}; upgrade it")
    if found == 0:
        store.execute("pragma auto_vacuum = full")
        # With a write-ahead log, a build and a crawl never wait for each other.
        store.execute("pragma journal_mode = wal")
        store.executescript(f"begin immediate; {SCHEMA} pragma user_version = {FORMAT}; commit;")


def body(store: sqlite3.Connection, sha256: str) -> bytes:
    (content,) = store.execute("select content from bodies where sha256 = ?", [sha256]).fetchone()
    return zlib.decompress(content)
