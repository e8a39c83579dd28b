"""The format of DIR/web/store.sqlite, which `codekb add` writes and every build reads.

It is the user's data, unlike the rest of DIR: a later format must migrate it, never drop it.
"""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from codekb_extract.api.errors import InputError

FORMAT = 1
PDF = "application/pdf"
DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")
"""SQLite's names for errors in the file. Its others tell of a lock, a full disk and the like."""
COMPANIONS = ("", "-wal", "-shm")
"""What SQLite adds to a store's name, for each of its files."""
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


class DamagedStoreError(InputError):
    pass


def store_path(kb_dir: Path) -> Path:
    return kb_dir / "web" / "store.sqlite"


@contextmanager
def connect(kb_dir: Path) -> Iterator[sqlite3.Connection]:
    """The store. Where there is none yet, this makes it."""
    path = store_path(kb_dir)
    # A repository can bring a .codekb of its own, and must not lead a build elsewhere by it.
    if not path.resolve().is_relative_to(kb_dir.resolve()):
        raise InputError(f"{path} is a link that leaves the graph's folder")
    with open_store(path) as store:
        yield store


@contextmanager
def open_store(path: Path) -> Iterator[sqlite3.Connection]:
    """Any file of this format, such as the store's backup. A missing one is made."""
    try:
        if not path.exists():
            _create(path)
        with closing(sqlite3.connect(path, timeout=60)) as store:
            _check_format(store, path)
            store.execute("pragma foreign_keys = on")
            # A power cut may then cost the last few pages of a crawl, but never the file.
            store.execute("pragma synchronous = normal")
            yield store
    except (sqlite3.DatabaseError, zlib.error) as error:
        if not getattr(error, "sqlite_errorname", DAMAGE[0]).startswith(DAMAGE):
            raise InputError(f"cannot use {path}, which holds what was added: {error}") from error
        raise DamagedStoreError(
            f"{path}, which holds what was added, is damaged ({error}); put a backup in its "
            "place, or delete it to go on without those pages"
        ) from error


def verify(store: sqlite3.Connection) -> None:
    """Read all of an open store, and raise where any of it is damaged."""
    (verdict,) = store.execute("pragma integrity_check(1)").fetchone()
    if verdict != "ok" or store.execute("pragma foreign_key_check").fetchone():
        raise sqlite3.DatabaseError("its tables do not fit together")
    for sha256, content in store.execute("select sha256, cast(content as blob) from bodies"):
        if hashlib.sha256(zlib.decompress(content)).hexdigest() != sha256:
            raise sqlite3.DatabaseError("a page's content does not match its checksum")


def is_sound(path: Path) -> bool:
    if os.path.exists(path):
        with suppress(DamagedStoreError), open_store(path) as store:
            verify(store)
            return True
    return False


def remove_store(path: Path) -> None:
    for suffix in COMPANIONS:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def _create(path: Path) -> None:
    """The file appears whole, so one that is empty can only have been damaged."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_suffix(".new")
    remove_store(draft)
    remove_store(path)  # A log that has outlived its file would be replayed into this one.
    with closing(sqlite3.connect(draft)) as store:
        store.execute("pragma auto_vacuum = full")
        # With a write-ahead log, a build and a crawl never wait for each other.
        store.execute("pragma journal_mode = wal")
        store.executescript(f"begin; {SCHEMA} pragma user_version = {FORMAT}; commit;")
    draft.replace(path)


def _check_format(store: sqlite3.Connection, path: Path) -> None:
    (found,) = store.execute("pragma user_version").fetchone()
    if found > FORMAT:
        raise InputError(f"{path} has format {found}, and this codekb reads {FORMAT}; upgrade it")
    if found < 1:
        raise sqlite3.DatabaseError("it is empty")


def body(store: sqlite3.Connection, sha256: str) -> bytes:
    (content,) = store.execute("select content from bodies where sha256 = ?", [sha256]).fetchone()
    return zlib.decompress(content)
