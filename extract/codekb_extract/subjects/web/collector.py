"""Bring what `codekb add` stored into a build. Nothing here touches the network."""

import hashlib
import sqlite3
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from codekb_extract.subjects.web.fetched import Fetched
from codekb_extract.subjects.web.store import PDF, body, connect, store_path
from codekb_extract.subjects.web.tables import WebAlias, WebFailure, WebPage, WebSource

if TYPE_CHECKING:
    from codekb_extract.engine.run import Run

PAGES = """
    select source, url, address, media_type, charset, sha256, fetched_at from pages order by 1, 2
"""
LISTS = {
    WebSource: "select location, crawled_at from sources order by 1",
    WebAlias: "select distinct alias, url from aliases order by 1, 2",
    WebFailure: """
        select url, reason from visits where outcome = 'failed'
        union
        select source, count(*) || ' more not fetched: ' || reason from visits
        where outcome = 'over_limit' group by source, reason
        union
        select location, 'unfinished: ' || unfinished from sources where unfinished is not null
        order by 1, 2
    """,
}


def store_state(kb_dir: Path) -> str:
    if not store_path(kb_dir).exists():
        return ""
    with connect(kb_dir) as store:
        rows = [store.execute(query).fetchall() for query in (PAGES, *LISTS.values())]
    return hashlib.sha256(ascii(rows).encode()).hexdigest()


def collect_store(run: "Run") -> None:
    if not store_path(run.plan.kb_dir).exists():
        return
    with connect(run.plan.kb_dir) as store:
        # One transaction sees one state of the store, whatever a crawl writes meanwhile.
        store.execute("begin")
        for row_type, query in LISTS.items():
            for row in store.execute(query):
                run.add(row_type(*row))
        for source, url, address, media_type, charset, sha256, fetched_at in store.execute(PAGES):
            if media_type == PDF:
                key = run.read(sha256, ["paper"], partial(body, store, sha256))
            else:
                head = Fetched(address, media_type, charset, b"")
                load = partial(_packed, head, store, sha256)
                key = run.read(f"{sha256} {head.pack()!a}", ["page"], load)
            run.add(WebPage(source, url, key, media_type == PDF, fetched_at))


def _packed(head: Fetched, store: sqlite3.Connection, sha256: str) -> bytes:
    return head._replace(body=body(store, sha256)).pack()
