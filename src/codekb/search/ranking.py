"""Gather candidates by their words and by their vectors, and put them in one order."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import duckdb

from codekb.errors import InputError
from codekb.folder import GraphFolder
from codekb.quoting import literal
from codekb.search.meaning import Meaning
from codekb.search.models import COLBERT, DENSE, SPARSE, ModelUnavailable

HYBRID, KEYWORD = "hybrid", "keyword"
MODES = (HYBRID, KEYWORD, DENSE, SPARSE, COLBERT)

CANDIDATES = 50
COLBERT_CANDIDATES = 200
MOST_EMBEDDED_PER_QUERY = 50
KEYWORD_SHARE = 0.15
MOST_TITLE_CHARACTERS = 200
MOST_QUOTING, QUOTED_SIMILARITY = 5, 0.7
TEST_WEIGHT = 0.75
ABOUT_TESTS = re.compile(r"(?<![a-z])test(s|ing)?(?![a-z])", re.IGNORECASE)
NO_VECTORS = "No vectors are stored, so each hit shares a word with the query. A build stores them."


def title_of(text: str) -> str:
    """The text itself, unless it is a report: several lines, or one long one."""
    return text.partition("\n")[0][:MOST_TITLE_CHARACTERS]


class Candidate(NamedTuple):
    passage: int
    node_id: str
    text_hash: str
    weight: float
    keyword_score: float
    """Its share of the best score by words."""
    exactness: int
    """3 for a symbol of the very name, 2 for one in another case, 1 for such a heading."""


Scores = dict[Candidate, float]


class Ranking:
    """One search. `passing` is a query for the ids of the nodes that its filters allow."""

    def __init__(
        self,
        cursor: duckdb.DuckDBPyConnection,
        folder: GraphFolder,
        text: str,
        passing: str | None,
        limit: int,
    ) -> None:
        self._cursor, self._folder, self._text, self._limit = cursor, folder, text, limit
        self._is_report = title_of(text) != text
        self._count = max(CANDIDATES, limit)
        self._is_filtered = passing is not None
        self.notes: list[str] = []
        test_weight = 1 if ABOUT_TESTS.search(title_of(text)) else TEST_WEIGHT
        cursor.execute(f"""
            create temporary {"table" if passing else "view"} allowed as
            select passage, node_id, text_hash, weight * if(is_test, {test_weight}, 1) as weight
            from kb_passages {f"where node_id in ({passing})" if passing else ""}
        """)

    def best(self, mode: str, keyword_share: float = KEYWORD_SHARE) -> list[tuple[str, float]]:
        """Node ids with their scores. An exact name scores above 1, and nothing else does."""
        if self._is_report and keyword_share and mode in (HYBRID, KEYWORD):
            scores = self._as_report()
        elif mode == KEYWORD:
            scores = self._by_keywords()
        elif mode == HYBRID:
            scores = self._by_both(keyword_share)
        elif mode == COLBERT:
            scores = self._by_late_interaction()
        else:
            scores = self._by_vectors(mode)
        final = {c: round(c.exactness + c.weight * max(s, 0), 6) for c, s in scores.items()}
        ranked = sorted(final, key=lambda c: (-final[c], -c.keyword_score, c.passage))
        return [(candidate.node_id, final[candidate]) for candidate in ranked[: self._limit]]

    def _by_keywords(self) -> Scores:
        return {c: c.keyword_score for c in self._candidates((), self._count)}

    def _as_report(self) -> Scores:
        """Vectors are left out, since they did not improve this order when measured."""
        try:
            candidates = self._candidates((), self._count, scorer="report_scores")
        except duckdb.CatalogException:
            self.notes.append("Ranked by keywords alone, until codekb build upgrades the graph.")
            return self._by_keywords()
        return {c: c.keyword_score for c in candidates}

    def _by_both(self, keyword_share: float) -> Scores:
        try:
            meaning = self._meaning(DENSE)
        except ModelUnavailable as error:
            self.notes.append(f"Ranked by keywords alone: {error}")
            return self._by_keywords()
        near = meaning.nearest("allowed", self._count)
        candidates = self._candidates(near, self._count, fill_up=self._is_narrow())
        near |= meaning.stored([c.text_hash for c in candidates if c.text_hash not in near])
        unstored = [c for c in candidates if c.text_hash not in near][:MOST_EMBEDDED_PER_QUERY]
        near |= meaning.fresh(self._texts(unstored)) if unstored else {}
        # The model reads only a passage's start, so it misses a message further down.
        for text_hash in self._quoting(candidates) if keyword_share else ():
            near[text_hash] = max(near.get(text_hash, 0), QUOTED_SIMILARITY)
        if not meaning.store and not self._is_narrow():
            self.notes.append(NO_VECTORS)
        return {
            c: keyword_share * c.keyword_score + (1 - keyword_share) * near.get(c.text_hash, 0)
            for c in candidates
        }

    def _by_vectors(self, vector_type: str) -> Scores:
        near = self._stored_meaning(vector_type).nearest("allowed", self._count)
        # A sparse product has no bound, and would overtake the exact names.
        scale = max([1, *near.values()])
        return {c: near.get(c.text_hash, 0) / scale for c in self._candidates(near, 0)}

    def _by_late_interaction(self) -> Scores:
        """Too slow for all of a large graph, so it orders what the other two ways find."""
        meaning = self._stored_meaning(COLBERT)
        count = max(COLBERT_CANDIDATES, self._limit)
        try:
            dense = self._meaning(DENSE).nearest("allowed", count)
        except ModelUnavailable:
            dense = {}
        candidates = self._candidates(dense, count, fill_up=True)
        near = meaning.stored([c.text_hash for c in candidates])
        return {c: near.get(c.text_hash, 0) for c in candidates}

    def _meaning(self, vector_type: str) -> Meaning:
        return Meaning(self._cursor, self._folder, vector_type, self._text)

    def _stored_meaning(self, vector_type: str) -> Meaning:
        meaning = self._meaning(vector_type)
        if not meaning.store:
            raise InputError(f"the graph has no {vector_type} vectors that fit; run codekb build")
        return meaning

    def _is_narrow(self) -> bool:
        """Whether passages that share no word with the query are still worth a place."""
        ((count,),) = self._cursor.execute("select count(*) from allowed").fetchall()
        return self._is_filtered or count <= MOST_EMBEDDED_PER_QUERY

    def _candidates(
        self,
        hashes: Iterable[str],
        by_keywords: int,
        fill_up: bool = False,
        scorer: str = "keyword_scores",
    ) -> list[Candidate]:
        """The passages with these texts or the very name, and the best few by their words."""
        rows = self._cursor.execute(f"""
            with keywords as materialized (
                select passage, score from {scorer}({literal(self._text)})
                {"semi join allowed using (passage)" if self._is_filtered else ""}
            ),
            named as materialized (
                select passage, weight, exactness
                from ({_named(self._text)}) inner join allowed using (node_id)
            ),
            chosen as (
                select passage from allowed
                where text_hash in (select unnest({literal(list(hashes))}::uuid[]))
                union (
                    select passage from named left join keywords using (passage)
                    order by exactness desc, score * weight desc, passage limit {self._count}
                )
                union (
                    select passage
                    from allowed {"left" if fill_up else "inner"} join keywords using (passage)
                    order by score * weight desc, weight desc, passage limit {by_keywords}
                )
            )
            select passage, node_id::varchar, text_hash::varchar, allowed.weight,
                coalesce(score / (select max(score) from keywords), 0), coalesce(exactness, 0)
            from chosen inner join allowed using (passage)
            left join keywords using (passage) left join named using (passage)
            order by exactness desc, score * allowed.weight desc, passage
        """).fetchall()
        return [Candidate(*row) for row in rows]

    def _quoting(self, candidates: list[Candidate]) -> list[str]:
        """The hashes of the passages that hold the whole query as it is, if those are few."""
        numbers = ", ".join(str(c.passage) for c in candidates if c.keyword_score) or "null"
        rows = self._cursor.execute(f"""
            with texts as materialized (
                select text_hash, concat(*columns('^(content|rest)$')) as text
                from kb_passages where passage in ({numbers})
            )
            select text_hash::varchar from texts
            where contains(lower(text), lower({literal(self._text)}))
        """).fetchall()
        return [text_hash for (text_hash,) in rows] if len(rows) <= MOST_QUOTING else []

    def _texts(self, candidates: list[Candidate]) -> dict[str, str]:
        numbers = ", ".join(str(candidate.passage) for candidate in candidates)
        query = f"select text_hash::varchar, content from kb_passages where passage in ({numbers})"
        return dict(self._cursor.execute(query).fetchall())


def _named(text: str) -> str:
    """A query for the nodes whose name is the text, with their exactness."""
    given, name = literal(text), literal(text.replace("::", ".").removesuffix("()"))
    # Only a heading, or a name with its parameters, can be several words.
    sections_only = " " in text and "(" not in text
    return f"""
        select id as node_id, case
            when type = 'Section' then 1
            when short_name = {name} or lower(short_name) != lower({name}) then 3
            else 2
        end as exactness
        from kb_nodes
        where {"type = 'Section'" if sections_only else "true"} and (
            lower(short_name) = lower({name}) or full_name in ({name}, {given})
            or name = {name} or starts_with(name, {name} || '(')
        )
    """
