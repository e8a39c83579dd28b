"""An HTML page: where it points, and which part of it is its content."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from codekb_extract.subjects.documents.urls import absolute

MAIN = (
    "main article",
    "[role=main] article",
    "main, [role=main]",
    "article",
    "#main-content, #content, #main",
)
NEVER_SHOWN = "script, style, template, noscript, svg, canvas, iframe, select, textarea, dialog"
FURNITURE_NAMES = """
    nav navbar navigation navheader navfooter menu sidebar sphinxsidebar breadcrumb breadcrumbs
    footer site-footer site-header pagination cookie-banner skip-link sr-only visually-hidden
    headerlink hash-link header-anchor doc-anchor id_link linenos viewcode-link
""".split()  # noqa: SIM905
FURNITURE = f"""
    nav, footer, body > header, button:not(h1 *, h2 *, h3 *, h4 *), [hidden]:not([role=tabpanel]),
    aside:not([class*=note], [class*=admonition], [class*=topic], [class*=callout], [role=note]),
    [role]:is([role=navigation], [role=banner], [role=contentinfo], [role=search], [role=menu]),
    [class]:is(.{", .".join(FURNITURE_NAMES)}),
    [id]:is(div, ul, table):not(.section):is(#{", #".join(FURNITURE_NAMES)})
"""
HEADING_LINKS = ", ".join(f"h{level} a[href]" for level in range(1, 7))
PERMALINK = re.compile(r"\s*[¶#§🔗\u200b]\s*")
MIN_MENU_LINKS = 4
REFRESH = re.compile(r"\s*(\d{1,6})[\d.]*\s*[;,]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.I)
MAX_REDIRECT_SECONDS = 5


class HtmlPage:
    def __init__(self, text: str, address: str) -> None:
        self.tree = LexborHTMLParser(text)
        self.base_url = absolute(self.attribute("base[href]", "href"), address) or address

    def attribute(self, selector: str, name: str) -> str:
        node = self.tree.css_first(selector)
        return (node.attributes.get(name) or "") if node else ""

    @property
    def title(self) -> str:
        node = self.tree.css_first("title:not(svg *)")
        return " ".join(node.text().split()) if node else ""

    @property
    def canonical(self) -> str | None:
        href = self.attribute("link[rel~=canonical i]", "href")
        return absolute(href, self.base_url) if href else None

    @property
    def redirect(self) -> str | None:
        """Where the page sends a browser at once, which is how a static site moves a page."""
        refresh = REFRESH.match(self.attribute("head > meta[http-equiv=refresh i]", "content"))
        if refresh and int(refresh[1]) <= MAX_REDIRECT_SECONDS:
            return absolute(refresh[2], self.base_url)
        return None

    def addresses(self) -> list[str]:
        """All that the page links to, from its menus too."""
        nodes = self.tree.css("a[href], area[href], frame[src]")
        written = ((node.attributes.get("href") or node.attributes.get("src")) for node in nodes)
        hrefs = dict.fromkeys(href.partition("#")[0] for href in written if href)
        return [address for href in hrefs if (address := absolute(href, self.base_url))]

    def content(self) -> LexborNode | None:
        """The element that holds the main content, with menus and footers taken out of the page."""
        body = self.tree.body
        if body is None:
            return None
        _remove(body.css(NEVER_SHOWN))
        main = self._main(body)
        half = _length(main) / 2
        _remove([node for node in main.css(FURNITURE) if not _wraps_content(node, main, half)])
        for link in main.css(HEADING_LINKS):
            if PERMALINK.fullmatch(link.text()):
                link.inner_html = ""  # The link itself stays, as it may bear the anchor.
        _remove(_unmarked_menus(main))
        return main

    def _main(self, body: LexborNode) -> LexborNode:
        """The first of the usual marks that the page uses once, around most of what it says."""
        outer = body
        for selector in MAIN:
            found = {node.mem_id: node for node in body.css(selector)}
            if len(found) == 1:
                (node,) = found.values()
                outer = body.css_first("main, [role=main]") or body
                is_marked_main = node.mem_id == outer.mem_id
                keeps_title = bool(node.css_first("h1")) or not outer.css_first("h1")
                if is_marked_main or (keeps_title and _length(node) > _length(outer) / 4):
                    return node
        return outer


def _wraps_content(node: LexborNode, main: LexborNode, half: float) -> bool:
    """Themes give names like `sidebar` to the wrapper of a page that merely has one."""
    if node.mem_id == main.mem_id:
        return True
    if node.tag in ("nav", "footer", "aside", "a", "span", "button"):
        return False
    if node.css_first("h1"):
        return _length(node) > half or len(main.css("h1")) == 1
    return bool(node.css_first("h2, h3")) and _prose_length(node) > half


def _unmarked_menus(main: LexborNode) -> list[LexborNode]:
    """The blocks above the page's first heading that are little but links."""
    above = []
    node = main.css_first("h1") or main.css_first("h2")
    while node is not None and node.mem_id != main.mem_id:
        if node.prev is None:
            node = node.parent
        elif (node := node.prev).is_element_node and len(node.css("a[href]")) >= MIN_MENU_LINKS:
            above.append(node)
    return [block for block in above if _prose_length(block) < _length(block) / 5]


def _length(node: LexborNode) -> int:
    return len(node.text(strip=True))


def _prose_length(node: LexborNode) -> int:
    return _length(node) - sum(map(_length, node.css("a")))


def _remove(nodes: list[LexborNode]) -> None:
    for node in nodes:
        node.decompose(recursive=False)
