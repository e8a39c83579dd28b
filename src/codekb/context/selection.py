"""Choose the nodes that bear on a task: seeds by search, and the rest by the graph's edges."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from codekb.query.search import SearchQueries
from codekb.quoting import literal
from codekb.search.filters import Filters, passing_nodes
from codekb.search.ranking import ABOUT_TESTS

HITS = 30
MOST_SYMBOL_SEEDS, MOST_SECTION_SEEDS = 8, 2
MOST_MEANINGS = 3
"""A word of the task that names more symbols than this points at none of them."""
CODE_WORD = re.compile(r"`([^`\s]+)`|(\w+(?:(?:\.|::)\w+)+|\w*(?:_\w|[a-z][A-Z])\w*)")

# How much each neighbour of a seed is worth, and how to say why it is there.
RELATIONS = {
    "overridden": (0.8, "overridden by {}"),
    "override": (0.7, "overrides {}"),
    "callee": (0.7, "called by {}"),
    "caller": (0.7, "calls {}"),
    "documentation": (0.65, "documents {}"),
    "test": (0.6, "tests {}"),
    "base": (0.6, "base of {}"),
    "member": (0.6, "part of {}"),
    "owner": (0.55, "contains {}"),
    "used": (0.55, "named by {}"),
    "view": (0.55, "shows {}"),
    "subtype": (0.5, "extends {}"),
    "user": (0.5, "uses {}"),
}
REPEAT_WORTH = 0.65
"""A seed's second caller tells less than its first, and so on for every relation."""
TEST_WORTH = 0.5
"""The same among all tests, so that they never crowd out the code."""


@dataclass
class Choice:
    node_id: str
    worth: float
    reasons: list[str] = field(default_factory=list)
    is_seed: bool = False
    line: int | None = None
    """The line of it that matters, where that is not its start."""


def choose(graph: SearchQueries, task: str, filters: Filters) -> tuple[list[Choice], list[str]]:
    """All that is worth reading, the best first, and the search's notes."""
    hits = graph.search(task, HITS, **filters)
    names = {hit.id: hit.name for hit in hits}
    seeds = {}
    for node_id, name in _named_in(graph, task, filters):
        names[node_id] = name
        seeds[node_id] = Choice(node_id, 1.1, ["named in the task"], is_seed=True)
    found = list(hits)
    # Prose is nearer to a task's words than code is, and can take every place.
    if not filters.get("only") and sum(hit.type == "Symbol" for hit in hits) < MOST_SYMBOL_SEEDS:
        symbols: Filters = {**filters, "only": "symbols"}
        found += graph.search(task, MOST_SYMBOL_SEEDS, **symbols)
        names |= {hit.id: hit.name for hit in found}
    tests = _tests_among(graph, list(names))
    room = {"Symbol": MOST_SYMBOL_SEEDS, "Section": MOST_SECTION_SEEDS}
    room["test"] = MOST_SYMBOL_SEEDS // 2 if ABOUT_TESTS.search(task) else 1
    if all(hit.type == "Section" for hit in found):
        room["Section"] = MOST_SYMBOL_SEEDS
    taken: Counter[str] = Counter()
    for hit in found:
        group = "test" if hit.id in tests else hit.type
        if hit.id not in seeds and taken[group] < room[group]:
            worth = {"Symbol": 1.0, "Section": 0.8, "test": 0.6}[group] * 0.88 ** taken[group]
            seeds[hit.id] = Choice(hit.id, worth, ["matches the task"], is_seed=True)
            taken[group] += 1
    chosen = _with_neighbours(graph, task[:2000], seeds, names)
    return sorted(chosen, key=lambda choice: -choice.worth), hits.notes


def _named_in(graph: SearchQueries, task: str, filters: Filters) -> Iterator[tuple[str, str]]:
    """The symbols that the task spells out, as in `add_q`, QuerySet.filter or sale.order."""
    words = [(quoted or bare).removesuffix("()") for quoted, bare in CODE_WORD.findall(task[:2000])]
    passing = passing_nodes(graph, filters) or "select id from kb_nodes"
    for word in list(dict.fromkeys(words))[:MOST_SYMBOL_SEEDS]:
        found = graph.sql(f"""
            with meant as (
                select id, meaning from named({literal(word)})
                union all
                select src_id, meaning from named({literal(word)})
                inner join kb_edges on named.id = dst_id and kb_edges.type = 'DECLARES'
            )
            select id::varchar, name, meaning
            from meant inner join kb_nodes using (id) inner join kb_passages on id = node_id
            where type = 'Symbol' and not is_test and id in ({passing})
            order by edit_policy != 'editable', line_start - line_end, id
        """).rows
        if len({meaning for *_, meaning in found}) <= MOST_MEANINGS:
            yield from (row[:2] for row in found[:MOST_MEANINGS])


def _tests_among(graph: SearchQueries, ids: list[str]) -> set[str]:
    among = f"node_id in (select unnest({literal(ids)}::uuid[]))"
    found = graph.sql(f"select node_id::varchar from kb_passages where is_test and {among}")
    return {node_id for (node_id,) in found}


def _with_neighbours(
    graph: SearchQueries, task: str, seeds: dict[str, Choice], names: dict[str, str]
) -> list[Choice]:
    rows = graph.sql(f"""
        select seed_id::varchar, node_id::varchar, relation, line,
            coalesce(score / max(score) over (), 0) as relevance,
            row_number() over (
                partition by seed_id, relation order by score desc nulls last, node_id
            ) as place,
            count(*) over (partition by seed_id, relation) as peers
        from neighbours({literal(list(seeds))})
        left join keyword_scores({literal(task)}) using (node_id)
        qualify place <= 12
        order by list_position({literal(list(seeds))}, seed_id::varchar), relation, place
    """)
    chosen = {node_id: Choice(**vars(seed)) for node_id, seed in seeds.items()}
    tests = set()
    for seed_id, node_id, relation, line, relevance, place, peers in rows:
        weight, reason = RELATIONS[relation]
        # One of a hundred callers is there by chance, unless it shares the task's words.
        typical = 1 / (1 + math.log10(peers))
        worth = seeds[seed_id].worth * weight * REPEAT_WORTH ** (place - 1)
        worth *= 0.6 * typical + 0.7 * relevance
        choice = chosen.setdefault(node_id, Choice(node_id, 0, line=line))
        # What several seeds lead to gains, but less and less.
        choice.worth = max(choice.worth, worth) + 0.25 * min(choice.worth, worth)
        choice.reasons.append(reason.format(names[seed_id]))
        if relation == "test" and not choice.is_seed:
            tests.add(node_id)
    for place, node_id in enumerate(sorted(tests, key=lambda n: (-chosen[n].worth, n))):
        chosen[node_id].worth *= TEST_WORTH ** max(place - 1, 0)
    return list(chosen.values())
