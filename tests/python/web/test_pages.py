import pytest

from codekb_extract.engine.reading import read_content
from codekb_extract.subjects.web.fetched import Fetched
from codekb_extract.subjects.web.tables import PageDetails
from documents.reading import Read

ADDRESS = "https://example.org/docs/a.html"


def read(body, charset=None, address=ADDRESS, media_type="text/html"):
    body = body.encode() if isinstance(body, str) else body
    return Read(read_content(["page"], Fetched(address, media_type, charset, body).pack()))


def text(body, **options):
    return read(body, **options).facts.text.decode()


def test_content_reads_like_markdown():
    html = """
        <h1>Title<a class="headerlink" href="#t">¶</a></h1>
        <p>Some <b>bold</b>,
           and <code>co<i>de</i></code><code></code>.<br>Next line.</p>
        <pre><code class="language-py"><span>if a &lt; b:</span>\n    # kept</code></pre>
        <pre><div>one</div><div>two</div></pre>
        <ul><li><p>first</p></li><li></li><li>second</li></ul>
        <table><tr><th>a</th><th>b</th></tr><tr><td><p>1</p></td><td><p>2</p></td></tr></table>
        <script>no()</script>"""
    assert text(html).split("\n\n") == [
        "# Title",
        "Some bold, and `code`.\nNext line.",
        "```py\nif a < b:\n    # kept\n```",
        "```\none\ntwo\n```",
        "- first",
        "- second",
        "a | b\n1 | 2",
    ]


@pytest.mark.parametrize(
    "html",
    [
        "<nav>no</nav><main><h1>T</h1>Kept<footer>no</footer></main><div>no</div>",
        "<header><h1>no</h1></header><h1>T</h1>Kept<aside>no</aside><div id='footer'>no</div>",
        "<div class='navheader'>no</div><h1>T</h1>Kept<p hidden>no</p><ul role='menu'><li>no</ul>",
        "<div class='page sidebar'><div class='sidebar'><h3>no</h3></div><h1>T</h1>Kept</div>",
        "<main><div>no</div><article><header><h1>T</h1></header>Kept</article></main>",
        f"<div><ul>{'<li><a href=x>no</a>' * 5}</ul></div><div><h1>T</h1>Kept</div>",
        "<h1><span><button>T</button></span></h1><button>no</button>Kept",
        "<section id='menu'><h1>T</h1></section><aside class='footnote'>Kept</aside>",
    ],
)
def test_menus_and_footers_are_dropped(html):
    assert text(html) == "# T\n\nKept"


def test_one_small_article_is_not_taken_for_the_whole_page():
    html = "<h1>T</h1><p>The body of the page.</p><article>Teaser</article>"
    assert text(html) == "# T\n\nThe body of the page.\n\nTeaser"


def test_sections_anchors_and_links():
    page = read("""<title> The  title </title><base href="/docs/v2/">
        <h1>Top</h1><p id="Inside">See <a href="b.html#Part">b</a>, <a href="#two">two</a>.</p>
        <div class="note"><h3>Note</h3>Careful.</div>
        <section id="two"><span id="old"></span><h2>C#<i><a href="#two">#</a></i></h2></section>
        <h3><a name="three"></a><code>a.run()</code></h3><h2></h2>""")
    assert page.title == "The title"
    assert [(s.name, s.anchor) for s in page.sections] == [
        ("Top", None),
        ("Top > C#", "two"),
        ("Top > C# > a.run()", "three"),
    ]
    assert page.anchors == {"inside": "Top", "two": "C#", "old": "C#", "three": "a.run()"}
    assert page.links[:2] == [
        ("Top", "path", "", "two"),
        ("Top", "url", "https://example.org/docs/v2/b.html", "part"),
    ]
    assert page.mentions == ["a.run"]


@pytest.mark.parametrize(
    ("words", "encoding", "header", "meta"),
    [
        ("Größe", "utf-8", "iso-8859-1", "iso-8859-1"),
        ("Größe", "utf-8", "no-such-charset", None),
        ("Größe – €", "cp1252", "utf-8", None),
        ("Größe – €", "cp1252", None, "iso-8859-1"),
        ("Größe", "utf-16", "utf-8", None),
        ("Привет", "koi8-r", "koi8-r", "iso-8859-1"),
        ("Привет", "cp1251", "iso-8859-1", "windows-1251"),
        ("こんにちは", "shift_jis", "utf-8", "Shift_JIS"),
    ],
)
def test_a_wrong_charset_is_seen_through(words, encoding, header, meta):
    html = (f'<meta charset="{meta}">' if meta else "") + f"<p>{words}"
    assert text(html.encode(encoding), charset=header) == words


@pytest.mark.parametrize(("title", "second"), [("VACUUM", "VACUUM > Notes"), ("Manual", "Notes")])
def test_a_heading_that_is_the_pages_title_holds_those_of_its_level(title, second):
    assert read(f"<title>{title}</title><h2>VACUUM</h2><h2>Notes</h2>").names == ["VACUUM", second]


def test_a_stray_byte_costs_only_itself():
    assert text("<p>Größe, Maße".encode() + b"\xff") == "Größe, Maße?"


def test_deep_nesting():
    assert text("<span>" * 5000 + "deep") == "deep"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("<div id='app'></div><script></script>", "may need JavaScript"),
        (b"\0\1\2", "binary content"),
    ],
)
def test_a_page_with_nothing_to_read_says_so(body, cause):
    (problem,) = read(body).problems
    assert cause in problem


@pytest.mark.parametrize(
    ("address", "html", "page_type"),
    [
        (ADDRESS, "Words", "documentation"),
        ("https://example.org/tutorial/joins.html", "Words", "tutorial"),
        ("https://blog.example.org/api/", "Words", "article"),
        (ADDRESS, "<dl class='py function'><dt>f()</dt></dl>", "api_reference"),
        (ADDRESS, '<script type="application/ld+json">{"@type": "QAPage"}</script>', "discussion"),
    ],
)
def test_page_types(address, html, page_type):
    assert read(html, address=address).facts.rows[PageDetails] == [(page_type,)]


def test_markdown_from_the_web():
    page = read("# A\n\n[b](b.html)", address="https://example.org/a.md", media_type="text/plain")
    assert page.links == [("A", "url", "https://example.org/b.html", None)]
