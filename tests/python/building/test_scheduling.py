from types import SimpleNamespace

import networkx
from dbt.graph.queue import GraphQueue

from codekb.build.shortcuts.scheduling import longest_chain_first


def order_of(edges, ephemeral=()):
    def node(name):
        return SimpleNamespace(name=name, resource_type="model", is_ephemeral=name in ephemeral)

    with longest_chain_first():
        queue = GraphQueue(networkx.DiGraph(edges), SimpleNamespace(expect=node), set())
    order = ""
    while not queue.empty():
        order += queue.get().name
        queue.mark_done(order[-1])
    return order


def test_the_longest_chain_runs_first_and_then_the_earliest_model():
    assert order_of([("s", "z"), ("s", "b"), ("b", "c"), ("c", "a")]) == "sbcza"


def test_an_ephemeral_model_does_not_lengthen_a_chain():
    edges = [("a", "b"), ("b", "c"), ("c", "d"), ("x", "y"), ("y", "z")]
    assert order_of(edges)[0] == "a"
    assert order_of(edges, ephemeral="bc")[0] == "x"
