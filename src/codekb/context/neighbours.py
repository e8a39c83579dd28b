"""Add to the seeds what the graph's edges join to them, each by its worth to the task."""

import math
from collections.abc import Iterator
from dataclasses import replace

from codekb.context.seeds import FIRST_WORTH, Choice
from codekb.query.base import Queries
from codekb.quoting import literal
from codekb.search.ranking import title_of

# How much each neighbour of a seed is worth, and how to say why it is there.
RELATIONS = {
    "overridden": (0.8, "overridden by {}"),
    "override": (0.7, "overrides {}"),
    "callee": (0.7, "called by {}"),
    "caller": (0.7, "calls {}"),
    "template": (0.65, "rendered by {}"),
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
MOST_PER_RELATION = 12
MOST_NEIGHBOUR_WORTH = 0.75
REPEAT_WORTH = 0.65
"""A seed's second caller tells less than its first, and so on for every relation."""
REPORT_WORTH = 0.5
"""The search for a report has followed the edges already, so its hits tell more than neighbours."""
MOST_TESTS = 3
TEST_WORTH = 0.5
"""The same among all tests, so that they never crowd out the code."""


def with_neighbours(graph: Queries, task: str, seeds: dict[str, Choice]) -> list[Choice]:
    """All that is worth reading, the best first."""
    chosen = {node_id: replace(seed) for node_id, seed in seeds.items()}
    led = [node_id for node_id, seed in seeds.items() if seed.leads_on]
    title = title_of(task)
    scale = 1 if title == task else REPORT_WORTH
    tests = {}
    for seed_id, node_id, relation, line, relevance, place in _neighbours(graph, title, led):
        if relation == "test" and seeds[seed_id].is_test:
            continue  # What shares a test's helper is no nearer to the task for that.
        weight, reason = RELATIONS[relation]
        worth = scale * seeds[seed_id].worth * weight * relevance * REPEAT_WORTH ** (place - 1)
        choice = chosen.setdefault(node_id, Choice(node_id, 0, line=line))
        # What several seeds lead to gains, but not so much that it passes the best of them.
        ceiling = seeds[node_id].worth * 1.1 if choice.is_seed else MOST_NEIGHBOUR_WORTH
        choice.worth = min(max(choice.worth, worth) + 0.25 * min(choice.worth, worth), ceiling)
        choice.reasons.append(reason.format(seeds[seed_id].name))
        if relation == "test" and not choice.is_seed:
            tests[node_id] = choice
    best_first = sorted(tests.values(), key=lambda test: -test.worth)
    for place, test in enumerate(best_first):
        test.worth = FIRST_WORTH["test"] * TEST_WORTH**place
    for test in best_first[MOST_TESTS:]:
        del chosen[test.node_id]
    return sorted(chosen.values(), key=lambda choice: -choice.worth)


def _neighbours(
    graph: Queries, task: str, seed_ids: list[str]
) -> Iterator[tuple[str, str, str, int | None, float, int]]:
    """Each seed's best few in each relation, with their relevance and their place among those."""
    ids = literal(seed_ids)
    groups = graph.sql(f"""
        with scores as materialized (from keyword_scores({literal(task)})),
        closest as (
            select seed_id, node_id, min(line) as line,
                arg_min(relation, list_position({literal(list(RELATIONS))}, relation)) as relation
            from neighbours({ids}) group by seed_id, node_id
        )
        select seed_id::varchar, relation, count(*), list(
            (
                node_id::varchar, line, if(relation = 'template', 1, coalesce(weight, 1)),
                coalesce(score / (select max(score) from scores), 0)
            )
            order by score * weight desc nulls last, node_id
        )[:{MOST_PER_RELATION}]
        from closest left join scores using (node_id) left join kb_passages using (node_id)
        group by seed_id, relation order by list_position({ids}, seed_id::varchar), relation
    """)
    for seed_id, relation, count, best in groups:
        # One of a hundred callers is there by chance, unless it shares the task's words.
        typical = 1 / (1 + math.log10(count))
        for place, (node_id, line, weight, score) in enumerate(best, 1):
            yield seed_id, node_id, relation, line, weight**2 * (0.6 * typical + 0.7 * score), place
