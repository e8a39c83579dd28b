import json
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from codekb import InputError
from codekb.query.web import WebQueries
from codekb_extract.subjects.web.store import store_path
from support import cli
from web.pdfs import PROSE, pdf
from web.server import hang_up, page


def test_add_list_and_remove(site, folder, stored):
    site.routes = {"/d/": page("Home", "a", "missing"), "/d/a": page("A")}
    url, kb = f"{site.url}/d/", ("--kb", folder.path)
    assert cli("add", url, *kb, "--delay", 0).stdout.splitlines()[:2] == [
        f"{url}: 2 stored (2 new, 0 changed, 0 unchanged), 0 removed, 1 failed",
        f"  failed {url}missing: HTTP 404 Not Found",
    ]
    (source,) = json.loads(cli("sources", *kb, "--json").stdout)
    assert (source["location"], source["pages"], source["failures"]) == (url, 2, 1)

    site.routes, site.otherwise = {}, hang_up
    assert "nothing was lost" in cli("add", url, *kb, status=2).stderr
    assert f"its sources are {url}" in cli("remove", site.url, *kb, status=2).stderr
    cli("remove", f"{url}index.html#top", *kb)
    assert (stored(), json.loads(cli("sources", *kb, "--json").stdout)) == ({}, [])


def interrupt_at(path, site, folder, interruption):
    """Run `codekb add`, and send it a signal while it waits for one page."""
    reached = threading.Event()

    def stall(handler):
        reached.set()
        site.closing.wait()

    site.routes[path] = stall
    command = [sys.executable, "-m", "codekb", "add", site.url, "--kb", folder.path]
    # A shell leaves SIGINT ignored in a job that it runs in the background.
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as crawl:
        assert reached.wait(60)
        crawl.send_signal(interruption)


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_crawl_resumes(site, folder, add, stored, interruption):
    site.routes = {"/": page("Home", "a", "b", "c"), "/a": page("A"), "/c": page("C")}
    interrupt_at("/b", site, folder, interruption)
    assert list(stored()) == ["/", "/a"]

    site.routes["/b"] = page("B")
    site.requests.clear()
    assert add("/").resumed
    assert list(stored()) == ["/", "/a", "/b", "/c"]
    assert site.asked == ["/robots.txt", "/sitemap.xml", "/b", "/c"]


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_refresh_loses_nothing_and_resumes(site, folder, add, stored, interruption):
    site.routes = whole = {f"/{name}": page(name) for name in "abc"} | {"/": page("Home", *"abc")}
    add("/")
    before = stored()
    site.routes = {"/": whole["/"], "/b": whole["/b"]}
    interrupt_at("/c", site, folder, interruption)
    assert stored() == before

    site.routes = whole
    site.requests.clear()
    assert add("/").resumed
    assert stored() == before
    assert site.asked == ["/robots.txt", "/sitemap.xml", "/a", "/c"]
    assert not list(folder.path.glob("web/refresh-*"))


def test_a_large_loss_ends_with_status_2_until_it_is_accepted(site, folder, add, stored):
    site.routes = {"/": page("Home", "a"), "/a": page("A")}
    add("/")
    site.routes = {}
    command = ("add", site.url, "--kb", folder.path)
    assert "would lose 2 of its 2 stored pages" in cli(*command, status=2).stderr
    assert "0 stored" in cli(*command, "--accept-loss").stdout
    assert stored() == {}


def test_files_of_one_name_stay_apart_and_outlive_their_originals(tmp_path, folder, stored):
    web = WebQueries(folder)
    files = [tmp_path / name / "paper.pdf" for name in "ab"]
    for file in files:
        file.parent.mkdir()
        file.write_bytes(pdf([str(file.parent.name), *PROSE]))
        web.add(file)
    assert web.add(files[1]).unchanged == 1
    files[0].unlink()
    assert list(stored()) == ["file:paper.pdf", "file:paper.pdf (2)"]
    web.remove(files[0])
    assert [row[:3] for row in web.sources()] == [(str(files[1]), 0, 1)]


@pytest.mark.parametrize(
    ("source", "limits", "cause"),
    [
        ("{tmp}/missing.pdf", {}, "is not a file, nor a URL"),
        ("{tmp}", {}, "is a folder"),
        (__file__, {}, "is not a PDF"),
        ("ftp://{host}/", {}, "not a valid http or https URL"),
        ("http://", {}, "not a valid http or https URL"),
        ("http://user:secret@{host}/", {}, "put them in ~/.netrc"),
        ("http://{host}/", {"max_pages": 0}, "--max-pages must be above 0, not 0"),
    ],
)
def test_wrong_input_writes_and_fetches_nothing(site, tmp_path, folder, source, limits, cause):
    source = source.format(tmp=tmp_path, host=site.url.removeprefix("http://"))
    with pytest.raises(InputError, match=cause):
        WebQueries(folder).add(source, **limits)
    assert not folder.path.exists()
    assert site.asked == []


def test_a_store_of_a_newer_format_is_left_as_it_is(site, add, folder):
    site.routes = {"/": page("Home")}
    add("/")
    file = store_path(folder.path)
    with closing(sqlite3.connect(file)) as store:
        store.execute("pragma user_version = 99")
    content = file.read_bytes()
    with pytest.raises(InputError, match="has format 99"):
        add("/")
    assert file.read_bytes() == content


def test_a_linked_store_is_not_followed_out_of_the_folder(tmp_path, folder, add):
    folder.create()
    (tmp_path / "outside").mkdir()
    (folder.path / "web").symlink_to(tmp_path / "outside")
    with pytest.raises(InputError, match="leaves the graph's folder"):
        add("/")
    assert list((tmp_path / "outside").iterdir()) == []
