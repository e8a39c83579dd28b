"""The extractor's process, where `watch` has started it before there is anything to read."""

import pytest

from codekb.build import child, extraction
from codekb_extract.files.plan import make_plan
from support import write_files


@pytest.fixture
def waiting():
    child.start_ahead()
    yield child.waiting[0]
    child.stop_waiting()


def files_parsed(folder):
    write_files(folder, {"shop/cart.py": "def total(): ...\n"})
    started = extraction.Extraction(make_plan([folder / "shop"], folder / "kb"), print)
    try:
        return started.result().parsed
    finally:
        started.close()


def test_it_serves_one_extraction_after_another(waiting, tmp_path):
    assert [files_parsed(tmp_path / name) for name in "ab"] == [1, 1]
    assert child.waiting == [waiting]


def test_one_that_has_read_many_files_ends(waiting, tmp_path, monkeypatch):
    monkeypatch.setattr(extraction, "FEW_FILES", 1)
    assert files_parsed(tmp_path) == 1
    assert waiting.poll() is not None


def test_one_that_was_killed_is_replaced(waiting, tmp_path):
    waiting.kill()
    waiting.wait()

    assert files_parsed(tmp_path) == 1


def test_one_that_is_not_needed_ends_quietly(capfd):
    child.start_ahead()
    (waiting,) = child.waiting
    child.stop_waiting()

    assert waiting.returncode is not None
    assert capfd.readouterr().err == ""
