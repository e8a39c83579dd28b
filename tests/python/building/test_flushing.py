import errno
import os
import queue

import pytest

from codekb.build.flushing import Flusher
from codekb.errors import BuildError


@pytest.fixture
def flusher(tmp_path):
    flusher = Flusher(tmp_path)
    yield flusher
    flusher.close()


def test_a_file_is_flushed_when_it_appears_and_again_when_it_grows(flusher, tmp_path, monkeypatch):
    flushed = queue.Queue()
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.put(os.fstat(descriptor).st_size))
    flusher.start(["*.parquet"])

    (tmp_path / "draft").write_text("1")
    (tmp_path / "draft").rename(file := tmp_path / "nodes.parquet")
    assert flushed.get(timeout=30) == 1
    os.truncate(file, 2)
    os.utime(file, (1, 1))
    assert flushed.get(timeout=30) == 2
    flusher.finish()


def test_a_write_that_failed_meanwhile_is_not_forgotten(flusher, tmp_path, monkeypatch):
    tried = queue.Queue()

    def fail(descriptor):
        tried.put(descriptor)
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", fail)
    (tmp_path / "nodes.parquet").touch()
    flusher.start(["*.parquet"])
    tried.get(timeout=30)

    with pytest.raises(BuildError, match="Input/output error"):
        flusher.finish()
