"""Web pages and papers: what `codekb add` stored, and the PDFs inside a repository."""

from typing import TYPE_CHECKING

from codekb_extract.api.reader import Reader
from codekb_extract.subjects.web import tables as tables

if TYPE_CHECKING:
    from codekb_extract.engine.run import Run
    from codekb_extract.files.plan import Plan

READERS = (
    Reader("paper", ("*.pdf",), f"{__name__}.paper:read", binary=True),
    Reader("page", (), f"{__name__}.page:read", binary=True),
)


def collect(run: "Run") -> None:
    from codekb_extract.subjects.web.collector import collect_store

    collect_store(run)


def state(plan: "Plan") -> str:
    from codekb_extract.subjects.web.collector import store_state

    return store_state(plan.kb_dir)
