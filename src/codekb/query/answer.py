"""The answer to a question about the graph: rows that can also be drawn."""

import re
from collections.abc import Sequence
from typing import Any

from codekb.query.blind_spots import BlindSpots
from codekb.query.result import Result


class Answer(Result):
    """Each row is a node, and names the node that it was reached `through`."""

    def __init__(
        self,
        result: Result,
        *,
        outward: bool,
        notes: Sequence[str] = (),
        blind_spots: BlindSpots | None = None,
        filtered_out: int = 0,
    ) -> None:
        if filtered_out:
            notes = [*notes, f"Rows that the filters leave out: {filtered_out:,}"]
        unseen = blind_spots.lines() if blind_spots is not None else ()
        super().__init__(result.relation, [*notes, *unseen])
        self._rows = result._rows  # They may have been fetched already.
        self.blind_spots = blind_spots
        """For `callers` and `impact`: what may be missing from the rows. `notes` ends with it."""
        self.filtered_out = filtered_out
        self._outward = outward

    def remarks(self) -> dict[str, Any]:
        if self.blind_spots is None:
            return super().remarks()
        return {"blind_spots": self.blind_spots.dict(), **super().remarks()}

    def links(self) -> list[tuple[tuple[str, str], str, tuple[str, str]]]:
        """Source, label and target of each arrow, with each end as its id and its name."""
        links = []
        for row in self.dicts():
            if row["through"] is not None:
                near = (row["through_id"] or row["through"], row["through"])
                far = (row["id"], row["name"])
                source, target = (near, far) if self._outward else (far, near)
                links.append((source, row.get("via", "calls"), target))
        return links

    def mermaid(self) -> str:
        """The answer as a Mermaid flowchart."""
        links = self.links()
        ends = dict.fromkeys(end for source, _, target in links for end in (source, target))
        keys = {end: f"n{number}" for number, end in enumerate(ends)}
        lines = [f'{key}["{mermaid_label(name)}"]' for (_, name), key in keys.items()]
        lines += [f"{keys[source]} -->|{label}| {keys[target]}" for source, label, target in links]
        return "\n    ".join(["flowchart LR", *lines])

    def svg(self) -> str:
        """The answer as a drawing."""
        from codekb.query.html import as_svg

        return as_svg(self.links(), self._outward)

    def _repr_html_(self) -> str:
        return self.svg() + super()._repr_html_()


def mermaid_label(name: str) -> str:
    return re.sub(r"[^\w .,:/()-]", lambda match: f"#{ord(match[0])};", name)
