import pytest

from codekb_extract.subjects.web.tables import PaperDetails
from documents.reading import read
from web.pdfs import PROSE, Text, heading, pdf

FIRST_PAGE = [
    "arXiv:2101.01234v2 [cs.DB] 3 Feb 2021",
    Text("Counting Coins in", 18),
    Text("Constant Time", 18),
    Text("A. Example and B. van Sample", 12),
    Text("Example University", 12),
    "doi:10.1234/Coins.2021.",
    heading("Abstract"),
    *PROSE,
    heading("1 Introduction"),
    *PROSE,
    "2 coins make a pair, and this line is no heading.",
    heading("1.1 Earlier work", 10),
    *PROSE,
]
LAST_PAGE = [
    heading("2 Method"),
    heading("Figure 1: A drawer", 10),
    *PROSE,
    heading("References"),
    "[1] C. Example. Sorting Notes, Quickly. 2019. https://doi.org/10.5555/notes.",
    "2019-1.",
    "[2] D. Example. On drawers. arXiv preprint arXiv:1901.00001v3.",
]


def details(paper):
    (row,) = paper.facts.rows[PaperDetails]
    return row


def test_a_paper_with_no_metadata_and_no_bookmarks():
    paper = read("a.pdf", pdf(FIRST_PAGE, LAST_PAGE))
    assert paper.title == "Counting Coins in Constant Time"
    assert [(s.name, s.page) for s in paper.sections] == [
        ("(preamble)", None),
        ("Abstract", 1),
        ("1 Introduction", 1),
        ("1 Introduction > 1.1 Earlier work", 1),
        ("2 Method", 2),
        ("References", 2),
    ]
    found = details(paper)
    assert found[:5] == (
        ["A. Example", "B. van Sample"],
        "2021-02-03",
        "10.1234/coins.2021",
        "2101.01234",
        2,
    )
    assert (found.cited_dois, found.cited_arxiv_ids) == (["10.5555/notes.2019-1"], ["1901.00001"])
    assert "|sortingnotes|quickly|" in found.bibliography


def test_bookmarks_come_before_headings():
    paper = read(
        "a.pdf", pdf(FIRST_PAGE, LAST_PAGE, bookmarks=[("Introduction", 1), ("Method", 2)])
    )
    starts = {s.name: paper.facts.text[s.text_start :].split(b"\n")[0] for s in paper.sections[1:]}
    assert starts == {
        "Abstract": b"Abstract",
        "Introduction": b"1 Introduction",
        "Method": b"2 Method",
        "References": b"References",
    }


@pytest.mark.parametrize(
    ("stated", "title"),
    [
        ("Microsoft Word - draft3.docx", "Counting Coins in Constant Time"),
        ("Conference Template", "Counting Coins in Constant Time"),
        ("Counting coins in constant time: a study", "Counting coins in constant time: a study"),
    ],
)
def test_a_stated_title_counts_only_where_the_page_agrees(stated, title):
    assert read("a.pdf", pdf(FIRST_PAGE, info={"Title": stated})).title == title


def test_metadata_serves_where_the_page_says_nothing():
    info = {"Title": "Plain notes", "Author": "A. One; B. Two", "CreationDate": "D:20200131120000Z"}
    paper = read("a.pdf", pdf(PROSE, info=info))
    assert (paper.title, *details(paper)[:2]) == ("Plain notes", ["A. One", "B. Two"], "2020-01-31")


def test_running_heads_and_page_numbers_are_not_text():
    paper = read("a.pdf", pdf(*([f"Journal of Coins {n}", *PROSE, str(n)] for n in range(3))))
    assert set(paper.facts.text.decode().splitlines()) == set(PROSE)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf(PROSE, locked=True), "encrypted PDF"),
        (pdf([]), "scanned or empty PDF"),
        (pdf(PROSE)[:200], "corrupt PDF"),
        (b"<html>Not found</html>", "not a PDF at all"),
        (b"", "not a PDF at all"),
    ],
    ids=["encrypted", "scanned", "cut short", "html", "empty"],
)
def test_an_unreadable_pdf_is_a_problem_and_no_paper(content, cause):
    paper = read("a.pdf", content)
    assert len(paper.problems) == 1 and cause in paper.problems[0]
    assert paper.sections == []
