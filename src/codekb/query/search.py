"""Search by words and by meaning."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Unpack

import duckdb

from codekb.errors import InputError
from codekb.query.filters import Filters, passing_nodes
from codekb.query.names import Names
from codekb.query.result import Result
from codekb.quoting import literal

if TYPE_CHECKING:
    from codekb.search.ranking import Ranking

MOST_HITS = 1000
MOST_QUERY_CHARACTERS = 50_000


class Hit(NamedTuple):
    id: str
    score: float
    type: str
    kind: str
    name: str
    short_name: str
    repo: str
    path: str | None
    line_start: int | None
    line_end: int | None
    language: str | None
    signature: str | None
    visibility: str | None
    module: str | None
    edit_policy: str


class Hits(Result):
    """A result whose rows are `Hit`s, the best first."""

    @cached_property
    def hits(self) -> list[Hit]:
        return [Hit(*row) for row in self.rows]

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)

    def __getitem__(self, index: int) -> Hit:
        return self.hits[index]


class SearchQueries(Names):
    def search(
        self, text: str, limit: int = 10, *, mode: str = "hybrid", **filters: Unpack[Filters]
    ) -> Hits:
        """The symbols, sections and files that best answer `text`, which may be a whole report.

        `mode` is hybrid, keyword, dense, sparse or colbert.
        """
        from codekb.search.ranking import MODES

        if mode not in MODES:
            raise InputError(f"unknown mode {mode!r:.100}; there are {', '.join(MODES)}")
        text, cut = usable_query(text)
        cursor = self.cursor()
        ranking = self._ranking(cursor, text, _checked(limit), filters)
        return _hits(cursor, ranking.best(mode), cut + ranking.notes)

    def similar(self, name: str, /, limit: int = 10, **filters: Unpack[Filters]) -> Hits:
        """The symbols and sections whose text means most nearly the same as this one's."""
        ids = [node["id"] for node in self.nodes_named(name)]
        cursor = self.cursor()
        passages = f"kb_passages where node_id::varchar in {literal(ids)}"
        own = cursor.execute(f"select content from {passages} order by passage").fetchall()
        if not own:
            raise InputError(f"{name!r:.200} has no text of its own to compare")
        ranking = self._ranking(cursor, own[0][0], _checked(limit) + len(ids), filters)
        ranked = [hit for hit in ranking.best("hybrid", keyword_share=0) if hit[0] not in ids]
        return _hits(cursor, ranked[:limit], ranking.notes)

    def _ranking(
        self, cursor: duckdb.DuckDBPyConnection, text: str, limit: int, filters: Filters
    ) -> "Ranking":
        from codekb.search.ranking import Ranking

        return Ranking(cursor, self.folder, text, passing_nodes(self, filters), limit)


def usable_query(text: str) -> tuple[str, list[str]]:
    """The text that is searched for, and a note if that is not all of it."""
    if not isinstance(text, str) or not (text := text.strip()):
        raise InputError("the query is empty")
    note = f"Only the first {MOST_QUERY_CHARACTERS:,} characters were used."
    # A command line can hold bytes that are no text, and a tokenizer refuses those.
    usable = text[:MOST_QUERY_CHARACTERS].encode(errors="replace").decode()
    return usable, [note] if len(usable) < len(text) else []


def _checked(limit: int) -> int:
    if not isinstance(limit, int) or not 1 <= limit <= MOST_HITS:
        raise InputError(f"limit must be a whole number from 1 to {MOST_HITS}, not {limit!r}")
    return limit


def _hits(
    cursor: duckdb.DuckDBPyConnection, ranked: Sequence[tuple[str, float]], notes: Sequence[str]
) -> Hits:
    ids = [node_id for node_id, _ in ranked]
    rank = f"list_position({literal(ids)}::uuid[], kb_nodes.id)"
    relation = cursor.sql(f"""
        select id::varchar as id, ({literal([s for _, s in ranked])}::double[])[{rank}] as score,
            type, coalesce(kind, lower(type)) as kind, name, short_name, repo, path, line_start,
            line_end, language, attrs ->> 'signature' as signature,
            attrs ->> 'visibility' as visibility, module, edit_policy
        from kb_nodes where id in ({", ".join(map(literal, ids)) or "null"})
        order by {rank}
    """)
    return Hits(relation, notes)
