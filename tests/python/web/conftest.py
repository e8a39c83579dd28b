import pytest

from codekb.folder import GraphFolder
from codekb.query.web import WebQueries
from codekb.web import client
from codekb_extract.subjects.web.store import body, connect
from web.server import serve


@pytest.fixture
def site():
    with serve() as served:
        yield served


@pytest.fixture
def folder(tmp_path):
    return GraphFolder.at(tmp_path / "new" / "kb")


@pytest.fixture
def add(site, folder, monkeypatch):
    """Crawls a path of the site, without the pauses that are meant for other people's servers."""
    monkeypatch.setattr(client, "BACKOFF_SECONDS", (0, 0))
    return lambda path, **options: WebQueries(folder).add(site.url + path, **{"delay": 0} | options)


@pytest.fixture
def stored(site, folder):
    """The stored bodies by their paths on the site."""

    def bodies():
        with connect(folder.path) as store:
            rows = store.execute("select url, sha256 from pages order by url").fetchall()
            return {url.removeprefix(site.url): body(store, sha256) for url, sha256 in rows}

    return bodies
