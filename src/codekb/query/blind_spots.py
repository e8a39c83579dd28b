"""Where a name stands in the repository's text, and the graph has no edge to show for it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from codekb.query.base import Queries
from codekb.quoting import literal

Place = dict[str, Any]
MOST_PLACES = 20
MOST_WORDS = 1000
MOST_FILES = 5


@dataclass
class BlindSpots:
    """False only where the names appear nowhere else, and all text was searched."""

    places: list[Place] = field(default_factory=list)
    """The likeliest uses, as rows of the table function `blind_spots`."""
    total: int = 0
    unsearched: list[str] = field(default_factory=list)
    """What the search could not cover, in words."""

    def __bool__(self) -> bool:
        return bool(self.total or self.unsearched)

    def add(self, places: Sequence[Place]) -> None:
        """Count more places, and list them before the comments and the prose."""
        likeliest = sorted([*self.places, *places], key=lambda p: p["why"] in ("comment", "prose"))
        self.places = likeliest[:MOST_PLACES]
        self.total += len(places)

    def dict(self) -> dict[str, Any]:
        return asdict(self)

    def lines(self) -> list[str]:
        """The same for a person to read."""
        lines = [f"Blind spots, where the name stands and no edge leads: {self.total:,}"]
        several = len({place["repo"] for place in self.places}) > 1
        for place in self.places:
            where = f"{place['repo']}/" * several + f"{place['path']}:{place['line']}"
            within = f" in {place['within']}" if place["within"] else ""
            lines.append(f"  {where} ({place['why']}{within}): {place['text']}")
        if more := self.total - len(self.places):
            example = f"from blind_spots({literal([self.places[0]['word']])})"
            lines.append(f"  ... and {more:,} more, which SQL such as {example} lists")
        return [*lines, *(f"Not searched: {what}" for what in self.unsearched)]


def find_blind_spots(graph: Queries, words: Sequence[str], ids: Sequence[str]) -> BlindSpots:
    """The places that hold one of `words`, which are the names of the nodes `ids`."""
    if not can_find_blind_spots(graph):
        return BlindSpots(unsearched=["a graph of an earlier release; run codekb build"])
    words = sorted(set(filter(None, words)))
    found = BlindSpots(unsearched=_without_text(graph))
    if len(words) > MOST_WORDS:
        found.unsearched.append(f"{len(words) - MOST_WORDS:,} names past the first {MOST_WORDS:,}")
    if words:
        rows = graph.sql(f"""
            select *, count(*) over () as total
            from blind_spots({literal(words[:MOST_WORDS])}, subject_ids := {literal(ids)})
            limit {MOST_PLACES}
        """)
        found.places = rows.dicts()
        found.total = max((place.pop("total") for place in found.places), default=0)
    return found


def can_find_blind_spots(graph: Queries) -> bool:
    """A graph holds its own table functions, so an older one lacks these until it is rebuilt."""
    return bool(graph.sql("from duckdb_tables() where table_name = 'kb_languages'"))


def some(items: Sequence[str], most: int = MOST_FILES) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return (", ".join(items[:most]) or "none") + more


def _without_text(graph: Queries) -> list[str]:
    """Files and folders with a problem, such as their size, that kept their text out."""
    paths = graph.sql("""
        select distinct problems.path
        from kb_problems as problems
        left join kb_nodes as files
            on problems.repo = files.repo and problems.path = files.path and files.type = 'File'
        anti join kb_spans on files.id = kb_spans.node_id
        where problems.repo != '' and problems.path != '.'
            and not regexp_matches(problems.reason, '^(a past state|binary content|link )')
        order by 1
    """)
    return [f"{some([path for (path,) in paths])} (see kb_problems)"] if paths else []
