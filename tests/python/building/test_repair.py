"""Damage to a copy of the shared graph is noticed, and its dates are found, with no build."""

import os
import shutil

import duckdb
import pytest

from building.graphs import damage_table, flip_a_byte
from codekb.build import repair
from codekb.build.previous import find_previous
from codekb.folder import GraphFolder
from codekb.publishing.checksums import Checksums
from codekb.quoting import exact_file


@pytest.fixture
def folder(kb_dir, tmp_path):
    unread = shutil.ignore_patterns("cache", "target")
    return GraphFolder.at(shutil.copytree(kb_dir, tmp_path / "kb", symlinks=True, ignore=unread))


@pytest.mark.parametrize("damage", [flip_a_byte, lambda file: os.truncate(file, 3), os.remove])
def test_damage_to_any_published_file_is_noticed(folder, damage):
    # The copy for Cypher is made by a query, and is no part of what was published.
    files = [f for f in folder.generation().rglob("*") if f.is_file() and "cypher" not in f.name]
    assert {"kb.duckdb", "build.json", "kb_vectors.parquet"} < {file.name for file in files}
    for file in [*files, folder.work / "raw/files.parquet"]:
        assert repair.is_sound(folder)
        content = file.read_bytes()
        damage(file)
        assert not repair.is_sound(folder), file
        file.write_bytes(content)


def test_a_copy_is_read_once_and_then_only_looked_at(folder, monkeypatch):
    assert repair.is_sound(folder)
    monkeypatch.delattr(Checksums, "matches")
    monkeypatch.delattr(duckdb, "connect")
    assert repair.is_sound(folder)


def test_a_damaged_work_database_or_file_of_vectors_is_removed(folder):
    damage_table(folder.work_database, "int_references")
    assert not repair.is_sound(folder)
    assert not folder.work_database.exists()

    folder.vectors.mkdir()
    parts = [folder.vectors / f"vectors_{n}.duckdb" for n in range(2)]
    for part in parts:
        part.write_text("vectors")
    Checksums(folder.vectors).record(parts)
    flip_a_byte(parts[0])
    assert not repair.is_sound(folder)
    assert [part.exists() for part in parts] == [False, True]


def test_dates_come_from_whichever_copy_is_sound(folder):
    def dates():
        nodes = exact_file(find_previous(folder)["kb_nodes"])
        return duckdb.sql(f"select id, created_at, updated_at from {nodes} order by id").fetchall()

    whole = dates()
    older = shutil.copytree(folder.generation(), folder.generations / "20000101T000000-older")
    flip_a_byte(folder.current / "parquet/kb_nodes.parquet")
    for database in (folder.current / "kb.duckdb", folder.work_database, older / "kb.duckdb"):
        assert dates() == whole
        damage_table(database, "kb_nodes")
    assert dates() == whole
    flip_a_byte(older / "parquet/kb_nodes.parquet")
    assert list(find_previous(folder)) == ["kb_edges"]
