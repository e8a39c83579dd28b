import shutil

import duckdb
import pytest

from codekb.quoting import exact_file
from codekb_extract.api.errors import InputError
from codekb_extract.engine import cache
from codekb_extract.engine.survey import survey
from codekb_extract.files.plan import make_plan
from codekb_extract.pipeline import extract
from support import commit, git, write_files

FILES = {"a.cfg": "alpha\n", "b.cfg": "beta\n", "copy/b.cfg": "beta\n"}


@pytest.fixture
def root(tmp_path):
    return commit(tmp_path / "repo", FILES)


def run(root, kb="kb [1]"):
    """How many contents were parsed, and the text that the raw tables give each file."""
    done = extract(make_plan([root], root.parent / kb))
    files, texts = (", ".join(map(exact_file, done.tables[name])) for name in ("files", "texts"))
    query = f"from read_parquet([{files}]) f join read_parquet([{texts}]) t using (blob_key)"
    return done.parsed, sorted(duckdb.sql(query).select("path, content").fetchall())


def segments(root):
    return list(cache.cache_folder(root.parent / "kb [1]").iterdir())


def test_only_new_content_is_parsed(root):
    assert run(root) == (2, sorted(FILES.items()))
    (root / "a.cfg").rename(root / "moved.cfg")
    write_files(root, {"b.cfg": "bEta\n"})
    assert run(root) == (
        1,
        [("b.cfg", "bEta\n"), ("copy/b.cfg", "beta\n"), ("moved.cfg", "alpha\n")],
    )
    assert run(root)[0] == 0


@pytest.mark.parametrize("name", ["texts.parquet", "index.json", "../../../blob_ids.json"])
def test_a_flipped_bit_is_noticed(root, name):
    run(root)
    file = segments(root)[0] / name
    content = bytearray(file.read_bytes())
    content[len(content) // 4] ^= 1
    file.write_bytes(content)
    assert run(root)[1] == sorted(FILES.items())


def test_an_untouched_file_follows_a_change_of_the_settings(root):
    run(root)
    write_files(root, {"codekb.toml": "[limits]\nmax_file_bytes = 5\n"})
    assert [path for path, _ in run(root)[1]] == ["b.cfg", "copy/b.cfg"]
    (root / "codekb.toml").unlink()
    assert run(root) == (0, sorted(FILES.items()))


def test_a_blob_stays_in_one_segment_after_a_compaction_was_cut_short(root):
    run(root)
    shutil.copytree(segments(root)[0], segments(root)[0].with_name("copy"))
    assert run(root) == (0, sorted(FILES.items()))


def test_the_cache_stays_bounded(root, monkeypatch):
    monkeypatch.setattr(cache, "MAX_SMALL_SEGMENTS", 2)
    monkeypatch.setattr(cache, "SPARE_BLOBS", 0)
    for edit in range(5):
        write_files(root, {"a.cfg": f"edit {edit}\n"})
        assert run(root)[1][0] == ("a.cfg", f"edit {edit}\n")
        assert len(cache.FactCache(root.parent / "kb [1]").keys) <= 4
        assert len(segments(root)) <= 2


def test_a_worktree_takes_facts_from_the_graph_of_another(root):
    run(root)
    git(root, "worktree", "add", "-q", root.parent / "fix")
    write_files(root.parent / "fix", {"a.cfg": "fixed\n"})
    assert run(root.parent / "fix", "other kb") == (
        1,
        sorted((FILES | {"a.cfg": "fixed\n"}).items()),
    )


def test_a_file_over_the_limit_is_a_problem_unless_it_is_not_text(root):
    settings = "[limits]\nmax_file_bytes = 100"
    write_files(root, {"codekb.toml": settings, "big.py": "#" * 101, "big.dat": b"\0\1\2" * 50})
    done = extract(make_plan([root], root.parent / "kb"))
    assert duckdb.read_parquet(done.tables["path_problems"]).fetchall() == [
        ("repo", "big.py", "not read: 101 bytes is more than limits.max_file_bytes allows (100)")
    ]


def test_a_checkout_after_the_survey_is_not_cached_under_the_old_blob_id(root):
    run(root)
    shutil.rmtree(root.parent / "kb [1]/cache/facts")
    plan = make_plan([root], root.parent / "kb [1]")
    seen = survey(plan)
    write_files(root, {"a.cfg": "on another branch\n"})
    assert extract(plan, seen=seen).fingerprint != seen.fingerprint
    write_files(root, FILES)
    assert run(root)[1] == sorted(FILES.items())


def test_a_folder_that_was_swapped_during_a_build_and_comes_back_is_read_again(root):
    plan = make_plan([root], root.parent / "kb [1]")
    seen = survey(plan)
    (root / "copy").rename(root.parent / "aside")
    write_files(root, {"copy/b.cfg": "swapped in\n"})
    extract(plan, seen=seen)
    shutil.rmtree(root / "copy")
    (root.parent / "aside").rename(root / "copy")
    assert run(root)[1] == sorted(FILES.items())


def test_a_change_of_the_encoding_setting_reads_the_files_again(root):
    write_files(root, {"a.cfg": b"\xe9", "copy/b.cfg": b"\xe9"})
    for setting, texts in [
        ('encoding = "cp1251"', ("й", "й")),
        ('[encoding]\n"*" = "cp1253"\n"copy/" = "cp1252"', ("ι", "é")),
    ]:
        write_files(root, {"codekb.toml": setting})
        found = dict(run(root)[1])
        assert (found["a.cfg"], found["copy/b.cfg"]) == texts


@pytest.mark.parametrize("value", ['"klingon"', '"zlib"', '"idna"', "1251", '{"*.c" = "none"}'])
def test_what_is_no_encoding_is_refused(root, value):
    write_files(root, {"codekb.toml": f"encoding = {value}"})
    with pytest.raises(InputError, match="encoding must be an encoding such as"):
        run(root)
