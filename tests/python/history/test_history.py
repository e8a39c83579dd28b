import json
import shutil

import pytest

from codekb import InputError
from codekb_extract.files.git import fork_point
from codekb_extract.files.on_disk import Indexed
from codekb_extract.files.plan import open_repository
from codekb_extract.subjects.history.ancestry import select
from codekb_extract.subjects.history.working_tree import changes_since
from support import cli, commit, git, write_files


def node(past, path, name, repo="ledger"):
    query = f"select id::varchar from kb_nodes where (repo, path, name) = {(repo, path, name)}"
    return past.sql(query).rows[0][0]


def story(past, name):
    return [(row["version"], row["change"]) for row in past.history(name).dicts()]


def chain(past, workshop, edges, condition):
    """REPLACED_BY edges, with each commit spelled as its tag."""
    tags = git(workshop / "ledger", "tag").split()
    names = {git(workshop / "ledger", "log", "-1", "--format=%h", tag): tag for tag in tags}

    def spelled(name):
        bare, at, short_id = name.partition("@")
        return bare + at + names.get(short_id, "")

    pairs = edges("REPLACED_BY", f"s.repo = 'ledger' and {condition}")
    return {(spelled(older), spelled(newer)) for older, newer in pairs}


def test_versions_follow_ancestry_and_not_spelling(edges):
    assert edges("REPLACED_BY", "s.type = 'Version' and s.repo = 'ledger'") == [
        ("v1.10", "v2.0"),
        ("v1.9", "v1.10"),
        ("v1.9", "v1.9.1"),
        ("v1.9.1", "main"),
        ("v2.0", "v3.0"),
        ("v3.0", "main"),
    ]
    assert edges("BRANCHED_FROM", "true") == [("experiment", "v2.0"), ("maintenance", "v1.9.1")]


def test_a_chain_follows_a_rename_and_ends_at_the_live_node(past, workshop, edges):
    assert chain(past, workshop, edges, "s.short_name = 'total'") == {
        ("total@v1.9", "total@v1.10"),
        ("total@v1.10", "total@v2.0"),
        ("total@v2.0", "total"),
    }
    assert chain(past, workshop, edges, "s.short_name in ('sums.py', 'totals.py')") == {
        ("sums.py@v1.9", "sums.py@v1.10"),
        ("sums.py@v1.10", "totals.py@v2.0"),
        ("totals.py@v2.0", "totals.py"),
    }


def test_a_symbol_that_is_named_after_its_file_has_a_chain_too(past, workshop, edges):
    assert chain(past, workshop, edges, "s.short_name = 'daily'") == {("daily@v1.9", "daily")}


def test_a_revert_makes_no_second_node_and_no_loop(past, workshop, edges):
    assert chain(past, workshop, edges, "s.short_name = 'flip'") == {
        ("flip@v1.10", "flip@v1.9"),
        ("flip@v1.9", "flip"),
    }


def test_what_only_moved_has_no_past_state(past):
    assert not past.sql("""
        from kb_nodes
        where type = 'SymbolVersion' and (short_name = 'wanderer' or short_name like 'steady%')
    """)
    wanderer = node(past, "ledger/far.py", "wanderer")
    assert story(past, wanderer) == [("v1.9", "first seen"), ("v2.0", "moved")]


def test_the_history_of_a_live_symbol(past):
    assert story(past, node(past, "ledger/totals.py", "total")) == [
        ("v1.9", "first seen"),
        ("v1.10", "changed"),
        ("v2.0", "signature changed"),
        ("working tree", "changed"),
    ]


def test_a_renamed_symbol_keeps_its_history(past):
    renamed = node(past, "ledger/steps.py", "count_down")
    assert story(past, renamed) == [("v1.9", "first seen"), ("v3.0", "renamed")]
    rows = past.diff("v2.0", "v3.0", repo="ledger").dicts()
    steps = [(r["change"], r["old_name"], r["name"]) for r in rows if "steps" in r["path"]]
    assert steps == [("renamed", "down", "count_down")]


def test_a_new_file_at_a_renamed_path_starts_afresh(past):
    assert story(past, node(past, "ledger/sums.py", "total")) == [("v3.0", "added")]


def test_a_merge_does_not_repeat_its_branch(past):
    patched = node(past, "ledger/patch.py", "patched")
    assert story(past, patched) == [("v1.9", "first seen"), ("v1.9.1", "changed")]


@pytest.mark.parametrize("name", ["legacy", "ledger.sums.legacy", "ledger/sums.py:legacy"])
def test_a_deleted_symbol_keeps_its_past(past, name):
    assert story(past, name) == [("v1.9", "first seen"), ("v2.0", "removed")]
    assert past.show_at(name, "v1.10").dicts()[0]["content"] == "def legacy():\n    return 'old'"


def test_show_at_gives_a_symbol_or_section_as_it_was(past):
    (total,) = past.show_at(node(past, "ledger/totals.py", "total"), "v1.9").dicts()
    assert (total["path"], total["content"]) == (
        "ledger/sums.py",
        "def total(rows):\n    return sum(rows)",
    )
    ((install,),) = past.sql(
        "select id::varchar from kb_nodes where repo = 'ledger' and short_name = 'Install'"
    )
    assert "Use the disk." in past.show_at(install, "v1.10").dicts()[0]["content"]
    with pytest.raises(InputError, match=r"did not exist in v1\.9"):
        past.show_at(node(past, "ledger/far.py", "fresh"), "v1.9")


