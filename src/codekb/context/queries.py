"""The code and documentation to read for a task."""

from typing import TYPE_CHECKING, Unpack

from codekb.errors import InputError
from codekb.query.blind_spots import some
from codekb.query.filters import Filters
from codekb.query.search import SearchQueries, usable_query

if TYPE_CHECKING:
    from codekb.context.pieces import Context

FEWEST_TOKENS = 200
MOST_CONSIDERED = 200


class ContextQueries(SearchQueries):
    def context(
        self, task: str, tokens: int = 4000, *, format: str = "markdown", **filters: Unpack[Filters]
    ) -> "Context":
        """What search finds for `task` and what the graph joins to that, within `tokens`.

        The filters limit the search. Its neighbours in the graph may lie anywhere.
        """
        from codekb.context.neighbours import with_neighbours
        from codekb.context.packing import pack
        from codekb.context.pieces import Context
        from codekb.context.seeds import choose_seeds
        from codekb.context.sources import current_sources

        if not isinstance(tokens, int) or tokens < FEWEST_TOKENS:
            raise InputError(f"tokens must be a whole number from {FEWEST_TOKENS}, not {tokens!r}")
        if format not in ("markdown", "json"):
            raise InputError(f"format must be markdown or json, not {format!r:.100}")
        task, cut = usable_query(task)
        seeds, notes = choose_seeds(self, task, filters)
        choices = with_neighbours(self, task, seeds)
        sources, changed = current_sources(self, [c.node_id for c in choices[:MOST_CONSIDERED]])
        if changed:
            notes.append(
                f"Left out, as changed since the build: {some(changed)}. Run codekb build."
            )
        several = len(self.sql("select repo from kb_repositories")) > 1
        return pack(task, choices, sources, Context(format, (), 0, cut + notes, several), tokens)
