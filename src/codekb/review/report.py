"""What a review found."""

import posixpath
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from codekb.query.blind_spots import BlindSpots

Row = dict[str, Any]
MOST_AFFECTED = 200
"""In JSON. `codekb impact --since` has them all."""


@dataclass
class Review:
    since: str
    findings: list[Row]
    """The rows of `kb_findings` that the change brought in, errors first."""
    changed: list[Row]
    affected: list[Row]
    """The nearest first."""
    entry_points: list[Row]
    tests: list[Row]
    test_commands: list[str]
    untested: list[Row]
    """The rows of `changed` that are code which no test reaches."""
    blind_spots: BlindSpots
    folders: Mapping[str, str]
    """Where each repository lies, from the top of the first one's working tree."""

    @property
    def errors(self) -> int:
        return sum(finding["severity"] == "error" for finding in self.findings)

    @property
    def may_break(self) -> list[Row]:
        """What uses something that is gone or has a new signature, in a file with no finding."""
        faulty = {(finding["repo"], finding["path"]) for finding in self.findings}
        at_risk = (row for row in self.affected if row["may_break"])
        return [row for row in at_risk if (row["repo"], row["path"]) not in faulty]

    def file_of(self, row: Row) -> str:
        """A row's path as a code host knows it."""
        return posixpath.normpath(posixpath.join(self.folders.get(row["repo"], ""), row["path"]))

    def dict(self) -> dict[str, Any]:
        severities = Counter(finding["severity"] for finding in self.findings)
        return {
            "since": self.since,
            "findings": self.findings,
            "changed": self.changed,
            "affected": self.affected[:MOST_AFFECTED],
            "may_break": self.may_break,
            "entry_points": self.entry_points,
            "tests": self.tests,
            "test_commands": self.test_commands,
            "untested": self.untested,
            "blind_spots": self.blind_spots.dict(),
            "totals": {
                "errors": severities["error"],
                "warnings": severities["warning"],
                "affected": len(self.affected),
                "may_break": len(self.may_break),
            },
        }
