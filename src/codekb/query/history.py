"""Questions about past versions."""

from codekb.query.base import Queries


class HistoryQueries(Queries):
    """Questions about past versions."""
