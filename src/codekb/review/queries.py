"""The review, as a method of the graph."""

from typing import TYPE_CHECKING

from codekb.query.base import Queries

if TYPE_CHECKING:
    from codekb.review.report import Review


class ReviewQueries(Queries):
    def review(self, since: str | None = None) -> "Review":
        """What the changes since `since` break and affect. It brings the graph up to date first."""
        from codekb.request import make_request
        from codekb.review.reviewer import review

        return review(make_request({"dir": self.folder.path}), since)
