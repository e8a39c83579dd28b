"""Builds in one process, as under `watch`."""

import random
import shutil

import duckdb
import pytest

import codekb
from building.graphs import differences, example_at
from codekb.build import memory
from codekb.build.driver import build
from codekb.build.request import make_request
from support import FIXTURES, commit, git


def change_at_random(root, chance):
    """Edit, rename, delete, copy or revert one file."""
    files = [root / path for path in git(root, "ls-files").splitlines()]
    file = chance.choice([file for file in files if file.exists()])
    lines = file.read_bytes().splitlines(keepends=True)
    match chance.choice(["edit", "edit", "rename", "delete", "copy", "revert"]):
        case "edit":
            file.write_bytes(b"".join(line for line in lines if chance.random() > 0.2))
        case "rename":
            file.rename(file.with_stem(f"{file.stem}_moved"))
        case "delete":
            file.unlink()
        case "copy":
            shutil.copy(file, chance.choice(files).parent / f"copy_{file.name}")
        case "revert":
            git(root, "checkout", "--", file.parent)


def test_after_each_round_of_random_changes_the_graph_equals_a_clean_build(tmp_path):
    root, chance = example_at(tmp_path / "shop"), random.Random(7)
    for language in ("csharp", "go", "typescript"):
        shutil.copytree(FIXTURES / language, root / language)
    commit(root)

    def build_into(name):
        request = make_request({"repo": [root], "dir": tmp_path / name, "history": "tags"})
        assert build(request).extracted
        return tmp_path / name

    build_into("kept")
    for round_, changes in enumerate([1, 25, 1, 10]):
        git(root, "tag", f"v{round_}")
        for _ in range(changes):
            change_at_random(root, chance)
        assert differences(build_into("kept"), build_into(f"clean-{round_}")) == {}
        commit(root)


def test_a_build_that_outgrows_its_own_memory_limit_goes_on_without_one(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "BASE_BYTES", 3_000_000)
    monkeypatch.setattr(memory, "BYTES_PER_CORE", 0)
    root = commit(tmp_path / "repo", {"a.py": "def f():\n    f()\n"})
    steps = []
    build(make_request({"repo": [root]}), steps.append)
    assert sum(step.startswith("Building 1/") for step in steps) == 2
    assert len(codekb.open(root / ".codekb").callers("f")) == 1


@pytest.mark.parametrize(("default", "limit"), [("64GiB", "953.6 MiB"), ("256MiB", "256.0 MiB")])
def test_the_memory_limit_grows_with_the_facts_and_is_never_raised(tmp_path, default, limit):
    with open(tmp_path / "facts", "wb") as facts:
        facts.truncate(50_000_000)
    with duckdb.connect(config={"memory_limit": default, "threads": 2}) as database:
        memory.limit_memory(database, {"table": [facts.name]})
        assert database.sql("select current_setting('memory_limit')").fetchone() == (limit,)
