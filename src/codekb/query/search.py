"""Search by words and by meaning."""

from codekb.query.base import Queries


class SearchQueries(Queries):
    """Search by words and by meaning."""
