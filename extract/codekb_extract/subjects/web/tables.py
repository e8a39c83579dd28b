"""The raw tables of pages and papers. Their sections and links are in those of documents."""

from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.api.facts import Long, table


@table("web_sources", cached=False)
class WebSource(NamedTuple):
    """A URL or a file that was added."""

    location: str
    crawled_at: str | None


@table("web_pages", cached=False)
class WebPage(NamedTuple):
    """A page or a paper that a source has stored."""

    source: str
    url: str
    blob_key: Long
    is_paper: bool
    fetched_at: str


@table("web_aliases", cached=False)
class WebAlias(NamedTuple):
    """Another address of a page: one that redirects to it, or its canonical one elsewhere."""

    alias: str
    url: str


@table("web_failures", cached=False)
class WebFailure(NamedTuple):
    url: str
    reason: str


@table("page_details")
class PageDetails(NamedTuple):
    page_type: str


@table("paper_details")
class PaperDetails(NamedTuple):
    authors: Sequence[str]
    published_date: str | None
    doi: str | None
    arxiv_id: str | None
    page_count: int
    title_key: str | None
    """The title as `bibliography` would hold it, unless it is too short to tell a paper by."""
    bibliography: str | None
    """Its letters and digits in lower case, with a bar for each run of punctuation."""
    cited_dois: Sequence[str]
    cited_arxiv_ids: Sequence[str]
