"""A survey that is told which paths were written equals one that lists all the files."""

import shutil

import pytest

from codekb_extract.engine import survey as surveys
from codekb_extract.files.plan import make_plan
from support import commit, write_files

FILES = {"a.py": "", "lib/b.py": "", "lib.py": "", ".gitignore": "*.log\n"}


@pytest.fixture
def root(tmp_path):
    root = commit(tmp_path / "repo", FILES).resolve()
    write_files(root, {"run.log": ""})
    return root


def surveys_after(root, change, written):
    plan = make_plan([root], root.parent / "kb")
    last = surveys.survey(plan)
    change(root)
    again = surveys.survey_again(last, plan, [root / path for path in written])
    assert again.fingerprint != last.fingerprint
    return again, surveys.survey(plan)


def save_through_a_copy(root):
    write_files(root, {"a.py.tmp": "x = 1\n"})
    (root / "a.py.tmp").replace(root / "a.py")


def turn_into_a_link(root):
    (root / "a.py").unlink()
    (root / "a.py").symlink_to("lib.py")


@pytest.mark.parametrize(
    ("change", "written"),
    [
        (lambda root: write_files(root, {"c.py": ""}), ["c.py"]),
        (lambda root: (root / "a.py").unlink(), ["a.py"]),
        (lambda root: shutil.rmtree(root / "lib"), ["lib"]),
        (lambda root: write_files(root, {".gitignore": ""}), [".gitignore"]),
        (turn_into_a_link, ["a.py"]),
    ],
)
def test_it_follows_what_adds_or_removes_a_file(root, change, written):
    again, afresh = surveys_after(root, change, written)
    assert again == afresh


def test_a_saved_file_needs_no_listing(root, monkeypatch):
    listings, find_files = [], surveys.find_files
    monkeypatch.setattr(surveys, "find_files", lambda *a: listings.append(a) or find_files(*a))
    again, afresh = surveys_after(root, save_through_a_copy, ["a.py.tmp", "a.py"])
    assert again == afresh
    assert len(listings) == 2  # The surveys before and after it.
