import gzip
import itertools
import time
from email.utils import formatdate

import pytest

from codekb import InputError
from codekb.web import sources
from web.pdfs import PROSE, pdf
from web.server import answer, hang_up, in_turn, page, redirect, serve


def by_path(causes, site):
    return {url.removeprefix(site.url): cause for url, cause in causes.items()}


def test_a_crawl_stays_within_its_host_and_path(site, add, stored):
    with serve() as other:
        outside = ["/", "/docs-old/", "../up", "%2e%2e/up", "..%2fup", f"{other.url}/docs/"]
        site.routes = {
            "/docs": redirect("/docs/"),
            "/docs/": page("Home", "a", "away", "abroad", "logo.png", "mailto:a@b", *outside),
            "/docs/a": page("A"),
            "/docs/away": redirect("/blog/"),
            "/docs/abroad": redirect(f"{other.url}/docs/", 302),
            "/robots.txt": answer(body=f"Sitemap: {other.url}/sitemap.xml"),
        }
        added = add("/docs")
        assert other.asked == []
    assert list(stored()) == ["/docs/", "/docs/a"]
    assert set(site.asked) == {*site.routes, "/docs/sitemap.xml", "/sitemap.xml"}
    assert list(by_path(added.skipped, site)) == ["/docs/abroad", "/docs/away"]


def test_the_spellings_of_a_page_make_one(site, add, stored):
    spellings = ["index.html", "#top", "a.html#x", "./%61.html?utm_source=x", "a.html?", "print"]
    site.routes = {
        "/index.html": page("Home", *spellings, "old", "older", "moved.html"),
        "/a.html": page("A"),
        "/print": page("A, to print", head='<link rel="canonical" href="/a.html">'),
        "/older": redirect("/old"),
        "/old": redirect("/a.html#y", 302),
        "/moved.html": page("Moved", head='<meta http-equiv="Refresh" content="0; URL=a.html">'),
    }
    assert add("/index.html").failed == {}
    assert list(stored()) == ["/", "/a.html"]
    assert site.asked.count("/a.html") == 1


def test_a_wrong_canonical_link_loses_no_page(site, add, stored):
    def naming(title, canonical):
        return page(title, "a", "b", "c", "d", head=f'<link rel="canonical" href="{canonical}">')

    site.routes = {
        "/": naming("Home", "/"),
        "/a": naming("A", "/"),
        "/b": naming("B", "/gone"),
        "/c": naming("Twin", "/d"),
        "/d": naming("Twin", "/c"),
    }
    add("/")
    assert list(stored()) == ["/", "/a", "/b", "/d"]


def test_robots_and_sitemaps(site, add, stored):
    def sitemap(kind, entry, *paths):
        entries = "".join(f"<{entry}><loc>{site.url}{path}</loc></{entry}>" for path in paths)
        return f'<{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'

    pages = sitemap("urlset", "url", "/d/orphan", "/d/private/x", "/elsewhere")
    site.routes = {
        "/robots.txt": answer(body=f"User-agent: *\nDisallow: /d/private\nSitemap: {site.url}/all"),
        "/all": answer(body=sitemap("sitemapindex", "sitemap", "/all", "/one.gz", "/broken")),
        "/one.gz": answer(body=gzip.compress(pages.encode())),
        "/broken": answer(body="<urlset"),
        "/d/": page("Home", "private/y", "sly"),
        "/d/sly": redirect("/d/private/z"),
        "/d/orphan": page("Orphan"),
    }
    added = add("/d/")
    assert list(stored()) == ["/d/", "/d/orphan"]
    assert not [path for path in site.asked if "private" in path or path == "/elsewhere"]
    assert set(added.skipped.values()) == {"robots.txt forbids it"}
    assert list(by_path(added.failed, site)) == ["/broken"]


