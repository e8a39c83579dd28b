"""An HTML element as text that reads like Markdown, with its headings, anchors and links."""

import re

from selectolax.lexbor import LexborNode

from codekb_extract.subjects.documents.outline import Outline

HEADINGS = {f"h{level}": level for level in range(1, 7)}
LINE_BREAKS = {
    **dict.fromkeys(("br", "li", "tr", "dt", "dd", "div", "caption", "figcaption", "summary"), 1),
    **dict.fromkeys(("p", "pre", "ul", "ol", "dl", "table", "blockquote", "hr", "figure"), 2),
    **dict.fromkeys(("section", "article", "header", "aside", "details", *HEADINGS), 2),
}
CODE = frozenset({"code", "tt"})
ADMONITION = re.compile(r"(?:^|\s)(?:note|tip|warning|caution|important|admonition)(?:\s|$)")
LANGUAGE = re.compile(r"\b(?:language|lang|highlight)-(?!default|none)([\w+#-]+)")


def render(root: LexborNode, outline: Outline) -> str:
    """The text of `root`. What it holds is noted in `outline`, at offsets into that text."""
    writer = _Writer(outline)
    # Pages nest deeper than Python recurses.
    node, above = root, list[LexborNode]()
    while True:
        if node.is_text_node:
            writer.text(node.text_content or "")
        elif node.is_element_node:
            writer.enter(node)
            if node.mem_id == writer.verbatim and not node.css_first("br, div, a, [id]"):
                # Highlighted code is most of a manual's elements, and none of them matters.
                writer.text(node.text())
            elif (child := node.first_child) is not None:
                above.append(node)
                node = child
                continue
            writer.leave(node)
        while above and node.next is None:
            node = above.pop()
            writer.leave(node)
        following = node.next
        if not above or following is None:
            return writer.written.decode()
        node = following


class _Writer:
    """Breaks, marks and anchors wait for the text that they belong to, so empty tags leave none."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.written = bytearray()
        self.gap = ""
        self.marks = ""
        self.anchors: list[str] = []
        self.hrefs: list[str] = []
        self.capture: tuple[int, int] | None = None
        """The heading that is open: its element, and where its text starts."""
        self.code: tuple[int, int] | None = None
        self.verbatim: int | None = None
        self.open_rows = self.row_start = 0
        self.anchors_above: list[str] = []

    def text(self, text: str) -> None:
        if self.verbatim:
            self._write(text.replace("\r", ""))
            return
        if text[:1].isspace() and not self.marks:
            self.gap = self.gap or " "
        if words := " ".join(text.split()):
            self._write(words)
            self.gap = " " if text[-1].isspace() else ""

    def _write(self, text: str) -> None:
        if self.written:
            self.written += self.gap.encode()
        at = len(self.written)
        self.written += (self.marks + text).encode(errors="replace")
        self.gap = self.marks = ""
        while self.anchors:
            self.outline.anchor(at, self.anchors.pop())
        while self.hrefs:
            self.outline.link(at, self.hrefs.pop())

    def _break(self, tag: str) -> None:
        if self.verbatim:
            if tag == "br" or (tag == "div" and not self.written.endswith(b"\n")):
                self._write("\n")
        elif self.capture or self.code:
            self.gap = self.gap or " "
        elif not self.marks:
            lines = 1 if self.open_rows else LINE_BREAKS[tag]
            self.gap = "\n" * max(lines, self.gap.count("\n"))

    def enter(self, node: LexborNode) -> None:
        tag, attributes = node.tag or "", node.attributes
        if anchor := attributes.get("id") or (tag == "a" and attributes.get("name")):
            self.anchors.append(anchor)
        if tag == "a" and (href := attributes.get("href")):
            self.hrefs.append(href)
        self.open_rows += tag == "tr"
        is_plain = not (self.verbatim or self.capture or self.code)
        if is_plain and (tag == "pre" or tag in HEADINGS):
            self.marks = ""
        if tag in LINE_BREAKS:
            self._break(tag)
        if is_plain:
            self._open(node, tag)

    def _open(self, node: LexborNode, tag: str) -> None:
        if tag == "pre":
            self._write(f"```{_language(node)}\n")
            self.verbatim = node.mem_id
        elif tag in HEADINGS and not _titles_admonition(node):
            self.marks = "#" * HEADINGS[tag] + " "
            self.capture = node.mem_id, len(self.written)
            self.anchors_above = self.anchors[::-1]
        elif tag in CODE:
            self.marks += "`"
            self.code = node.mem_id, len(self.written)
        elif tag == "li":
            self.marks = "- "
        elif tag == "tr":
            self.row_start = len(self.written)
        elif tag in ("td", "th") and len(self.written) > self.row_start:
            self.gap, self.marks = " ", "| "

    def leave(self, node: LexborNode) -> None:
        tag = node.tag or ""
        self.open_rows -= tag == "tr"
        if self.verbatim == node.mem_id:
            self._write("```" if self.written.endswith(b"\n") else "\n```")
            self.verbatim = None
        elif self.capture and self.capture[0] == node.mem_id:
            self._close_heading(node, HEADINGS[tag], self.capture[1])
        elif self.code and self.code[0] == node.mem_id:
            self._close_code(self.code[1])
        elif tag in ("li", "tr") and not self.verbatim:
            self.marks = ""
        if tag in LINE_BREAKS and tag != "br":
            self._break(tag)

    def _close_code(self, start: int) -> None:
        self.code = None
        if len(self.written) == start:
            self.marks = self.marks.removesuffix("`")
        else:
            self.outline.mention(len(self.written), self.written[start:].decode().partition("`")[2])
            self.written += b"`"

    def _close_heading(self, node: LexborNode, level: int, start: int) -> None:
        self.capture, self.marks = None, ""
        line = self.written[start:].decode().lstrip()
        at = len(self.written) - len(line.encode())
        self.outline.heading(at, level, line[level:], self._anchor_of(node))
        for code in node.css("code"):
            self.outline.mention(at, code.text())

    def _anchor_of(self, heading: LexborNode) -> str | None:
        """Its own, else its section's, else the nearest one with no text between them."""
        if named := heading.css_first("[id], a[name]"):
            return named.id or named.attributes.get("name")
        wrapper = heading.parent.id if heading.parent else None
        return wrapper if wrapper in self.anchors_above else next(iter(self.anchors_above), None)


def _titles_admonition(heading: LexborNode) -> bool:
    parent = heading.parent
    return bool(parent and ADMONITION.search(parent.attributes.get("class") or ""))


def _language(pre: LexborNode) -> str:
    wrapper = pre.parent.parent if pre.parent else None
    places = (pre, pre.css_first("code"), pre.parent, wrapper)
    classes = " ".join(n.attributes.get("class") or "" for n in places if n and n.is_element_node)
    language = LANGUAGE.search(classes)
    return language[1] if language else ""
