"""reStructuredText, with Sphinx's labels and roles.

Docutils takes a hundred times as long as these scans, and runs directives that read other files.
"""

import re
from collections.abc import Iterator
from functools import cache

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.documents.outline import NextSeen, Outline
from codekb_extract.subjects.documents.sphinx import CODE_ROLES, add_role, label_name, split_target

ADORNMENT = re.compile(rb"\n(([!-/:-@\[-`{-~])\2*+)[ \t]*(?=\n|\Z)")
# Each branch starts with a plain character, which lets the regex engine skip all other text.
MARKUP = re.compile(
    rb"``(?P<literal>[^\s`][^`]{0,500})``"
    rb"|:(?P<role>[\w:+-]{1,40}):`(?P<role_text>[^`]{1,500})`"
    rb"|`(?P<phrase>[^\s`][^`]{0,500})`(?P<underscores>_{0,2})"
    rb"|\.\.(?=\s)[ \t]*(?P<explicit>)"
    rb"|::[ \t]*(?P<literal_block>)(?=\n)"
    rb"|://(?P<url>[^\s<>`]*[^\s<>`.,;:!?'\")\]*])"
    rb"|_(?P<word_reference>)(?=[\s.,;:)])"
)
TARGET = re.compile(rb"_(`[^`\n]+`|(?:[^\n:\\]|\\.|:(?!\s))+):(?=\s|\Z)")
DIRECTIVE = re.compile(rb"(?:\|[^|\n]+\|[ \t]+)?(?:\w+:)?([\w-]+)::(?=\s|\Z)[ \t]*(.*)")
LAST_WORD = re.compile(rb"(?<![\w.-])[A-Za-z0-9][\w.-]*\Z")
# Labels, comments, metadata fields and one-line directives put no text on the page.
UNSEEN = re.compile(
    rb"(?>(?:\s+|(?<![^\n])(?::[\w -]+:(?!`).*"
    rb"|\.\.(?: (?:index|meta|module|program)::.*(?:\n+[ \t]+:?\w+:.*)*"
    rb"|(?![^\n]*::)(?=\s).*(?:\n+[ \t]+\S.*)*"
    rb"| [\w:-]+::.*+(?!\n+[ \t]+\S))))*)"
)
INLINE = re.compile(r"``(.+?)``|(?::[\w:+-]+:)?`([^`]+)`_{0,2}|\*\*?(\w[^*]*)\*\*?|\\(.)")
SIGNS_OF_MARKUP = re.compile(
    rb"\A\s*([=*#-])\1{3,}\n[^\n]+\n\1{4,}\n"
    rb"|(?:\A|\n)\.\. (?:[\w:-]+::|_[^\n]+:)\s|:[\w-]+:`|``\w[^`\n]*``"
)
VERBATIM = frozenset({"code", "code-block", "sourcecode", "doctest", "testcode", "math", "raw"})
ADMONITIONS = frozenset({"note", "warning", "admonition", "seealso", "tip", "important"})
OBJECTS = CODE_ROLES | {"attribute", "classmethod", "decorator", "exception", "property"}


def read(source: Source, facts: Facts) -> None:
    outline = Outline("rst")
    styles: dict[tuple[bytes, bool], int] = {}
    for start, style, title in _titles(source.data):
        text = INLINE.sub(_plain, title)
        outline.heading(start, styles.setdefault(style, len(styles) + 1), text, _identifier(text))
    _Scan(source.data, outline).run()
    outline.write(source, facts)


def read_if_marked_up(source: Source, facts: Facts) -> None:
    """Plain text underlines its headings too, so a text file must show more than that."""
    if any(_titles(source.data)) and SIGNS_OF_MARKUP.search(source.data):
        read(source, facts)


def _titles(data: bytes) -> Iterator[tuple[int, tuple[bytes, bool], str]]:
    """Each title's offset, its style (the character, and whether overlined) and its text."""
    last_end = -1
    for underline in ADORNMENT.finditer(data):
        start = data.rfind(b"\n", 0, underline.start()) + 1
        title = data[start : underline.start()].decode().rstrip()
        if start <= last_end or len(underline[1]) < min(len(title), 4):
            continue
        if not title or ADORNMENT.fullmatch(data, max(start - 1, 0), underline.start()):
            continue
        above_start = data.rfind(b"\n", 0, max(start - 1, 0)) + 1
        above = data[above_start:start].rstrip() if above_start > last_end else b""
        overlined = len(above) > 1 and not above.strip(underline[2])
        ends_paragraph = above and not above.startswith((b" ", b"\t", b".. "))
        if overlined or not (ends_paragraph or title[0].isspace() or title.startswith(".. ")):
            last_end = underline.end()
            yield above_start if overlined else start, (underline[2], overlined), title


def _plain(markup: re.Match[str]) -> str:
    if markup[2]:
        title = split_target(markup[2])[0]
        return title.rpartition(".")[2] if title.startswith("~") else title
    return markup[1] or markup[3] or markup[4]


