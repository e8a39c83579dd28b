"""The order in which the models run, and word of each one's start and end."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from dbt.graph.queue import GraphQueue
from dbt.task.base import BaseRunner
from dbt.task.build import BuildTask

from codekb.build.shortcuts.replacing import replaced

Follower = Callable[[Any], AbstractContextManager[None]]
"""Given dbt's runner of a node, a context for it to run in."""


def followed_by(follower: Follower) -> AbstractContextManager[None]:
    """dbt's events would say the same, but each takes a millisecond to fill."""
    run = BaseRunner.run_with_hooks

    def run_followed(runner: Any, manifest: Any) -> Any:
        with nullcontext() if runner.node.is_ephemeral_model else follower(runner):
            return run(runner, manifest)

    return replaced(BaseRunner, "run_with_hooks", run_followed)


@contextmanager
def longest_chain_first() -> Iterator[None]:
    """dbt runs nodes as they become ready, so the resolver's long chain waits behind the marts."""
    hand_out = BuildTask.handle_job_queue

    def hand_out_to_a_free_thread(task: Any, *args: Any) -> None:
        queue = task.job_queue
        with queue.some_task_done:
            queue.some_task_done.wait_for(lambda: len(queue.in_progress) < task.config.threads)
        hand_out(task, *args)

    with (
        replaced(BuildTask, "handle_job_queue", hand_out_to_a_free_thread),
        replaced(GraphQueue, "_get_scores", _scores),
    ):
        yield


def _scores(queue: Any, graph: Any) -> dict[str, tuple[int, int]]:
    """The lowest runs first: the node with the longest chain of models ahead, then the earliest."""
    scores: dict[str, tuple[int, int]] = {}
    for depth, level in reversed(list(enumerate(queue._grouped_topological_sort(graph)))):
        for node in level:
            ahead = min((scores[later][0] for later in graph.successors(node)), default=0)
            scores[node] = ahead - queue._include_in_cost(node), depth
    return scores
