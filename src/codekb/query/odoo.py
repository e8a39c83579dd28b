"""Questions about Odoo models."""

from codekb.query.base import Queries


class OdooQueries(Queries):
    """Questions about Odoo models."""
