"""A PDF as lines of text with their size and place, its bookmarks and its metadata."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

MAX_PAGES = 3000
MAX_BYLINE_LENGTH = 200
BOLD_FONT = re.compile(rb"bold|black|demi|medi|bx|heavy|T[BZ]I?$", re.I)
CONTROL = re.compile(r"[\x00-\x1f\x7f\xad\ufffe\ud800-\udfff]")
SPACING_ACCENT = re.compile(r"([¨´˜ˆˇ˚¸]) ?([A-Za-zı])")
COMBINING = dict(zip("¨´˜ˆˇ˚¸", "\u0308\u0301\u0303\u0302\u030c\u030a\u0327", strict=True))


class UnreadableError(Exception):
    """The message says why, for kb_problems."""


class Line(NamedTuple):
    text: str
    page: int
    """Counted from 1."""
    height: float
    """How far above the foot of the page it is."""
    size: float
    bold_start: str
    """The words in bold that it starts with."""
    is_upright: bool

    @property
    def style(self) -> tuple[float, bool]:
        return self.size, bool(self.bold_start)


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int
    height: float | None


class Pdf(NamedTuple):
    lines: list[Line]
    bookmarks: list[Bookmark]
    metadata: dict[str, str]
    page_count: int
    broken_pages: list[int]


def read_pdf(content: bytes) -> Pdf:
    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY):
            raise UnreadableError("encrypted PDF: it needs a password") from error
        raise UnreadableError("corrupt PDF, or not a PDF at all") from error
    with closing(document):
        lines: list[Line] = []
        broken_pages = []
        for index in range(min(len(document), MAX_PAGES)):
            try:
                with closing(document[index]) as page:
                    lines += _lines(page.get_textpage(), index + 1, page.get_rotation())
            except pdfium.PdfiumError:
                broken_pages.append(index + 1)
        return Pdf(
            lines, list(_bookmarks(document)), _metadata(document), len(document), broken_pages
        )


def tidy(text: str) -> str:
    """Text as it reads: no control characters, no ligatures, and accents on their letters."""
    if not (text.isascii() and text.isprintable()):
        text = CONTROL.sub("", text.replace("\t", " ").replace("\n", " "))
        text = SPACING_ACCENT.sub(lambda m: m[2].replace("ı", "i") + COMBINING[m[1]], text)
        text = re.sub("[\ufb00-\ufb06]", lambda m: unicodedata.normalize("NFKC", m[0]), text)
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def _lines(page: pdfium.PdfTextPage, number: int, rotation: int) -> Iterator[Line]:
    position = 0
    for written in page.get_text_range(errors="replace").split("\r\n"):
        if tidy(written):
            yield _line(_Characters(page, written, position), number, rotation)
        position += _units(written) + 2


def _line(characters: "_Characters", page: int, rotation: int) -> Line:
    written = characters.text
    first = len(written) - len(written.lstrip())
    last = len(written.rstrip()) - 1
    style = characters.style(first)
    # The middle one of three, since a line may start with a drop cap or a bullet.
    others = (characters.style(at).size for at in (min(first + 3, last), (first + last) // 2))
    size = sorted([style.size, *others])[1]
    lead = ""
    if style.is_bold:
        words = (word.start() for word in re.finditer(r"\S+", written))
        lead = written[: next((at for at in words if not characters.style(at).is_bold), None)]
    if page == 1 and len(written) < MAX_BYLINE_LENGTH:
        written = characters.without_footnote_marks(style, size)
    return Line(
        tidy(written), page, style.height, size, tidy(lead), style.is_upright or rotation != 0
    )


def _units(text: str) -> int:
    """PDFium counts in UTF-16."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


class _Style(NamedTuple):
    height: float
    size: float
    is_bold: bool
    is_upright: bool


class _Characters:
    """The characters of one line. Asking how one is set is slow, so few are asked about."""

    def __init__(self, page: pdfium.PdfTextPage, text: str, position: int) -> None:
        self.page, self.text, self.position = page.raw, text, position

    def style(self, at: int) -> _Style:
        # The spaces between words are PDFium's own, and have no font.
        at += self.text[at] == " "
        position = self.position + _units(self.text[:at])
        index = pdfium_c.FPDFText_GetCharIndexFromTextIndex(self.page, position)
        matrix, font = pdfium_c.FS_MATRIX(), ctypes.create_string_buffer(128)
        pdfium_c.FPDFText_GetMatrix(self.page, index, matrix)
        pdfium_c.FPDFText_GetFontInfo(self.page, index, font, len(font), None)
        x, y = ctypes.c_double(), ctypes.c_double()
        pdfium_c.FPDFText_GetCharOrigin(self.page, index, x, y)
        size = pdfium_c.FPDFText_GetFontSize(self.page, index) * math.hypot(matrix.c, matrix.d)
        is_bold = BOLD_FONT.search(font.value) is not None
        return _Style(y.value, round(abs(size), 1), is_bold, abs(matrix.a) > abs(matrix.b))

    def without_footnote_marks(self, line: _Style, size: float) -> str:
        """A raised letter that ties an author to an address is no part of the name."""

        def word(match: re.Match[str]) -> str:
            last = self.style(match.end() - 1)
            is_raised = last.size < size * 0.9 and last.height > line.height + size * 0.2
            return match[0][:-1] if is_raised else match[0]

        return re.sub(r"[^\W\d]{3,}", word, self.text)


def _bookmarks(document: pdfium.PdfDocument) -> Iterator[Bookmark]:
    for item in document.get_toc():
        destination = item.get_dest()
        index = destination.get_index() if destination else None
        if destination and index is not None:
            mode, position = destination.get_view()
            is_placed = mode == pdfium_c.PDFDEST_VIEW_XYZ and len(position) > 1
            height = position[1] if is_placed else None
            yield Bookmark(tidy(item.get_title()), item.level + 1, index + 1, height or None)


def _metadata(document: pdfium.PdfDocument) -> dict[str, str]:
    found = {}
    for key in ("Title", "Author", "Subject", "Keywords", "CreationDate", "doi"):
        try:
            found[key] = tidy(document.get_metadata_value(key))
        except UnicodeError:
            found[key] = ""
    return found
