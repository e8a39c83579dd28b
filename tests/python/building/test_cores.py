import time

import duckdb
import pytest

from codekb.build import cores


@pytest.fixture
def database():
    with duckdb.connect(config={"threads": 4}) as connection:
        yield connection


def threads(database):
    return database.sql("select current_setting('threads')").fetchone()[0]


def test_a_gap_between_queries_gives_no_thread_back(database, monkeypatch):
    monkeypatch.setattr(cores, "PATIENCE_SECONDS", 3600)
    shared = cores.Cores(database)
    seen = []
    for queries in (2, 1, 2, 9, 0):
        shared.share(queries)
        seen.append(threads(database))
    shared.share(1, at_once=True)
    shared.close()
    assert [*seen, threads(database)] == [3, 3, 3, 1, 1, 4]


def test_a_query_that_stays_alone_gets_every_core(database):
    shared = cores.Cores(database)
    shared.share(2)
    shared.share(1)
    deadline = time.monotonic() + 60
    while threads(database) != 4 and time.monotonic() < deadline:
        time.sleep(0.01)
    shared.close()
    assert threads(database) == 4
