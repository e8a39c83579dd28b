"""A graph's folder of each released format opens whole, and can be built on."""

import shutil
import tarfile

import pytest

import codekb
from codekb.folder import FORMAT_VERSION
from support import PROJECT, build, write_files

FORMATS = range(1, FORMAT_VERSION + 1)


@pytest.fixture(params=FORMATS)
def root(request, tmp_path):
    """A repository with its `.codekb`, which holds vectors and a paper that was added."""
    with tarfile.open(PROJECT / f"tests/formats/{request.param}.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "greeter"


def contents(root):
    graph = codekb.open(root / ".codekb")
    assert [row["name"] for row in graph.callers("greet").dicts()] == ["greeter.main"]
    assert graph.search("say hello", kind="function")[0].name == "greet"
    assert graph.sql("select count(*) from kb_nodes where type = 'Paper'").rows == [(1,)]
    return [
        graph.sql(f"select {columns} order by all").rows
        for columns in (
            "id, type, name, path, created_at from kb_nodes",
            "src_id, dst_id, type, created_at from kb_edges",
            "node_id, content from kb_chunks",
            "node_id, vector from kb_vectors",
        )
    ]


def test_it_opens_and_a_new_build_keeps_all_of_it_but_the_old_releases_files(root):
    kb, stored = root / ".codekb", contents(root)
    write_files(kb, {"work/exports/old.parquet": "text", "work/logs/dbt.log": "text"})
    old_files = {*kb.glob("work/*/*"), *kb.glob("generations/*")}
    build(root, kb=kb)
    assert contents(root) == stored
    assert not [file for file in (*old_files, kb / "work/previous") if file.exists()]

    shutil.rmtree(kb)
    build(root, kb=kb)
    assert codekb.open(kb).sql("select count(*) from kb_nodes where type = 'Paper'").rows == [(1,)]
