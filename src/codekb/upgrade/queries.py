"""The upgrade check, as a method of the graph."""

from os import PathLike
from typing import TYPE_CHECKING

from codekb.query.base import Queries

if TYPE_CHECKING:
    from codekb.upgrade.checker import Upgrade


class UpgradeQueries(Queries):
    def odoo_upgrade(self, *to: str | PathLike[str]) -> "Upgrade":
        """What breaks in the editable addons with the Odoo, and other addons, in these folders."""
        from codekb.request import make_request
        from codekb.upgrade.checker import check_upgrade

        return check_upgrade(make_request({"dir": self.folder.path}), to)
