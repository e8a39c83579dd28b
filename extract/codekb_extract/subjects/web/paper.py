"""A PDF as a paper: its text and sections, what identifies it, and what it cites."""

import re
from collections.abc import Sequence
from itertools import accumulate

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.documents.outline import Outline
from codekb_extract.subjects.web.paper_front import find_authors, find_date, find_title, first_page
from codekb_extract.subjects.web.paper_headings import (
    BIBLIOGRAPHY,
    Found,
    find_headings,
    squashed,
    without_running_heads,
)
from codekb_extract.subjects.web.pdf import MAX_PAGES, Line, Pdf, UnreadableError, read_pdf
from codekb_extract.subjects.web.tables import PaperDetails

# Typesetters break a DOI after its punctuation, and the next line then goes on in lower case.
DOI = re.compile(r"\b10\.\s?\d{4,9}/\s?(?:[^\s\"]*[/._)-]\n(?=[a-z\d][^\s,]*[\d/]))*[^\s\"]+")
ARXIV_ID = re.compile(
    r"(?:arxiv(?:\.org/\s?(?:abs|pdf)/|[:.,]| preprint)?|\babs/)\s{0,2}"
    r"(\d{4}\.\s?\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})",
    re.I,
)
PUNCTUATION = re.compile(r"[.,;?!\"“”‘()\[\]]+|’(?!\w)")
MIN_TITLE_WORDS = 3


def read(source: Source, facts: Facts) -> None:
    try:
        pdf = _readable(source.raw, facts)
    except UnreadableError as error:
        facts.problem(str(error))
        return
    title, title_end = find_title(pdf)
    headings = find_headings(pdf, title_end)
    pieces = _pieces(pdf.lines, headings)
    starts = [0, *accumulate(len(piece.encode()) for piece in pieces)]
    outline = Outline("pdf")
    outline.title = title
    for line, level, text in headings:
        outline.heading(starts[line], level, text, page=pdf.lines[line].page)
    outline.write(Source.of_text("".join(pieces)), facts, extracted=True)

    cited = _bibliography(headings, len(pieces))
    bibliography = "".join(pieces[line] for line in cited)
    front = "\n".join(line.text for n, line in enumerate(first_page(pdf)) if n not in cited)
    stated = "\n".join(pdf.metadata[key] for key in ("doi", "Subject", "Keywords"))
    facts.add(
        PaperDetails(
            authors=find_authors(pdf, title_end),
            published_date=find_date(pdf),
            doi=next(iter(_dois(f"{stated}\n\n{front}")), None),
            arxiv_id=_own_arxiv_id(front),
            page_count=pdf.page_count,
            title_key=_phrases(title) if title and len(title.split()) >= MIN_TITLE_WORDS else None,
            bibliography=_phrases(bibliography) if bibliography else None,
            cited_dois=_dois(bibliography),
            cited_arxiv_ids=_arxiv_ids(bibliography),
        )
    )


def _readable(content: bytes, facts: Facts) -> Pdf:
    pdf = read_pdf(content)
    if not pdf.lines and pdf.broken_pages:
        raise UnreadableError("corrupt PDF: none of its pages can be read")
    if not pdf.lines:
        raise UnreadableError("scanned or empty PDF: it holds no text, and there is no OCR")
    if pdf.broken_pages:
        count, first = len(pdf.broken_pages), pdf.broken_pages[0]
        facts.problem(f"corrupt PDF: {count} of its pages cannot be read, first page {first}")
    if pdf.page_count > MAX_PAGES:
        facts.problem(f"has {pdf.page_count:,} pages; only the first {MAX_PAGES:,} were read")
    elif (with_text := len({line.page for line in pdf.lines})) < pdf.page_count / 2:
        facts.problem(f"partly scanned PDF: only {with_text} of {pdf.page_count} pages hold text")
    return pdf._replace(lines=without_running_heads(pdf.lines))


def _pieces(lines: Sequence[Line], headings: Sequence[Found]) -> list[str]:
    """Each line with its ending, which is a blank line where a paragraph or a section ends."""
    heading_lines = {heading.line for heading in headings}
    pieces = []
    for index, (line, following) in enumerate(zip(lines, [*lines[1:], lines[-1]], strict=True)):
        is_apart = line.page == following.page and line.height - following.height > line.size * 1.6
        pieces.append(line.text + ("\n\n" if is_apart or index + 1 in heading_lines else "\n"))
    return pieces


def _bibliography(headings: Sequence[Found], line_count: int) -> dict[int, None]:
    """The numbers of the lines in each bibliography, in order."""
    lines: dict[int, None] = {}
    for position, heading in enumerate(headings):
        if BIBLIOGRAPHY.fullmatch(heading.text):
            later = (
                other.line for other in headings[position + 1 :] if other.level <= heading.level
            )
            lines |= dict.fromkeys(range(heading.line + 1, next(later, line_count)))
    return lines


def _dois(text: str) -> list[str]:
    found = ("".join(doi.lower().split()).rstrip(".,;:/)]>”’") for doi in DOI.findall(text))
    return list(dict.fromkeys(found))


def _arxiv_ids(text: str) -> list[str]:
    return list(dict.fromkeys("".join(found.lower().split()) for found in ARXIV_ID.findall(text)))


def _own_arxiv_id(front: str) -> str | None:
    """The one in arXiv's stamp or on a line of its own, not one that the abstract names."""
    stamps = (line for line in front.splitlines() if len(line) < 60 or line.startswith("arXiv:"))
    return next(iter(_arxiv_ids("\n".join(stamps))), None)


def _phrases(text: str) -> str:
    """Punctuation stays as bars, so that a title cannot match the start of a longer one."""
    phrases = filter(None, map(squashed, PUNCTUATION.split(text)))
    return f"|{'|'.join(phrases)}|"
