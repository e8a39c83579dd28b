from functools import partial

from codekb.runner.schedule import Schedule, Task


def run(needs, failing=()):
    ran = []

    def perform(name):
        ran.append(name)
        if name in failing:
            raise ValueError(name)

    schedule = Schedule([Task(name, own, partial(perform, name)) for name, own in needs.items()])
    schedule.run(threads=1)
    return ran, schedule


def test_the_longest_chain_starts_first():
    ran, _ = run({"a": [], "z": [], "y": ["z"], "x": ["y"]})
    assert ran == ["z", "y", "a", "x"]


def test_a_failure_stops_only_what_needs_it():
    ran, schedule = run({"a": [], "b": ["a"], "c": ["b"], "d": []}, failing="a")
    assert sorted(ran) == ["a", "d"]
    assert (list(schedule.failures), schedule.unfinished) == (["a"], {"a", "b", "c"})
