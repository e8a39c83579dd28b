"""The graph's folder, its lock and its generations, with no dbt."""

import os
import subprocess
import sys

import pytest

import codekb
from codekb.folder import DATABASE, GraphFolder
from codekb.publishing import generations
from codekb.request import make_request
from support import cli, commit, write_files


@pytest.fixture
def folder(tmp_path):
    folder = GraphFolder.at(tmp_path / "kb")
    folder.create()
    return folder


def publish(folder, text, is_whole=True):
    with (
        generations.removing_old_generations(folder),
        generations.new_generation(folder) as generation,
    ):
        (generation / DATABASE).write_text(text)
        generations.publish(folder, generation, {}, is_whole=is_whole)


def test_only_the_current_generation_and_the_one_before_stay(folder):
    for text in "abcd":
        publish(folder, text)
    assert (folder.current / DATABASE).read_text() == "d"
    assert sorted((g / DATABASE).read_text() for g in folder.generations.iterdir()) == ["c", "d"]


def test_a_generation_that_lacks_its_parquet_is_the_latest_but_not_current(folder):
    publish(folder, "whole")
    for text in ("newer", "newest"):
        publish(folder, text, is_whole=False)
        assert (folder.generation() / DATABASE).read_text() == text
        assert (folder.current / DATABASE).read_text() == "whole"
    publish(folder, "whole again")
    assert folder.generation() == folder.current.resolve()


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_generation_that_is_cut_short_never_becomes_current(folder, failure):
    publish(folder, "good")
    with pytest.raises(type(failure)), generations.new_generation(folder) as generation:
        (generation / DATABASE).write_text("half")
        raise failure
    assert [(g / DATABASE).read_text() for g in folder.generations.iterdir()] == ["good"]
    assert (folder.current / DATABASE).read_text() == "good"


@pytest.mark.parametrize("name", ["work", "generations", "build.lock"])
def test_a_link_in_place_of_what_a_build_empties_is_refused(tmp_path, name):
    write_files(tmp_path, {"kb/format": "1", "thesis/chapter/one.txt": ""})
    (tmp_path / "kb" / name).symlink_to(tmp_path / "thesis")
    with pytest.raises(codekb.InputError, match=f"{name} is a link"):
        GraphFolder.at(tmp_path / "kb").create()


def test_a_second_build_says_who_holds_the_lock_and_waits(folder):
    second = f"from codekb.folder import *\nwith GraphFolder.at({str(folder.path)!r}).lock(): pass"
    with folder.lock():
        waiting = subprocess.Popen(
            [sys.executable, "-c", second], stderr=subprocess.PIPE, text=True
        )
        assert waiting.stderr.readline().startswith(f"Waiting for process {os.getpid()} ")
        assert waiting.poll() is None
    assert waiting.wait() == 0


def test_the_folder_is_looked_for_up_to_the_worktrees_root(tmp_path, monkeypatch):
    (tmp_path / ".codekb").mkdir()
    root = commit(tmp_path / "repo", {"a/b/c.py": ""})
    monkeypatch.chdir(root / "a/b")
    with pytest.raises(codekb.InputError, match="there is no graph"):
        codekb.open()
    (root / ".codekb").mkdir()
    assert GraphFolder.find().path == root / ".codekb"


def test_a_graph_remembers_its_sources_until_paths_are_given(tmp_path, folder):
    first, second = commit(tmp_path / "first"), commit(tmp_path / "second")
    make_request({"repo": [first, second], "dir": folder.path, "history": "tags"}).remember()
    bare = make_request({"dir": folder.path})
    assert (bare.paths, bare.overrides) == ([first, second], {"history": "tags"})
    given = make_request({"repo": [second], "dir": folder.path})
    assert (given.paths, given.overrides) == ([second], {})


def test_a_graph_inside_its_repository_moves_with_it(tmp_path):
    request = make_request({"repo": [commit(tmp_path / "old")]})
    request.folder.create()
    request.remember()
    (tmp_path / "old").rename(tmp_path / "new")
    assert make_request({"dir": tmp_path / "new/.codekb"}).paths == [tmp_path / "new"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["build", "nowhere"], "nowhere does not exist"),
        (["build", "repo/a.py"], "repo/a.py is not a folder"),
        (["build", "wrong"], "unknown setting 'exlude'"),
        (["build", "repo", "--kb", "."], "holds"),
        (["build", "repo", "--kb", "mine"], "holds other files, such as .gitignore"),
        (["build", "repo", "--kb", "data"], "holds other files, such as current"),
        (["build", "repo", "--kb", "repo/a.py"], "cannot make"),
        (["build", "repo", "--memory-limit", "lots"], "memory limit"),
        (["build", "repo", "--kb", "newer"], "has format 99"),
        (["sql", "select 1", "--kb", "newer"], "upgrade codekb"),
        (["sql", "select 1", "--kb", "repo"], "there is no graph"),
    ],
)
def test_wrong_input_gets_one_line_and_status_2(tmp_path, args, message):
    files = {"repo/a.py": "", "wrong/codekb.toml": "exlude = []", "newer/format": "99\n"}
    write_files(tmp_path, files | {"mine/.gitignore": "*.log\n", "data/current/thesis.txt": ""})
    (line,) = cli(*args, cwd=tmp_path, status=2).stderr.splitlines()
    assert message in line
    assert not list(tmp_path.rglob(".codekb"))
