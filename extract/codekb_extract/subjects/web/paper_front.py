"""A paper's title, authors and date, from its metadata or from its first page."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import takewhile

from codekb_extract.subjects.web.paper_headings import (
    UNNUMBERED,
    body_size,
    is_first_section,
    squashed,
)
from codekb_extract.subjects.web.pdf import Line, Pdf

# What programs put in the metadata when the author gave no title.
NOT_A_TITLE = re.compile(
    r"untitled|microsoft \w+ - |.*\.(?:docx?|dvi|tex|pdf|indd|odt|ps|qxd)$", re.I
)
NOT_A_PERSON = re.compile(
    r"\b(?:universit|institut|department|school|college|laborator|cent(?:er|re)|research|faculty"
    r"|inc\b|ltd\b|version|edition|copyright|abstract|manual|draft|the\b|of\b|for\b)",
    re.I,
)
NAME_PARTICLES = frozenset({"van", "von", "de", "der", "den", "di", "da", "del", "la", "le"})
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|(?:oct|nov|dec)(?:[oe]m?ber)?)\.?"
)
DATES = (
    re.compile(rf"\b(?P<day>\d\d?) {MONTH},? (?P<year>\d{{4}})\b", re.I),
    re.compile(rf"\b{MONTH}(?: (?P<day>\d\d?)(?:st|nd|rd|th)?)?,? (?P<year>\d{{4}})\b", re.I),
    re.compile(r"\b(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)\b"),
)
CREATED = re.compile(r"(?:D:)?(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)")
MAX_TITLE_LINES = 4
MAX_BYLINE_LINES = 20


def first_page(pdf: Pdf) -> list[Line]:
    return [line for line in pdf.lines if line.page == pdf.lines[0].page]


def find_title(pdf: Pdf) -> tuple[str | None, int]:
    """The title, and the number of the line after it."""
    page = first_page(pdf)
    stated = pdf.metadata["Title"]
    if NOT_A_TITLE.match(stated):
        stated = ""
    if stated and (end := _end_of(stated, page)):
        return stated, end
    worded = [line for line in _above_abstract(page) if line.is_upright and _is_worded(line.text)]
    largest = max(worded, key=lambda line: line.style, default=None)
    if not largest or (largest.size <= body_size(pdf.lines) * 1.05 and not largest.bold_start):
        return stated or None, 0
    start = end = page.index(largest)
    while end < min(len(page), start + MAX_TITLE_LINES) and _goes_on(page, start, end):
        end += 1
    printed = " ".join(line.text for line in page[start:end]).rstrip("*∗†‡ ")
    # The metadata may be left over from a template, so it counts only where the two agree.
    return stated if squashed(printed) in squashed(stated) else printed, end


def _above_abstract(page: list[Line]) -> list[Line]:
    return list(takewhile(lambda line: squashed(line.text) != "abstract", page)) or page


def _is_worded(text: str) -> bool:
    """Not a drop cap, and not a report's number."""
    return sum(map(str.isalpha, text)) > 2 and not re.fullmatch(r"\S*\d{3}\S*", text)


def _goes_on(page: Sequence[Line], start: int, index: int) -> bool:
    gap = page[index - 1].height - page[index].height if index > start else 0
    return page[index].size == page[start].size and gap < page[start].size * 2


def _end_of(title: str, page: Sequence[Line]) -> int | None:
    """The number of the line after `title`, where it is the whole of some lines."""
    wanted = squashed(title)
    for start in range(len(page)):
        for end in range(start + 1, min(start + MAX_TITLE_LINES, len(page)) + 1):
            if wanted and squashed("".join(line.text for line in page[start:end])) == wanted:
                return end
    return None


def find_authors(pdf: Pdf, title_end: int) -> list[str]:
    page = first_page(pdf)
    stated = _names(pdf.metadata["Author"])
    printed = squashed("".join(line.text for line in page))
    if stated and any(squashed(name.split()[-1]) in printed for name in stated):
        return stated
    authors: list[str] = []
    style = None
    for line in page[title_end : title_end + MAX_BYLINE_LINES] if title_end else ():
        if UNNUMBERED.search(line.text) or is_first_section(line.text):
            break
        names = _names(re.sub(r"^by |[<(].*?[>)]|\S+@\S+", "", line.text, flags=re.I))
        if names and all(map(_is_person, names)) and style in (None, line.style):
            authors += names
            style = line.style
    return list(dict.fromkeys(authors)) or stated


def _names(text: str) -> list[str]:
    separator = r";|\band\b|&" if ";" in text else r"[,·•&*∗†‡§¶]|\band\b|(?<=[a-z])\d+"
    return [name for part in re.split(separator, text) if (name := part.strip(" ,0123456789"))]


def _is_person(name: str) -> bool:
    words = [word for word in name.split() if word not in NAME_PARTICLES]
    is_spelled_so = all(w[0].isupper() and re.fullmatch(r"(?:[^\W\d_]|[.'’-])+", w) for w in words)
    return 2 <= len(words) <= 4 and is_spelled_so and not NOT_A_PERSON.search(name)


def find_date(pdf: Pdf) -> str | None:
    """The date that the first page has on a short line, else the day that the file was made."""
    page = sorted(first_page(pdf), key=lambda line: not line.text.startswith("arXiv:"))
    short = [line.text for line in page if len(line.text) < 60]
    found = [pattern.search(text) for text in short for pattern in DATES]
    for match in filter(None, [*found, CREATED.match(pdf.metadata["CreationDate"])]):
        month = match["month"].lower()
        number = int(month) if month.isdigit() else MONTHS.index(month[:3]) + 1
        try:
            return date(int(match["year"]), number, int(match["day"] or 1)).isoformat()
        except ValueError:
            continue
    return None
