"""One source's rows in the store: its pages, and the visits of its latest crawl."""

import hashlib
import json
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from codekb_extract.subjects.documents.urls import page_url
from codekb_extract.subjects.web.fetched import Fetched
from codekb_extract.subjects.web.store import body

INTERRUPTED = "the crawl was interrupted"


class Visit(NamedTuple):
    url: str
    """The page's name."""
    address: str
    """How it was spelled where it was found, which is what the server is asked for."""
    depth: int


class Stored(NamedTuple):
    address: str
    media_type: str
    charset: str | None
    etag: str | None
    last_modified: str | None
    sha256: str


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Ledger:
    """Nothing here commits, so that a page, its links and its visit are saved as one."""

    def __init__(self, store: sqlite3.Connection, source: str) -> None:
        self.store = store
        self.source = source

    def _run(self, sql: str, **values: Any) -> sqlite3.Cursor:
        return self.store.execute(sql, {"source": self.source, **values})

    def saved_limits(self) -> dict[str, Any]:
        row = self._run("select limits from sources where location = :source").fetchone()
        return dict(json.loads(row[0])) if row else {}

    def is_unfinished(self) -> bool:
        query = "select 1 from sources where location = :source and unfinished is not null"
        return bool(self._run(query).fetchone())

    def begin(self, limits: Mapping[str, float]) -> bool:
        """Start a crawl, or take up an unfinished one. Says which: True where it resumes."""
        resumes = self.is_unfinished()
        self._run(
            """insert into sources values (:source, :limits, :now, null, :why)
               on conflict do update set limits = :limits, unfinished = :why""",
            limits=json.dumps(limits),
            now=now(),
            why=INTERRUPTED,
        )
        if not resumes:
            # Each stored page is asked for again, at the depth where it was found.
            self._run(
                """delete from visits where source = :source
                   and url not in (select url from pages where source = :source)"""
            )
        self._run(
            """update visits set outcome = null, reason = null
               where source = :source and (not :resumes or outcome in ('failed', 'over_limit'))""",
            resumes=resumes,
        )
        return resumes

    def end(self, unfinished: str | None = None) -> None:
        self._run(
            """update sources
               set unfinished = :why, crawled_at = iif(:why is null, :now, crawled_at)
               where location = :source""",
            why=unfinished,
            now=now(),
        )
        drop_unused_bodies(self.store)

    def enqueue(self, addresses: Iterable[str], depth: int) -> None:
        self.store.executemany(
            """insert into visits values (?, ?, ?, ?, null, null)
               on conflict do update set depth = excluded.depth where excluded.depth < depth""",
            ((self.source, page_url(address), address, depth) for address in addresses),
        )

    def next_visit(self) -> Visit | None:
        row = self._run(
            """select url, address, depth from visits where source = :source and outcome is null
               order by depth, rowid limit 1"""
        ).fetchone()
        return Visit(*row) if row else None

    def outcome(self, url: str) -> str | None:
        query = "select outcome from visits where source = :source and url = :url"
        row = self._run(query, url=url).fetchone()
        return row[0] if row else None

    def record(self, visit: Visit, outcome: str, reason: str | None = None) -> None:
        self._run(
            """insert into visits values (:source, :url, :address, :depth, :outcome, :reason)
               on conflict do update
               set address = :address, outcome = :outcome, reason = :reason""",
            **visit._asdict(),
            outcome=outcome,
            reason=reason,
        )

    def outcomes(self) -> Counter[str]:
        query = """select coalesce(outcome, 'waiting'), count(*) from visits
                   where source = :source group by outcome"""
        return Counter(dict(self._run(query)))

    def reasons(self, outcome: str) -> dict[str, str]:
        """Why each visit with this outcome had it, by URL."""
        query = "select url, reason from visits where source = :source and outcome = :outcome"
        return dict(sorted(self._run(query, outcome=outcome)))

    def page_count(self) -> int:
        return int(self._run("select count(*) from pages where source = :source").fetchone()[0])

    def stored(self, url: str) -> Stored | None:
        columns = ", ".join(Stored._fields)
        query = f"select {columns} from pages where source = :source and url = :url"
        row = self._run(query, url=url).fetchone()
        return Stored(*row) if row else None

    def pages(self) -> dict[str, Stored]:
        query = f"select url, {', '.join(Stored._fields)} from pages where source = :source"
        return {url: Stored(*row) for url, *row in self._run(query)}

    def aliases(self) -> dict[str, str]:
        return dict(self._run("select alias, url from aliases where source = :source"))

    def load(self, page: Stored) -> Fetched:
        return Fetched(page.address, page.media_type, page.charset, body(self.store, page.sha256))

    def save(self, url: str, fetched: Fetched, headers: Mapping[str, str]) -> str:
        """Store a page, and say whether it is `new`, `changed` or `unchanged`."""
        before, sha256 = self.stored(url), hashlib.sha256(fetched.body).hexdigest()
        is_same = before is not None and before.sha256 == sha256
        if not is_same:
            row = [sha256, zlib.compress(fetched.body)]
            self.store.execute("insert or replace into bodies values (?, ?)", row)
        self._run(
            """insert into pages values
                   (:source, :url, :address, :media_type, :charset, :etag, :modified, :now, :sha256)
               on conflict do update set
                   address = :address, media_type = :media_type, charset = :charset, etag = :etag,
                   last_modified = :modified, fetched_at = iif(sha256 = :sha256, fetched_at, :now),
                   sha256 = :sha256""",
            **fetched._asdict(),
            url=url,
            etag=headers.get("ETag"),
            modified=headers.get("Last-Modified"),
            now=now(),
            sha256=sha256,
        )
        self._run("delete from aliases where source = :source and alias = :url", url=url)
        return "unchanged" if is_same else "changed" if before else "new"

    def drop(self, url: str) -> bool:
        """Remove a page. Says whether there was one."""
        self._run("delete from aliases where source = :source and alias = :url", url=url)
        return (
            self._run("delete from pages where source = :source and url = :url", url=url).rowcount
            > 0
        )

    def alias(self, alias: str, url: str) -> None:
        """Make `alias` another name of the page at `url`. No alias is left pointing at an alias."""
        query = "select url from aliases where source = :source and alias = :url"
        (final,) = self._run(query, url=url).fetchone() or (url,)
        for statement in (
            "insert or replace into aliases values (:source, :alias, :url)",
            "update aliases set url = :url where source = :source and url = :alias",
        ):
            self._run(statement, alias=alias, url=final)

    def replace_with(self, other: "Ledger") -> None:
        """Take all of this source's rows from another store."""
        self._run("delete from sources where location = :source")
        self._copy(other, "sources", "location = :source")
        self._copy(other, "bodies", "sha256 in (select sha256 from pages where source = :source)")
        for table in ("pages", "aliases", "visits"):
            self._copy(other, table, "source = :source")
        drop_unused_bodies(self.store)

    def put_back(self, url: str, other: "Ledger") -> None:
        """Take one page as another store has it, and have it wait for a visit."""
        page = "source = :source and url = :url"
        self.drop(url)
        self._copy(other, "bodies", f"sha256 in (select sha256 from pages where {page})", url=url)
        self._copy(other, "pages", page, url=url)
        self._run(f"update visits set outcome = null, reason = null where {page}", url=url)

    def _copy(self, other: "Ledger", table: str, condition: str, **values: Any) -> None:
        rows = other._run(f"select * from {table} where {condition} order by rowid", **values)
        marks = ", ".join("?" * len(rows.description))
        self.store.executemany(f"insert or ignore into {table} values ({marks})", rows)


def drop_unused_bodies(store: sqlite3.Connection) -> None:
    store.execute("delete from bodies where sha256 not in (select sha256 from pages)")
