import os

import pytest

from codekb import InputError
from codekb_extract.files.fileset import NOT_CHECKED_OUT, NOT_IN_SPARSE_CHECKOUT, find_files
from codekb_extract.files.plan import open_repository
from support import commit, git, write_files


def found(root):
    return find_files(open_repository(root), root / ".codekb")


def paths(root):
    return [entry.path for entry in found(root).entries]


def test_the_working_tree_counts_less_what_git_ignores(tmp_path):
    commit(tmp_path, {".gitignore": "*.log\n", "kept.py": "", "deleted.py": ""})
    write_files(tmp_path, {"new 'one' [1].py": "", "run.log": "", ".codekb/format": "1"})
    write_files(tmp_path, {"reports/graphrag_manifest.json": "{}"})
    (tmp_path / "deleted.py").unlink()
    assert paths(tmp_path) == [".gitignore", "kept.py", "new 'one' [1].py"]


def test_what_a_sparse_checkout_leaves_out_is_a_problem_for_each_folder(tmp_path):
    commit(tmp_path, {"a/x.py": "", "b/deep/y.py": "", "b/z.py": ""})
    git(tmp_path, "sparse-checkout", "set", "a")
    assert paths(tmp_path) == ["a/x.py"]
    assert list(found(tmp_path).left_out) == ["b/deep/y.py", "b/z.py"]
    assert found(tmp_path).problems == [("b", NOT_IN_SPARSE_CHECKOUT)]


def test_a_folder_outside_git_follows_its_ignore_files(tmp_path):
    write_files(tmp_path, {"a/.gitignore": "out/\n", "a/out/x.py": "", "a/y.py": ""})
    commit(tmp_path / "clone", {"z.py": ""})
    assert paths(tmp_path) == ["a/.gitignore", "a/y.py", "clone/z.py"]
    assert open_repository(tmp_path).git_sha == "0000000"


def test_a_folder_that_an_outer_repository_ignores_is_outside_git(tmp_path):
    commit(tmp_path, {".gitignore": "downloads/\n", "downloads/tool/a.py": ""})
    assert paths(tmp_path / "downloads/tool") == ["a.py"]


def test_an_ignored_clone_counts_only_where_it_holds_odoo_modules(tmp_path):
    commit(tmp_path, {".gitignore": "addons/oca/\nother/\n"})
    clone = commit(tmp_path / "addons/oca/web", {"web_a/__manifest__.py": "{}"})
    git(clone, "remote", "add", "origin", "git@example.org:OCA/web.git")
    commit(tmp_path / "other/tool", {"tool.py": ""})
    files = found(tmp_path)
    assert [(entry.path, entry.ignored) for entry in files.entries] == [
        (".gitignore", False),
        ("addons/oca/web/web_a/__manifest__.py", True),
    ]
    assert files.clones["addons/oca/web"] == "git@example.org:OCA/web.git"


def test_submodules_are_read_and_absent_ones_named(tmp_path):
    commit(tmp_path / "present", {"a.py": ""})
    commit(tmp_path)
    sha = git(tmp_path, "rev-parse", "HEAD")
    git(tmp_path, "update-index", "--add", "--cacheinfo", f"160000,{sha},absent")
    (tmp_path / "absent").mkdir()
    assert paths(tmp_path) == ["present/a.py"]
    assert found(tmp_path).problems == [("absent", NOT_CHECKED_OUT)]


@pytest.mark.parametrize("folder", ["addons/[ab]", "addons", "clone", "clone/addons"])
def test_one_folder_holds_its_share_of_the_files(tmp_path, folder, monkeypatch):
    commit(tmp_path / "clone", {"addons/x.py": "", "y.py": ""})
    commit(tmp_path, {"addons/[ab]/x.py": "", "addons/a/x.py": ""})
    write_files(tmp_path, {"addons/[ab]/new.py": ""})
    commit(tmp_path / "addons/[ab]/nested", {"z.py": ""})
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")
    share = [entry.path for entry in find_files(open_repository(tmp_path), None, folder).entries]
    assert share == [path for path in paths(tmp_path) if path.startswith(f"{folder}/")] != []


def test_a_worktree_inside_its_own_repository_is_not_indexed_twice(tmp_path):
    commit(tmp_path, {"a.py": ""})
    git(tmp_path, "worktree", "add", "-q", "trees/fix")
    assert paths(tmp_path) == ["a.py"]


def test_no_link_is_followed(tmp_path):
    outside = write_files(tmp_path / "outside", {"secret.py": "", "a.py": ""})
    root = commit(tmp_path / "repo", {"real.py": "", "swapped/a.py": ""})
    (root / "swapped/a.py").unlink()
    (root / "swapped").rmdir()
    links = {"swapped": outside, "out.py": outside / "secret.py", "loop": "loop", "b.py": "real.py"}
    for name, target in links.items():
        (root / name).symlink_to(target)
    assert paths(root) == ["real.py"]
    assert [path for path, _ in found(root).problems] == [
        "loop",
        "out.py",
        "swapped",
        "swapped/a.py",
    ]


def test_a_name_that_no_path_may_have_is_a_problem(tmp_path):
    write_files(
        tmp_path, {"back\\slash.py": "", os.fsdecode(b"caf\xe9.py"): "", "new\nline.py": ""}
    )
    assert paths(tmp_path) == ["new\nline.py"]
    assert [path for path, _ in found(tmp_path).problems] == ["back\ufffdslash.py", "caf\ufffd.py"]


def test_include_and_exclude_take_gitignore_patterns(tmp_path):
    settings = 'include = ["src/"]\nexclude = ["*.snap", "!keep.snap"]\n'
    names = ["src/a.py", "src/a.snap", "src/keep.snap", "docs/a.md"]
    commit(tmp_path, {"codekb.toml": settings} | dict.fromkeys(names, ""))
    assert paths(tmp_path) == ["src/a.py", "src/keep.snap"]


def test_a_graph_folder_that_came_with_the_repository_is_refused(tmp_path):
    commit(tmp_path, {".codekb/work/target/partial_parse.msgpack": ""})
    with pytest.raises(InputError, match=r"git tracks \.codekb/work/target/partial_parse"):
        found(tmp_path)


def test_a_repositorys_config_starts_no_program(tmp_path):
    commit(tmp_path, {"a.py": ""})
    git(tmp_path, "config", "core.fsmonitor", "touch ran")
    assert paths(tmp_path) == ["a.py"]
    assert not (tmp_path / "ran").exists()
