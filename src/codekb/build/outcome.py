"""What a build did."""

from dataclasses import dataclass, field

from codekb_extract.pipeline import Extracted


@dataclass
class Outcome:
    extracted: Extracted | None = None
    """None where the graph was up to date already."""
    warnings: list[str] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)
    """By stage, and under its own name for each step."""
    is_incremental: bool = False
    """Whether the tables of the last build were updated, and not built afresh."""
    tables_run: set[str] = field(default_factory=set)
    """The models whose query was run, whole or in part."""
