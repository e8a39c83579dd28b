"""The pages and papers that were added to a graph."""

from typing import TYPE_CHECKING

import duckdb

from codekb.query.base import Queries
from codekb.query.result import Result
from codekb.quoting import literal

if TYPE_CHECKING:
    from codekb.web.sources import Added

SOURCE_COLUMNS = ("location", "pages", "papers", "failures", "added_at", "crawled_at", "unfinished")


class WebQueries(Queries):
    """These work on the graph's folder, and the next build brings the graph into line."""

    def add(self, source: str, *, accept_loss: bool = False, **limits: float) -> "Added":
        """Crawl a URL or store a PDF file. `limits` are the command's, such as `max_pages`."""
        from codekb.web import sources

        return sources.add(self.folder, str(source), limits, accept_loss=accept_loss)

    def sources(self) -> Result:
        """One row per URL or file that was added."""
        from codekb.web import sources

        rows = [[row[name] for name in SOURCE_COLUMNS] for row in sources.listing(self.folder)]
        # VALUES needs a row, so an empty list is one row of nulls that the limit leaves out.
        tuples = (", ".join(map(literal, row)) for row in rows or [[None] * len(SOURCE_COLUMNS)])
        table = f"(values ({'), ('.join(tuples)})) as sources({', '.join(SOURCE_COLUMNS)})"
        return Result(duckdb.connect().sql(f"from {table} limit {len(rows)}"))

    def remove(self, source: str) -> str:
        """Take out a source with all that it stored, and give its location."""
        from codekb.web import sources

        return sources.remove(self.folder, str(source))
