"""Questions about dependencies."""

from codekb.query.base import Queries


class PackageQueries(Queries):
    """Questions about dependencies."""
