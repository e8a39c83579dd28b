"""After random edits in every language, an updated graph equals one that is built afresh.

Where a model has the wrong `meta`, its name is in the failure. To search further:

    EDIT_SEEDS=3-12 EDIT_STEPS=7 pytest tests/python/building/test_random_edits.py

Either variable makes it compare after every step, and EDIT_WATCH=1 lets `codekb watch` build.
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

import pytest

from building.edits import OF_CONTENT, OF_FILES, Editor
from building.graphs import differences, stale_tables
from building.parts import GRAMMARS, PATTERNS, SUBJECTS
from codekb.build.driver import build
from codekb.request import make_request
from support import git


class Step(NamedTuple):
    """What happens between two builds."""

    subjects: int
    changes: list
    """For each subject, one change is drawn from each of these lists."""
    commits: bool = False


# A seed starts at its own place in this cycle. The small steps matter too: many edits at once
# can make a table be built whole, which hides a fault in how it is updated.
STEPS = [
    Step(len(SUBJECTS), [OF_CONTENT, OF_FILES], commits=True),
    Step(len(SUBJECTS), [OF_CONTENT] * 3),
    Step(len(SUBJECTS), [OF_FILES, OF_CONTENT]),
    Step(3, [OF_CONTENT]),
    Step(2, [OF_FILES]),
    Step(1, [OF_CONTENT] * 3),
    Step(0, [], commits=True),
]
IS_WIDENED = "EDIT_SEEDS" in os.environ or "EDIT_STEPS" in os.environ
WATCH_SECONDS = 120


def runs():
    """Seeds, each with its number of steps."""
    if not IS_WIDENED:
        return [(0, 3), (3, 2), (12, 2)]  # Together they take each of the steps once.
    first, _, last = os.environ.get("EDIT_SEEDS", "0-2").partition("-")
    steps = int(os.environ.get("EDIT_STEPS", len(STEPS)))
    return [(seed, steps) for seed in range(int(first), int(last or first) + 1)]


def build_into(kb, root):
    return build(make_request({"repo": [root], "dir": kb, "history": "tags"}))


@pytest.fixture(scope="module")
def saved(repository, tmp_path_factory):
    """A copy of a built repository. The graph knows the path of the original, `shop` beside it."""
    root = shutil.copytree(repository, tmp_path_factory.mktemp("random") / "shop")
    git(root, "tag", "v1")
    build_into(root / ".codekb", root)
    return shutil.copytree(root, root.with_name("saved"), symlinks=True)


@pytest.fixture
def root(saved):
    """The repository and its graph as they were at first, so that a seed can be run alone."""
    shutil.rmtree(root := saved.with_name("shop"))
    return shutil.copytree(saved, root, symlinks=True)


@contextmanager
def watching(root):
    command = [Path(sys.executable).with_name("codekb"), "watch", "--no-embed"]
    with subprocess.Popen(command, cwd=root) as watcher:
        try:
            yield
        finally:
            watcher.terminate()


def take(step, editor):
    for subject in editor.chance.sample(list(SUBJECTS), step.subjects):
        for changes in step.changes:
            print(" ", editor.change(subject, changes))
    if step.commits:
        print(" ", editor.commit())


def assert_equals_a_clean_build(root, clean, wait_seconds=0):
    shutil.rmtree(clean, ignore_errors=True)
    build_into(clean, root)
    deadline = time.monotonic() + wait_seconds
    while (found := differences(root / ".codekb", clean)) and time.monotonic() < deadline:
        time.sleep(2)
    for table, rows in found.items():
        print(f"Only in the updated {table} (-), or only in the clean one (+):", *rows, sep="\n  ")
    assert list(found) == []


@pytest.mark.parametrize("subject", SUBJECTS)
def test_the_fixtures_have_every_kind_of_part_to_edit(repository, subject):
    editor = Editor(repository, 0)
    kinds = {part.kind for _, part in editor.parts(subject, editor.paths(subject))}
    if subject in GRAMMARS:
        assert kinds >= {"function", "class", "signature", "base", "import", "statement"}
    else:
        assert kinds == PATTERNS[subject].keys() - {"name"}


@pytest.mark.parametrize(("seed", "count"), runs())
def test_after_random_edits_the_graph_equals_a_clean_build(root, tmp_path, seed, count):
    editor, is_watched = Editor(root, seed), "EDIT_WATCH" in os.environ
    with watching(root) if is_watched else nullcontext():
        for number in range(count):
            print(f"Seed {seed}, step {number + 1}:")
            take(STEPS[(seed + number) % len(STEPS)], editor)
            if is_watched:
                assert_equals_a_clean_build(root, tmp_path / "clean", WATCH_SECONDS)
                continue
            outcome = build_into(root / ".codekb", root)
            # Two builds afresh would be equal, and prove nothing.
            assert outcome.is_incremental
            if IS_WIDENED or number == count - 1:
                assert stale_tables(root / ".codekb") == {}
                assert_equals_a_clean_build(root, tmp_path / "clean")
