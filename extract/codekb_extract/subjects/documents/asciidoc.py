"""AsciiDoc, line by line. Includes and conditionals are not followed."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.documents.outline import Outline

TITLE = re.compile(r"(={1,6}|#{1,6})[ \t]+(\S.*)")
UNDERLINE_LEVELS = {"=": 1, "-": 2, "~": 3, "^": 4, "+": 5}
VERBATIM_DELIMITER = re.compile(r"-{4,}$|\.{4,}$|\+{4,}$|/{4,}$|```")
BLOCK_DELIMITER = re.compile(r"={4,}|\*{4,}|_{4,}|--|\|={3,}")
ATTRIBUTE = re.compile(r":!?([\w-]+)!?:(?:\s+(.*))?")
BLOCK_ATTRIBUTES = re.compile(r"\[.*\]")
BLOCK_ANCHOR = re.compile(r"(?:\[\[|\[\w*#|\bid=\"?)([\w:-]+)")
INLINE = re.compile(
    r"`\+?(?P<code>[^`]{1,300}?)\+?`"
    r"|<<(?P<cross_reference>[^,<>]+)(?:,[^<>]*)?>>|\bxref:(?P<xref>[^\s\[]{1,500})\["
    r"|\blink:(?P<link>[^\s\[]{1,500})\[|(?P<url>https?://[^\s\[\]<>]*[^\s\[\]<>.,;:!?'\")])"
    r"|(?:\[\[|\[#|\banchor:)(?P<anchor>[\w:.-]+)"
)
FORMATTING = re.compile(r"\[\[[^\[\]]*\]\]|`\+?|\+?`|(?<!\w)[*_]+(?=\w)(?!\w*\()|(?<=\w)\*+(?!\w)")


def read(source: Source, facts: Facts) -> None:
    _Scan(source).run().write(source, facts)


class _Scan:
    def __init__(self, source: Source) -> None:
        self.starts = source.line_starts
        self.lines = [line.rstrip() for line in source.text.split("\n")]
        self.outline = Outline("asciidoc")
        self.outline.body_start = len(source.data)
        self.attributes = {"idprefix": "_", "idseparator": "_"}
        self.above: list[str] = []
        """The lines in brackets that describe the block to come."""
        self.open_blocks: list[str] = []
        self.repeats: dict[str, int] = {}

    def run(self) -> Outline:
        number = 0
        while number < len(self.lines):
            number = self._line(number) + 1
        return self.outline

    def _line(self, number: int) -> int:
        """Read what starts at a line, and return the number of its last line."""
        line, at = self.lines[number], self.starts[number]
        if delimiter := VERBATIM_DELIMITER.match(line):
            if not line.startswith("/"):
                self._begin_block(at)
            return self._closing_line(delimiter[0], number)
        if not line or line.startswith(("//", "ifdef::", "ifndef::", "endif::")):
            return number
        if attribute := ATTRIBUTE.fullmatch(line):
            self.attributes[attribute[1]] = attribute[2] or ""
        elif BLOCK_ATTRIBUTES.fullmatch(line):
            self.above.append(line)
        elif BLOCK_DELIMITER.fullmatch(line):
            self._toggle_block(line)
        elif title := TITLE.fullmatch(line):
            self._heading(at, len(title[1]), title[2].removesuffix(f" {title[1]}"))
        elif level := self._underline_level(number):
            self._heading(at, level, line)
            return number + 1
        else:
            self._begin_block(at)
            self._inline(at, line)
        return number

    def _closing_line(self, delimiter: str, number: int) -> int:
        try:
            return self.lines.index(delimiter, number + 1)
        except ValueError:
            return len(self.lines)

    def _toggle_block(self, delimiter: str) -> None:
        if delimiter in self.open_blocks:
            del self.open_blocks[self.open_blocks.index(delimiter) :]
        else:
            self.open_blocks.append(delimiter)

    def _underline_level(self, number: int) -> int | None:
        """The older form of a title is underlined to its own length, give or take one."""
        line, below = self.lines[number], "".join(self.lines[number + 1 : number + 2])
        above = self.lines[number - 1] if number else ""
        if len(below) < 2 or below.strip(below[0]) or abs(len(below) - len(line)) > 1:
            return None
        starts_block = not above or above.startswith(("[", "//"))
        is_title = starts_block and not self.open_blocks and line[0] not in ". \t"
        return UNDERLINE_LEVELS.get(below[0]) if is_title else None

    def _begin_block(self, at: int) -> list[str]:
        """Give the block at `at` the anchors that were written above it."""
        self.outline.body_start = min(self.outline.body_start, at)
        anchors = [name for line in self.above for name in BLOCK_ANCHOR.findall(line)]
        for name in anchors:
            self.outline.anchor(at, name)
        self.above = []
        return anchors

    def _heading(self, at: int, level: int, title: str) -> None:
        is_discrete = any(line.startswith(("[discrete", "[float")) for line in self.above)
        anchors = self._begin_block(at)
        self._inline(at, title)
        text = FORMATTING.sub("", self._substitute(title)).strip()
        anchor = anchors[0] if anchors else self._generated_anchor(text)
        if not is_discrete and not self.open_blocks:
            self.outline.heading(at, level, text, anchor)
        self.outline.anchor(at, anchor)
        # A cross reference may give a section's title instead of its anchor.
        self.outline.anchor(at, text)

    def _generated_anchor(self, text: str) -> str:
        separator = self.attributes["idseparator"]
        words = re.findall(r"\w+", re.sub(r"[^\w .-]", "", text.lower()))
        anchor = self.attributes["idprefix"] + separator.join(words)
        count = self.repeats[anchor] = self.repeats.get(anchor, 0) + 1
        return anchor if count == 1 else f"{anchor}{separator}{count}"

    def _substitute(self, text: str) -> str:
        return re.sub(
            r"\{([\w-]+)\}", lambda name: self.attributes.get(name[1], name[0])[:500], text
        )

    def _inline(self, at: int, line: str) -> None:
        for match in INLINE.finditer(self._substitute(line) if "{" in line else line):
            kind = match.lastgroup or ""
            if kind == "code":
                self.outline.mention(at, match[kind])
            elif kind == "anchor":
                self.outline.anchor(at, match[kind])
            elif kind in ("link", "url") or "#" in match[kind] or match[kind].endswith(".adoc"):
                self.outline.link(at, match[kind])
            else:
                self.outline.link(at, f"#{match[kind]}")
