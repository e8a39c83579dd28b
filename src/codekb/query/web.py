"""Questions about added pages and papers."""

from codekb.query.base import Queries


class WebQueries(Queries):
    """Questions about added pages and papers."""