def test_each_version_and_path_maps_to_its_state(past):
    rows = past.sql("""
        select version, nodes.type from kb_version_files as files
        join kb_nodes as nodes on nodes.id = files.node_id
        where files.repo = 'ledger' and files.path = 'guide.md' and version like 'v_._' order by 1
    """)
    assert rows.rows == [("v1.9", "FileVersion"), ("v2.0", "File"), ("v3.0", "File")]


def test_diff(past):
    def changes(*versions, **options):
        return {(r["change"], r["name"]) for r in past.diff(*versions, **options).dicts()}

    assert changes("v1.9", "v2.0") == {
        ("added", "fresh"),
        ("removed", "legacy"),
        ("signature changed", "total"),
    }
    assert ("moved", "wanderer") in changes("v1.9", "v2.0", moved=True)
    assert ("added", "legacy") in changes("v2.0", "v1.9")
    assert changes("HEAD", repo="ledger") == {("changed", "total")}
    assert changes("v2.0", "experiment") == set()


def test_a_range_on_a_detached_head_with_a_staged_rename(past):
    changes = [change for _, change in story(past, "ring")]
    assert changes == ["first seen", "changed", "changed", "moved"]


def test_other_line_ends_in_the_working_tree_are_no_change(past):
    assert [change for _, change in story(past, "use.py")] == ["first seen"]


def test_missing_history_is_reported(past):
    problems = past.sql("select repo, reason from kb_problems order by repo").rows
    assert [repo for repo, _ in problems] == ["copy", "unborn"]
    assert "shallow" in problems[0][1]
    assert "no commits" in problems[1][1]
    shallow = "select distinct repo from kb_nodes where type = 'Version' and attrs.shallow"
    assert past.sql(shallow).rows == [("copy",)]


def test_the_commands(workshop):
    kb = ("--kb", workshop / "kb")
    text = cli("diff", "v1.10", "v2.0", *kb).stdout
    assert "- def total(rows)" in text
    assert "+ def total(rows, start=0)" in text
    rows = json.loads(cli("history", "legacy", "--json", *kb).stdout)
    assert [row["change"] for row in rows] == ["first seen", "removed"]
    assert "did you mean v2.0" in cli("diff", "2.0", *kb, status=2).stderr


def test_a_graph_without_history_says_how_to_get_it(kb_dir):
    assert "--history tags" in cli("diff", "a", "b", "--kb", kb_dir, status=2).stderr


@pytest.mark.parametrize("setting", ["nowhere..main", "--output=stolen", "main -- a.py"])
def test_a_bad_range_is_refused(tmp_path, setting):
    repository = open_repository(commit(tmp_path, {"a.py": ""}))
    with pytest.raises(InputError, match="revision range"):
        select(repository, setting)


def test_changed_since_gives_the_nodes_to_start_from(past):
    changed = past.changed_since("v3.0")
    assert [(row["name"], row["id"]) for row in changed.dicts() if row["repo"] == "ledger"] == [
        ("patched", node(past, "ledger/patch.py", "patched")),
        ("total", node(past, "ledger/totals.py", "total")),
    ]
    assert "till has no commit 'v3.0', so it was left out." in changed.notes
    assert "till" in past.impact_since("v3.0").blind_spots.unsearched[-1]


def changes_on_disk(root, ref):
    changes = changes_since(
        open_repository(root), root / "kb", fork_point(root, ref), Indexed({}, 0)
    )
    return {(part.change, part.name) for part in changes.parts} | set(changes.unseen)


def test_a_sparse_checkout_has_not_removed_what_it_leaves_out(tmp_path):
    root = commit(tmp_path, {"a/x.py": "", "b/y.py": "def y(): ...\n", "b/z.py": "def z(): ...\n"})
    commit(root, {"b/z.py": "def z(): return 1\n"})
    git(root, "sparse-checkout", "set", "a")
    assert changes_on_disk(root, "HEAD~1") == {("changed", "z")}


def test_a_submodule_that_moved_has_changed(tmp_path):
    inner = commit(tmp_path / "inner", {"i.py": "def old(): ...\n"})
    root = commit(tmp_path, {"a.py": ""})
    commit(inner, {"i.py": "def new(): ...\n"})
    assert changes_on_disk(commit(root), "HEAD~1") == {("removed", "old"), ("added", "new")}
    shutil.rmtree(inner)
    inner.mkdir()
    assert changes_on_disk(root, "HEAD~1") == {"inner"}
    assert changes_on_disk(root, "HEAD") == set()


def test_changes_on_disk_are_the_innermost_ones_since_the_branch_point(tmp_path):
    shape = "class Shape:\n    def area(self):\n        return {}\n\n    def {}(self): ...\n"
    root = commit(tmp_path / "repo", {"a.py": shape.format(1, "old"), "b.py": "import os\n"})
    git(root, "branch", "topic")
    commit(root, {"later.py": "def later(): ...\n"})
    git(root, "switch", "-q", "topic")
    write_files(root, {"a.py": "\n\n" + shape.format(2, "new"), "b.py": "import sys\n"})

    assert changes_on_disk(root, "main") == {
        ("changed", "Shape.area"),
        ("removed", "Shape.old"),
        ("added", "Shape.new"),
        ("changed", "b.py"),
    }
