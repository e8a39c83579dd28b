"""Where a context starts: the symbols that a task names, and search's best hits for it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from codekb.context.pieces import MATCH
from codekb.query.filters import Filters, passing_nodes
from codekb.query.search import Hits, SearchQueries
from codekb.quoting import literal
from codekb.search.ranking import ABOUT_TESTS, title_of

HITS = 50
ROOM = {"Symbol": 8, "Section": 2, "test": 1}
FIRST_WORTH = {"Symbol": 1.0, "Section": 0.7, "test": 0.6}
NEXT_WORTH = 0.9
RUNNER_UP_WORTH, REPORT_RUNNER_UP_WORTH, NEXT_RUNNER_UP_WORTH = 0.25, 0.45, 0.99
"""The hits after the seeds are shown too, but their neighbours are not."""
NAMED_WORTH = 1.4
SEED_SHARE, REPORT_SEED_SHARE = 0.7, 0.5
"""A hit that scores less than this share of the best one is no seed."""
MOST_MEANINGS = 3
"""A word of the task that names more symbols than this points at none of them."""
LABEL = "if(type = 'Section', short_name, concat(name, ' in ' || module))"
"""How a reason names a seed. Odoo's modules repeat each other's class names."""
CODE_WORD = re.compile(r"`([^`\s]+)`|(\w+(?:(?:\.|::)\w+)+|\w*(?:_\w|[a-z][A-Z])\w*)")


@dataclass
class Choice:
    node_id: str
    worth: float
    reasons: list[str] = field(default_factory=list)
    is_seed: bool = False
    name: str = ""
    """Of a seed, as its neighbours' reasons give it."""
    is_test: bool = False
    """Of a seed."""
    line: int | None = None
    """The line of it that matters, where that is not its start."""
    leads_on: bool = True
    """Whether a seed's neighbours are added."""


class Seed(NamedTuple):
    node_id: str
    name: str
    group: str
    """Symbol, Section or test. A file counts as a symbol."""


def choose_seeds(
    graph: SearchQueries, task: str, filters: Filters
) -> tuple[dict[str, Choice], list[str]]:
    """The seeds by their ids, and the search's notes."""
    hits = graph.search(task, HITS, **filters)
    passing = passing_nodes(graph, filters) or "select id from kb_nodes"
    title = title_of(task)
    share = SEED_SHARE if title == task else REPORT_SEED_SHARE
    found = _as_seeds(graph, hits, share)
    # Prose and tests are nearer to a task's words than code is, and can take every place.
    code = sum(seed.group == "Symbol" for seed in found)
    if not filters.get("only") and code < ROOM["Symbol"] and len(hits) == HITS:
        symbols: Filters = {**filters, "only": "symbols"}
        found += _as_seeds(graph, graph.search(task, HITS, **symbols), share)
    room = ROOM | ({"test": 4} if ABOUT_TESTS.search(title) else {})
    if len({seed.group for seed in found}) == 1:
        room[found[0].group] = ROOM["Symbol"]

    # A report names much that is beside the point, and its search has weighed those names already.
    named = list(_named_in(graph, task, passing)) if title == task else []
    seeds = {
        node_id: Choice(node_id, NAMED_WORTH / len(named) ** 0.2, ["named in the task"], True, name)
        for node_id, name, _ in named
    }
    taken = Counter({"Symbol": len(seeds)})
    for node_id, name, group in found + _best_test(graph, title, passing):
        if node_id not in seeds and taken[group] < room[group]:
            worth = FIRST_WORTH[group] * NEXT_WORTH ** taken[group]
            seeds[node_id] = Choice(node_id, worth, [MATCH], True, name, group == "test")
            taken[group] += 1
    first_worth = RUNNER_UP_WORTH if title == task else REPORT_RUNNER_UP_WORTH
    runners_up = (seed for seed in found if seed.group == "Symbol" and seed.node_id not in seeds)
    for place, (node_id, name, _) in enumerate(runners_up):
        worth = first_worth * NEXT_RUNNER_UP_WORTH**place
        seeds[node_id] = Choice(node_id, worth, [MATCH], True, name, leads_on=False)
    return seeds, hits.notes


def _best_test(graph: SearchQueries, task: str, passing: str) -> list[Seed]:
    """Tests rank low in a search, and often reach their subject by unresolved calls."""
    rows = graph.sql(f"""
        with scores as materialized (from keyword_scores({literal(task)}))
        select id::varchar, {LABEL}, 'test' from scores
        inner join kb_passages using (node_id) inner join kb_nodes on node_id = id
        where is_test and kind in ('function', 'method') and id in ({passing})
            and score >= {SEED_SHARE} * (select max(score) from scores)
        order by score desc, id limit 1
    """)
    return [Seed(*row) for row in rows]


def _as_seeds(graph: SearchQueries, hits: Hits, share: float) -> list[Seed]:
    """The hits that are near the best. A local function makes sense only with what is around it."""
    best = max((hit.score for hit in hits if hit.score <= 1), default=0)
    ids = literal([hit.id for hit in hits if hit.score >= share * best])
    rows = graph.sql(f"""
        with hits as (select unnest({ids}::uuid[]) as hit_id),
        enclosing as (
            select dst_id as hit_id, src_id as outer_id
            from kb_edges semi join hits on dst_id = hit_id
            inner join kb_nodes on src_id = kb_nodes.id
            where kb_edges.type = 'CONTAINS' and kind in ('function', 'method', 'constructor')
        )
        select id::varchar, {LABEL},
            case when is_test then 'test' when type = 'Section' then type else 'Symbol' end
        from hits left join enclosing using (hit_id)
        inner join kb_nodes on coalesce(outer_id, hit_id) = id
        inner join kb_passages on id = node_id
        where not (is_test and coalesce(kind, '') = 'class')
        order by list_position({ids}::uuid[], hit_id)
    """)
    return [Seed(*row) for row in rows]


def _named_in(graph: SearchQueries, task: str, passing: str) -> Iterator[Seed]:
    """The symbols that the task spells out, as in `add_q`, QuerySet.filter or sale.order."""
    words = [(quoted or bare).removesuffix("()") for quoted, bare in CODE_WORD.findall(task)]
    for word in list(dict.fromkeys(words))[: ROOM["Symbol"]]:
        if not graph.sql(f"from name_matches({literal(word)})"):
            continue
        found = graph.sql(f"""
            with meant as (
                select id, meaning from named({literal(word)})
                union all
                select src_id, meaning from named({literal(word)}) as declared
                inner join kb_edges on declared.id = dst_id and kb_edges.type = 'DECLARES'
            )
            select id::varchar, {LABEL}, meaning
            from meant inner join kb_nodes using (id) inner join kb_passages on id = node_id
            where type = 'Symbol' and not is_test and id in ({passing})
            order by edit_policy != 'editable', line_start - line_end, id
        """).rows
        if len({meaning for *_, meaning in found}) <= MOST_MEANINGS:
            yield from (Seed(row[0], row[1], "Symbol") for row in found[:MOST_MEANINGS])
