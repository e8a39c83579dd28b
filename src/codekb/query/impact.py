"""The answer to `impact`, with the totals by which a long one can be read."""

import posixpath
from collections import defaultdict
from functools import cached_property
from typing import Any

from codekb.query.answer import Answer

MOST_FOLDERS = 8
Row = dict[str, Any]


class Impact(Answer):
    def totals(self) -> dict[str, int]:
        """How many rows there are, and how many of them are of each sort."""
        return _totals(self._listed)

    def folders(self) -> list[Row]:
        """The totals of each folder, the nearest first."""
        groups = defaultdict(list)
        for row in self._listed:
            groups[row["repo"], posixpath.dirname(row["path"] or "") or "."].append(row)
        folders = [
            {"repo": repo, "folder": folder, "depth": rows[0]["depth"], **_totals(rows)}
            for (repo, folder), rows in groups.items()
        ]
        return sorted(folders, key=lambda f: (f["tests"] == f["total"], f["depth"], -f["total"]))

    def remarks(self) -> dict[str, Any]:
        summary = {"totals": self.totals(), "nearest_folders": self.folders()[:MOST_FOLDERS]}
        return summary | super().remarks()

    @cached_property
    def _listed(self) -> list[Row]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def _totals(rows: list[Row]) -> dict[str, int]:
    return {
        "total": len(rows),
        "may_break": sum(row.get("may_break", False) for row in rows),
        "tests": sum(row["is_test"] for row in rows),
        "editable": sum(row["edit_policy"] == "editable" for row in rows),
    }