def _identifier(name: str) -> str:
    """The anchor that docutils gives a title or a target."""
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")


@cache
def _block_pattern(indent: int) -> re.Pattern[bytes]:
    return re.compile(rb".*+(?>(?:\n(?:[ \t]*+(?=\n)|(?:[ \t]{%d}| *\t).*+))*)" % (indent + 1))


class _Scan:
    """Finds the links, targets and code spans, and passes over literal blocks and comments."""

    def __init__(self, data: bytes, outline: Outline) -> None:
        self.data = data
        self.outline = outline
        self.named_urls: dict[str, str] = {}
        self.named_references: list[tuple[int, str]] = []
        self.seen = NextSeen(UNSEEN, data)

    def run(self) -> None:
        self.outline.body_start = self.seen.after(0)
        position = 0
        while match := MARKUP.search(self.data, position):
            position = match.end()
            if literal := match["literal"]:
                self.outline.mention(match.start(), literal.decode())
            elif role := match["role"]:
                add_role(self.outline, match.start(), role.decode(), match["role_text"].decode())
            else:
                position = self._markup(match) or position
        # A name may be used above the target that defines it.
        for at, name in self.named_references:
            self.outline.link(at, self.named_urls.get(label_name(name), f"#{_identifier(name)}"))

    def _markup(self, match: re.Match[bytes]) -> int | None:
        """Take one of the rarer marks. Gives where to go on, if that is past a block."""
        at, kind = match.start(), match.lastgroup
        if kind == "underscores":
            self._phrase(at, match["phrase"].decode(), len(match[kind]))
        elif kind == "explicit" and not self.data[self._line_start(at) : at].strip():
            return self._explicit(at, match.end())
        elif kind == "literal_block":
            return self._block_end(at)
        elif kind == "url" and self.data.endswith((b"http", b"https"), 0, at):
            scheme = "https" if self.data.endswith(b"s", 0, at) else "http"
            self.outline.link(at, scheme + match[0].decode())
        elif kind == "word_reference":
            word = LAST_WORD.search(self.data, max(at - 80, 0), at)
            if word and not word[0].endswith(b"_"):
                self.named_references.append((at, word[0].decode()))
        return None

    def _phrase(self, at: int, text: str, underscores: int) -> None:
        title, target = split_target(text)
        if not underscores:
            self.outline.mention(at, text)
        elif target == text and underscores == 2:
            return  # An anonymous link's target is read where it stands.
        elif target == text or target.endswith("_"):
            self.named_references.append((at, target.removesuffix("_")))
        else:
            self.named_urls[label_name(title)] = url = "".join(target.split())
            self.outline.link(at, url)

    def _explicit(self, at: int, after_dots: int) -> int | None:
        if target := TARGET.match(self.data, after_dots):
            end = self._block_end(at)
            self._target(at, target[1].decode().strip("`"), self.data[target.end() : end])
            return end
        if directive := DIRECTIVE.match(self.data, after_dots):
            return self._directive(at, directive)
        is_footnote = self.data.startswith(b"[", after_dots)
        return None if is_footnote else self._block_end(at)

    def _target(self, at: int, name: str, block: bytes) -> None:
        url = "".join(block.partition(b"\n\n")[0].decode().split())
        if not url:
            self.outline.anchor(self.seen.after(at), label_name(name), is_label=True)
            self.outline.anchor(self.seen.after(at), _identifier(name))
        elif name == "_":
            self.outline.link(at, url)
        elif url.endswith("_") and "/" not in url:
            self.named_urls[label_name(name)] = f"#{_identifier(block.decode())}"
        else:
            self.named_urls[label_name(name)] = url

    def _directive(self, at: int, directive: re.Match[bytes]) -> int:
        name, argument = directive[1].decode(), directive[2].decode().strip()
        if name in VERBATIM:
            return self._block_end(at)
        if name == "toctree":
            return self._table_of_contents(directive.end(), self._block_end(at))
        if name.removeprefix("auto") in OBJECTS:
            self.outline.mention(at, argument)
        elif argument and name not in ADMONITIONS:
            label = label_name(f"{name}:{argument}")
            self.outline.anchor(self.seen.after(at), label, is_label=True)
        return directive.start(2)

    def _table_of_contents(self, start: int, end: int) -> int:
        for entry in re.finditer(rb"^[ \t]+([^\s:].*)", self.data[start:end], re.M):
            target = split_target(entry[1].decode().strip())[1]
            if "://" in target:
                self.outline.link(start + entry.start(), target)
            elif target != "self" and "*" not in target:
                self.outline.reference(start + entry.start(), "doc", target)
        return end

    def _line_start(self, at: int) -> int:
        return self.data.rfind(b"\n", 0, at) + 1

    def _block_end(self, at: int) -> int:
        """The end of the lines that are indented further than the text of the line at `at`."""
        line = self.data[self._line_start(at) : at]
        indent = len(line) - len(line.lstrip(b" \t*-#.0123456789"))
        block = _block_pattern(min(indent, 200)).match(self.data, at)
        return block.end() if block else at
