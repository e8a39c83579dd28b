"""Where a PDF's sections start: by its bookmarks, else by how its lines are set."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codekb_extract.subjects.web.pdf import Bookmark, Line, Pdf

NUMBER = re.compile(
    r"(?:(?:Chapter|Appendix|Part)\s+)?(\d{1,2}|[IVX]+\.|[A-Z](?=\.)|(?<=Appendix )[A-Z])"
    r"((?:\.\d{1,2})*)\.?\s+(?=\w)"
)
BIBLIOGRAPHY = re.compile(
    r"(?:Appendix )?(?:[\dA-Z]{1,4}\.? )?(?i:references?|bibliography|(?:works|literature) cited)"
)
UNNUMBERED = re.compile(r"abstract|acknowledge?ments?|appendix|introduction|conclusions?", re.I)
RUN_IN_ABSTRACT = re.compile(r"(Abstract|ABSTRACT) ?[.:—–-]")
CAPTION = re.compile(r"(?:Fig(?:ure|\.)|Table|Listing|Algorithm)\s*\d|.*(?:\. ?){4}", re.I)
MAX_HEADING_WORDS = 16
MAX_LEVEL = 6
MIN_NUMBERED = 3
MAX_COVER_LINES = 12


class Found(NamedTuple):
    line: int
    level: int
    text: str


def squashed(text: str) -> str:
    """Letters and digits alone, which is all that survives each way of setting a phrase."""
    return re.sub(r"[\W_]+", "", text.casefold())


def body_size(lines: Sequence[Line]) -> float:
    characters: Counter[float] = Counter()
    for line in lines:
        characters[line.size] += len(line.text)
    return characters.most_common(1)[0][0]


def without_running_heads(lines: list[Line]) -> list[Line]:
    """Drop page numbers, and the headers and footers that repeat at the edges of many pages."""
    pages = _by_page(lines)
    edges = {index for page in pages.values() for index in (page[0], page[-1])}
    keys = {index: re.sub(r"\d+", "", lines[index].text).strip() for index in edges}
    repeats = Counter((keys[index], round(lines[index].height)) for index in edges)
    size = body_size(lines)
    dropped = {
        index
        for index in edges
        if lines[index].size < size * 1.3
        and (not keys[index] or repeats[keys[index], round(lines[index].height)] > 2)
        and len(pages[lines[index].page]) > 3
    }
    return [line for index, line in enumerate(lines) if index not in dropped]


def find_headings(pdf: Pdf, after: int) -> list[Found]:
    """The headings in the order of the text. The lines before `after` are the title."""
    marked = list(_bookmarked(pdf))
    seen = list(_set_apart(pdf.lines, after))
    if len(marked) < 2:
        return seen
    # Bookmarks often leave out the abstract and the bibliography.
    taken = {heading.line for heading in marked}
    top = min(marked, key=lambda heading: (heading.line < after, heading.level)).level
    missing = [
        heading._replace(level=top)
        for heading in seen
        if (BIBLIOGRAPHY.fullmatch(heading.text) or heading.text.lower() == "abstract")
        and not any(squashed(heading.text) in squashed(other.text) for other in marked)
        and heading.line not in taken
    ]
    return sorted(marked + missing)


def _by_page(lines: Sequence[Line]) -> dict[int, list[int]]:
    pages = defaultdict(list)
    for index, line in enumerate(lines):
        pages[line.page].append(index)
    return pages


def _bookmarked(pdf: Pdf) -> Iterator[Found]:
    pages = _by_page(pdf.lines)
    taken: set[int] = set()
    for bookmark in pdf.bookmarks:
        free = [index for index in pages.get(bookmark.page, ()) if index not in taken]
        if free and bookmark.title:
            index = min(free, key=lambda index: _distance(bookmark, pdf.lines[index]))
            taken.add(index)
            yield Found(index, bookmark.level, bookmark.title)


def _distance(bookmark: Bookmark, line: Line) -> tuple[bool, bool, float]:
    """Least for a line that says the title, and then for the nearest one below the target."""
    title, text = (squashed(NUMBER.sub("", t, count=1)) for t in (bookmark.title, line.text))
    says_title = title == text or (len(text) > 20 and title.startswith(text))
    below = 0 if bookmark.height is None else bookmark.height - line.height
    return not says_title, below < -5, abs(below) or -line.size * says_title


def _set_apart(lines: Sequence[Line], after: int) -> Iterator[Found]:
    found = _without_contents_table(_without_byline(_candidates(lines, after), lines))
    levels = {
        lines[index].style: level
        for index, text in reversed(found.items())
        if (level := _depth(text) or int(bool(UNNUMBERED.fullmatch(text) and text != "Abstract")))
    }
    is_numbered = sum(_depth(text) > 0 for text in found.values()) >= MIN_NUMBERED
    styles = sorted({lines[index].style for index in found}, reverse=True)
    # What is larger than the paper's own first-level headings is the title of a figure.
    top = max((style for style, level in levels.items() if level == 1), default=None)
    styles = [style for style in styles if not top or style <= top]
    for index, text in found.items():
        style = lines[index].style
        if level := _depth(text) or int(_is_standard(text)) or levels.get(style, 0):
            yield Found(index, level, text)
        elif not is_numbered and style in styles:
            yield Found(index, min(styles.index(style) + 1, MAX_LEVEL), text)


def _candidates(lines: Sequence[Line], after: int) -> dict[int, str]:
    size = body_size(lines)
    found: dict[int, str] = {}
    start = last = -2
    for index in range(after, len(lines)):
        line = lines[index]
        if index == last + 1 and _continues(lines[last], line, size):
            found[start] += f" {line.text}"
            last = index
        elif text := _heading_text(line, lines[index - 1], size):
            found[index] = text
            start, last = index, index if text == line.text else -2
    return found


def _depth(text: str) -> int:
    number = NUMBER.match(text)
    if not number:
        return 0
    # Where sections have Roman numbers, their subsections have letters.
    is_letter = number[1].isalpha() and not number[2] and not text.startswith("Appendix")
    return number[2].count(".") + 1 + (is_letter and not text.isupper())


def _is_standard(text: str) -> bool:
    return bool(UNNUMBERED.fullmatch(text) or BIBLIOGRAPHY.fullmatch(text))


def _heading_text(line: Line, above: Line, size: float) -> str | None:
    text, lead = line.text, line.bold_start
    if not line.is_upright or CAPTION.match(text):
        return None
    if _is_standard(text.rstrip(":")) and (lead or line.size > size or not text[0].islower()):
        return text.rstrip(":")
    if abstract := RUN_IN_ABSTRACT.match(text):
        return abstract[1]
    words = NUMBER.sub("", text, count=1)
    is_numbered = words != text
    if is_numbered and lead.endswith(".") and lead != text and NUMBER.match(lead):
        return lead.rstrip(".")
    is_wording = sum(map(str.isalpha, words)) > max(2, len(words) / 2) and words[-1] not in ",;"
    if not is_wording or len(words.split()) > MAX_HEADING_WORDS or line.size < size * 0.9:
        return None
    has_room = not 0 <= above.height - line.height < size * 1.5
    if line.size >= size * (1.05 if lead else 1.15):
        return text
    if is_numbered:
        return text if has_room and (len(lead) > len(text) / 2 or words.isupper()) else None
    is_phrase = text[0].isupper() and text[-1] not in ".:" and len(words.split()) <= 8
    return text if has_room and is_phrase and lead == text and line.size >= size else None


def _continues(heading: Line, line: Line, size: float) -> bool:
    """Whether `line` is the second line of a long heading."""
    is_alike = (line.page, line.style) == (heading.page, heading.style)
    is_close = 0 < heading.height - line.height < line.size * 1.45
    stands_out = line.bold_start == line.text or line.size >= size * 1.05
    return is_alike and is_close and stands_out and not NUMBER.match(line.text)


def _without_byline(found: dict[int, str], lines: Sequence[Line]) -> dict[int, str]:
    """Authors' names are set large too, between the title and the abstract or first section."""
    page_length = sum(line.page == lines[0].page for line in lines)
    is_cover = page_length < MAX_COVER_LINES < len(lines) / 10
    sections = (i for i in found if i < page_length and is_first_section(found[i]))
    start = next(sections, page_length if is_cover else 0)
    return {index: text for index, text in found.items() if index >= start}


def is_first_section(text: str) -> bool:
    return bool(UNNUMBERED.fullmatch(text) or re.match(r"(?:1|I)\.? ", text))


def _without_contents_table(found: dict[int, str]) -> dict[int, str]:
    """An entry in the table of contents is another heading with a page number after it."""
    texts = set(map(squashed, found.values()))
    entries = {text for text in found.values() if re.search(r" \d+$", text)}
    entries = {text for text in entries if squashed(text.rpartition(" ")[0]) in texts}
    return {index: text for index, text in found.items() if text not in entries}
