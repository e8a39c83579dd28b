"""The object that `codekb.open` returns."""

from codekb.context.queries import ContextQueries
from codekb.cypher.queries import CypherQueries
from codekb.query.findings import FindingQueries
from codekb.query.odoo_access import OdooAccessQueries
from codekb.query.odoo_views import OdooViewQueries
from codekb.query.overview import OverviewQueries
from codekb.query.packages import PackageQueries
from codekb.query.routes import RouteQueries
from codekb.query.testing import TestQueries
from codekb.query.traversals import Traversals
from codekb.query.web import WebQueries
from codekb.review.queries import ReviewQueries
from codekb.upgrade.queries import UpgradeQueries


class Graph(
    ContextQueries,
    CypherQueries,
    FindingQueries,
    OverviewQueries,
    OdooViewQueries,
    OdooAccessQueries,
    PackageQueries,
    ReviewQueries,
    RouteQueries,
    UpgradeQueries,
    WebQueries,
    TestQueries,
    Traversals,
):
    """A graph, with every subject's queries. It follows rebuilds, and never blocks one."""

    def __repr__(self) -> str:
        return f"codekb.open({str(self.folder.path)!r})"