def test_a_robots_file_on_another_host_is_obeyed(site, add, stored, monkeypatch):
    with serve() as other:
        elsewhere = other.url.replace("127.0.0.1", "localhost")
        other.routes = {"/rules": answer(body="User-agent: *\nDisallow: /private")}
        site.routes = {"/": page("Home", "private"), "/private": page("Private")}
        site.routes["/robots.txt"] = redirect(f"{elsewhere}/rules")
        add("/")
        assert (list(stored()), "/private" in site.asked) == (["/"], False)

        monkeypatch.setattr("codekb.web.site.is_private", lambda url: url.startswith(elsewhere))
        assert "which is not a public address" in add("/").unfinished
        assert other.asked == ["/rules"]


@pytest.mark.parametrize(
    ("routes", "cause"),
    [
        ({}, "HTTP 404 Not Found"),
        ({"/robots.txt": answer(body="User-agent: codekb\nDisallow: /")}, "robots.txt forbids it"),
        ({"/robots.txt": answer(503)}, "robots.txt could not be fetched: HTTP 503"),
        ({"/robots.txt": hang_up}, "the connection failed"),
        ({"/d/": redirect("/login")}, "redirects to .*/login, outside what was added"),
        ({"/d/": answer(body="{}", Content_Type="application/json")}, "application/json is not"),
    ],
)
def test_a_url_that_gives_nothing_is_not_added(site, add, folder, routes, cause):
    site.routes = routes
    with pytest.raises(InputError, match=cause):
        add("/d/")
    assert sources.listing(folder) == []


def test_each_failure_is_listed_with_its_cause_and_costs_no_other_page(site, add, stored):
    def stream(start, piece, pause):
        def route(handler):
            handler.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n" + start)
            while not site.closing.wait(pause):
                handler.wfile.write(piece)

        return route

    def cut_short(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 99\r\n\r\n<html>")

    faults = {
        "/loop": (redirect("/loop2"), "redirects in a loop"),
        "/on/0": (None, "redirects more than 10 times"),
        "/missing": (answer(404), "HTTP 404"),
        "/error": (answer(500), "HTTP 500"),
        "/busy": (answer(429), "HTTP 429"),
        "/silent": (lambda handler: site.closing.wait(), "timed out after 2 s"),
        "/trickle": (stream(b"\r\n", b"x", 0.05), "timed out after 2 s"),
        "/slow-header": (stream(b"X: ", b"x", 0.05), "timed out after 2 s"),
        "/endless": (stream(b"\r\n", b"x" * 50_000, 0), "larger than 0.1 MB"),
        "/bomb": (answer(body=gzip.compress(bytes(10**7)), Content_Encoding="gzip"), "larger than"),
        "/garbled": (answer(body=b"not gzip", Content_Encoding="gzip"), "body is corrupt"),
        "/cut": (cut_short, "the connection failed"),
    }
    site.routes = {path: route for path, (route, _) in faults.items()}
    site.routes |= {f"/on/{n}": redirect(f"/on/{n + 1}") for n in range(20)}
    site.routes |= {"/": page("Home", *faults, "/fine"), "/loop2": redirect("/loop")}
    site.routes["/fine"] = in_turn(answer(500), hang_up, answer(body=page("Fine")))
    failed = by_path(add("/", timeout=2, max_size=0.1).failed, site)
    assert list(stored()) == ["/", "/fine"]
    assert failed.keys() == faults.keys()
    assert {
        path: failed[path] for path, (_, why) in faults.items() if why not in failed[path]
    } == {}


@pytest.mark.parametrize("pause", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)])
def test_retry_after_is_obeyed(site, add, stored, pause):
    def busy(handler):
        answer(429, Retry_After=pause())(handler)

    site.routes = {"/": in_turn(busy, answer(body=page("Home")))}
    add("/")
    refused, accepted = (request.time for request in site.requests if request.path == "/")
    assert accepted - refused >= 0.9
    assert list(stored()) == ["/"]


def test_a_long_retry_after_ends_the_crawl(site, add):
    site.routes = {"/": page("Home", "a", "b"), "/a": answer(503, Retry_After="7200")}
    assert "a pause of 7200 s" in add("/").unfinished
    assert site.asked[-1] == "/a"


