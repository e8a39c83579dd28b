"""One build of a crawled site, added papers and a repository that links to them."""

import pytest

import codekb
import support
from codekb.folder import GraphFolder
from codekb.web import sources
from web.pdfs import PROSE, Text, heading, pdf
from web.server import answer, page, redirect, serve


def paper(title, *front, cites=()):
    return pdf([Text(title, 18), *front, heading("1 Start"), *PROSE, heading("References"), *cites])


def fill(root):
    kb = GraphFolder.at(root / "kb")
    with serve() as site:
        guide = '<h2 id="use">Use</h2>Call <code>till.ring</code>, not <code>rest</code>.<h2>End'
        site.routes = {
            "/d/": page(
                "Home", "old#use", "notes.pdf", "lost", body='<nav><a href="more/">m</a></nav>'
            ),
            "/d/old": redirect("/d/guide.html"),
            "/d/guide.html": page("Guide", body=guide),
            "/d/more/": page("More", head='<link rel="canonical" href="https://example.org/more">'),
            "/d/notes.pdf": answer(
                body=paper("Notes", "arXiv:2101.01234v1"), Content_Type="application/pdf"
            ),
        }
        for path in ("/d/", "/d/more/"):
            sources.add(kb, site.url + path, {"delay": 0})
    cites = [
        "[1] Anon. arXiv:2101.01234. [2] Anon. doi:10.1234/x.",
        "[3] Anon. Counting coins quickly. [4] Anon. Sorting old notes again.",
    ]
    files = {
        "survey.pdf": paper("A Survey", cites=cites),
        "locked.pdf": pdf(PROSE, locked=True),
        "repo/by_doi.pdf": paper("Drawers", "doi:10.1234/X"),
        "repo/by_title.pdf": paper("Counting Coins Quickly"),
        "repo/prefix.pdf": paper("Sorting Old Notes"),
        "repo/till.py": "def ring(): ...\ndef rest(): ...\n",
        "repo/README.md": f"# Read\n[a]({site.url}/d/guide.html#use) [b](http://example.org/more/)",
    }
    support.write_files(root, files)
    for name in ("survey.pdf", "locked.pdf"):
        sources.add(kb, str(root / name), {})
        (root / name).unlink()
    support.build(root / "repo", kb=kb.path)


@pytest.fixture(scope="module")
def rows(once):
    """Runs a query. The site's address and the test's folder are cut from its text."""
    root = once("web-graph", fill)
    graph = codekb.open(root / "kb")
    (site,) = graph.sql("select min(name)[:-4] from kb_nodes where type = 'Domain'").fetchone()

    def shorter(value):
        return value.replace(site, "").replace(str(root), "") if isinstance(value, str) else value

    return lambda query: [tuple(map(shorter, row)) for row in graph.sql(query)]


def edges(rows, condition):
    return rows(f"""
        select s.name, d.name from kb_edges as e
        join kb_nodes as s on s.id = e.src_id join kb_nodes as d on d.id = e.dst_id
        where {condition} order by all""")


def test_each_page_is_in_the_closest_domain(rows):
    assert edges(rows, "s.type = 'Domain'") == [
        ("/d/", "/d/"),
        ("/d/", "/d/guide.html"),
        ("/d/", "/d/notes.pdf"),
        ("/d/more/", "/d/more/"),
    ]
    query = """select repo, path, attrs ->> 'title', attrs ->> 'page_type',
                      (attrs ->> 'fetched_at')::timestamp > '2020-01-01'
               from kb_nodes where type = 'Page' and name like '%guide.html'"""
    assert rows(query) == [("", None, "Guide", "documentation", True)]


def test_a_pages_sections_have_order_content_and_chunks(rows):
    assert edges(rows, "e.type = 'FOLLOWED_BY' and s.name like '%guide.html#%'") == [
        ("/d/guide.html#Guide > Use", "/d/guide.html#Guide > End")
    ]
    query = """select s.content, c.content from kb_sections as s
               join kb_chunks as c on c.node_id = s.id where s.heading = 'Use'"""
    assert rows(query) == [("## Use\n\nCall `till.ring`, not `rest`.",) * 2]


def test_links_reach_pages_through_redirects_and_canonical_addresses(rows):
    assert edges(rows, "e.type = 'LINKS_TO'") == [
        ("Read", "/d/guide.html"),
        ("Read", "/d/more/"),
        ("/d/", "/d/guide.html"),
        ("/d/", "/d/notes.pdf"),
        ("/d/#Home", "/d/guide.html"),
        ("/d/#Home", "/d/notes.pdf"),
    ]
    assert edges(rows, "e.type = 'REFERENCES' and s.type = 'Section'") == [
        ("Read", "/d/guide.html#Guide > Use"),
        ("/d/#Home", "/d/guide.html#Guide > Use"),
        ("/d/guide.html#Guide > Use", "ring"),
    ]


def test_a_paper_references_those_that_it_cites(rows):
    assert edges(rows, "s.type = 'Paper' and d.type = 'Paper'") == [
        ("file:survey.pdf", "by_doi.pdf"),
        ("file:survey.pdf", "by_title.pdf"),
        ("file:survey.pdf", "/d/notes.pdf"),
    ]
    assert edges(rows, "s.path = 'by_doi.pdf' and s.type in ('File', 'Paper')") == [
        ("by_doi.pdf", "(preamble)"),
        ("by_doi.pdf", "1 Start"),
        ("by_doi.pdf", "References"),
        ("by_doi.pdf", "by_doi.pdf"),
    ]


def test_failures_are_problems(rows):
    assert rows("select path, reason from kb_problems order by reason") == [
        ("/d/lost", "HTTP 404 Not Found"),
        ("/locked.pdf", "encrypted PDF: it needs a password"),
    ]
