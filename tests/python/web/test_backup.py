"""Added pages outlast their graph's folder. `reconcile` is what each build starts with."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from codekb import InputError
from codekb.folder import GraphFolder
from codekb.web import sources
from codekb.web.backup import backup_path, reconcile
from codekb_extract.subjects.web.store import store_path
from support import commit, git
from web.pdfs import PROSE, pdf


@pytest.fixture
def paper(tmp_path):
    (tmp_path / "paper.pdf").write_bytes(pdf(PROSE))
    return str(tmp_path / "paper.pdf")


@pytest.fixture(params=["repository", "worktree", "plain folder"])
def root(request, tmp_path, paper):
    root = tmp_path / "project"
    if request.param == "repository":
        commit(root)
    elif request.param == "worktree":
        git(commit(tmp_path / "main"), "worktree", "add", root)
    sources.add(GraphFolder.beside(root), paper, {})
    return root


def papers(root):
    return [source["papers"] for source in sources.listing(GraphFolder.beside(root))]


def delete_graph(root):
    if (root / ".git").exists():
        git(root, "clean", "-xffd")
    else:
        shutil.rmtree(root / ".codekb")
    assert not (root / ".codekb").exists()


def test_pages_come_back_wherever_their_project_has_gone(root, tmp_path):
    delete_graph(root)
    copy = shutil.copytree(root, tmp_path / "copy")
    moved = root.rename(tmp_path / "moved")
    assert papers(moved) == papers(copy) == [1]
    assert papers(commit(root)) == []
    assert not os.listdir(os.environ["XDG_DATA_HOME"])


def test_what_was_removed_stays_away(root, paper):
    delete_graph(root)
    sources.remove(GraphFolder.beside(root), paper)
    delete_graph(root)
    assert papers(root) == []
    assert not backup_path(GraphFolder.beside(root)).parent.exists()


def delete_rows(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as store:
        store.execute("delete from pages")


def garble_a_body(file):
    with closing(sqlite3.connect(file)) as store:
        ((content,),) = store.execute("select content from bodies")
    file.write_bytes(file.read_bytes().replace(content[20:30], bytes(10)))


@pytest.mark.parametrize(
    "damage",
    [
        os.remove,
        lambda file: os.truncate(file, 0),
        lambda file: os.truncate(file, 9000),
        lambda file: file.write_bytes(b"damaged" * 99),
        garble_a_body,
        delete_rows,
    ],
)
def test_the_store_and_its_backup_mend_each_other(folder, paper, stored, damage):
    sources.add(folder, paper, {})
    before = stored()
    for file in (store_path(folder.path), backup_path(folder), store_path(folder.path)):
        damage(file)
        reconcile(folder)
        assert stored() == before


def test_an_emptied_store_with_no_backup_is_an_error(folder, paper):
    sources.add(folder, paper, {})
    shutil.rmtree(backup_path(folder).parent)
    os.truncate(store_path(folder.path), 0)
    with pytest.raises(InputError, match=r"is damaged \(it is empty\)"):
        reconcile(folder)


def test_the_backup_goes_among_the_users_data_where_its_place_is_a_link(
    folder, paper, stored, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    folder.create()
    (elsewhere := tmp_path / "elsewhere").mkdir()
    backup_path(folder).parent.symlink_to(elsewhere)
    sources.add(folder, paper, {})
    shutil.rmtree(folder.path)
    reconcile(folder)
    assert (list(stored()), os.listdir(elsewhere)) == (["file:paper.pdf"], [])
    assert backup_path(folder).is_relative_to(tmp_path / "data")