@pytest.mark.parametrize(("delay", "robots"), [(0.1, ""), (0, "User-agent: *\nCrawl-delay: 0.1")])
def test_requests_are_paced(site, add, delay, robots):
    site.routes = {"/robots.txt": answer(body=robots), "/": page("Home", "a"), "/a": page("A")}
    add("/", delay=delay)
    assert min(b.time - a.time for a, b in itertools.pairwise(site.requests)) >= 0.1


@pytest.mark.parametrize(
    ("limit", "count", "cause"),
    [({"max_pages": 5}, 5, "over --max-pages, 5"), ({"max_depth": 2}, 7, "over --max-depth, 2")],
)
def test_endless_pages_meet_a_limit_that_a_refresh_remembers(site, add, limit, count, cause):
    site.otherwise = lambda handler: answer(body=page(handler.path, "a/", "b/"))(handler)
    for added in (add("/", **limit), add("/")):
        assert (added.stored, set(added.over_limit.values())) == (count, {cause})


def test_endless_copies_of_one_page_meet_a_limit(site, add):
    copy = page("Home", "a/", "b/", head='<link rel="canonical" href="/">')
    site.otherwise = answer(body=copy)
    added = add("/", max_pages=3)
    assert added.stored == 1
    assert set(added.over_limit.values()) == {"over 10 new addresses for each of --max-pages, 3"}


def test_the_time_limit_leaves_a_crawl_to_resume(site, add):
    site.routes = {"/": page("Home", "a"), "/a": page("A")}
    add("/")
    assert add("/", max_time=0.5, delay=5).unfinished == "it reached --max-time, 0.5 s"
    assert add("/", max_time=60).resumed


def test_a_refresh_asks_conditionally_and_removes_what_is_gone(site, add, stored):
    date = "Mon, 01 Jan 2024 00:00:00 GMT"
    names = ["same", "dated", "edited", "gone", "broken", "renamed", "locked"]
    site.routes = {f"/{name}": page(name) for name in names} | {"/": page("Home", *names)}
    site.routes["/dated"] = in_turn(answer(body=page("Dated"), Last_Modified=date), answer(304))
    add("/")
    before = stored()
    site.routes |= {
        "/edited": page("Edited", "fresh"),
        "/fresh": page("Fresh"),
        "/gone": answer(410),
        "/broken": answer(500),
        "/renamed": redirect("/fresh"),
        "/locked": redirect("/same", 302),
    }
    site.requests.clear()
    added = add("/")
    assert (added.new, added.changed, added.unchanged) == (1, 1, 3)
    assert by_path(added.removed, site) == {"/gone": "HTTP 410 Gone"}
    assert list(stored()) == ["/", "/broken", "/dated", "/edited", "/fresh", "/locked", "/same"]
    assert [path for path, body in stored().items() if before.get(path) != body] == [
        "/edited",
        "/fresh",
    ]
    headers = {request.path: request.headers for request in site.requests}
    assert headers["/dated"]["If-Modified-Since"] == date
    assert headers["/same"]["If-None-Match"]


@pytest.mark.parametrize("robots", [answer(404), hang_up])
def test_a_server_that_is_down_loses_nothing(site, add, stored, robots):
    site.routes = {f"/{n}": page(n) for n in range(20)} | {"/": page("Home", *range(20))}
    add("/")
    before = stored()
    site.routes, site.otherwise = {"/robots.txt": robots}, hang_up
    assert "the connection failed" in add("/").unfinished
    assert stored() == before


def test_a_run_of_broken_pages_does_not_end_the_crawl(site, add, stored):
    site.routes = {f"/{n}": answer(500) for n in range(12)}
    site.routes |= {"/": page("Home", *range(12), "last"), "/last": page("Last")}
    assert add("/").unfinished is None
    assert list(stored()) == ["/", "/last"]


def test_a_linked_pdf_is_a_paper_and_other_files_are_left(site, add, stored):
    site.routes = {
        "/": page("Home", "download", "source.txt"),
        "/download": answer(body=pdf(PROSE), Content_Type="application/octet-stream"),
        "/source.txt": answer(body="Home", Content_Type="text/plain"),
    }
    add("/")
    assert list(stored()) == ["/", "/download"]
    assert add("/source.txt").stored == 1
