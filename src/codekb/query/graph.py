"""The object that `codekb.open` returns."""

from codekb.query.history import HistoryQueries
from codekb.query.odoo import OdooQueries
from codekb.query.packages import PackageQueries
from codekb.query.search import SearchQueries
from codekb.query.web import WebQueries


class Graph(SearchQueries, OdooQueries, PackageQueries, HistoryQueries, WebQueries):
    """A graph, with every subject's queries. It follows rebuilds, and never blocks one."""

    def __repr__(self) -> str:
        return f"codekb.open({str(self.folder.path)!r})"
