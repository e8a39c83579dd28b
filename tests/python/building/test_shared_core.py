"""The shared models and macros know no language or subject, but through the list of subjects."""

import csv
import re

import pytest

from codekb.project import project_dir

ROOT = project_dir()
THE_LIST = ROOT / "macros/subjects/subjects.sql"
COMMENT = re.compile(r"\{#.*?#\}|(?<!\S)--[^\n]*", re.DOTALL)
ENTRIES = set(re.findall(r"(?m)^        '(\w+)': \{", THE_LIST.read_text()))
CORE = {"structure", "code", "documents", "packages"}
"""Every repository has these, so the shared models may build on theirs."""
OWN_FOLDERS = ENTRIES - {"structure", "code"} | {"languages", "specifications"}
"""What lies in one of these is not shared."""
NAMED_LIKE_A_SUBJECT = (ROOT / "macros/sql", ROOT / "models/intermediate/resolution/frameworks")
"""These are shared all the same."""
PROPER_NAMES = {"odoo", "javascript", "tsx"}
"""Forbidden as words, like the languages' families. Of other subjects, only the models are."""
FRAMEWORK_KINDS = ("OdooModule", "Model", "Field", "View", "Controller", "Asset", "AssetBundle")

SQL_FILES = sorted([*ROOT.glob("models/**/*.sql"), *ROOT.glob("macros/**/*.sql")])


def folders_of(file):
    return set() if file.parent in NAMED_LIKE_A_SUBJECT else set(file.relative_to(ROOT).parts)


SHARED = [file for file in SQL_FILES if file != THE_LIST and not folders_of(file) & OWN_FOLDERS]


def forbidden_names():
    with (ROOT / "seeds/language_families.csv").open() as lines:
        families = {row["family"] for row in csv.DictReader(lines)}
    # A single letter is a language only where it is compared with.
    names = {name if name[1:] else f"= '{name}'" for name in families | PROPER_NAMES}
    models = (f.stem for f in ROOT.glob("models/**/*.sql") if folders_of(f) & (ENTRIES - CORE))
    return re.compile(
        rf"(?i:(?<![a-z])({'|'.join(names)})(?![a-z]))"
        rf"|\b({'|'.join(models)})\b"
        rf"|'({'|'.join(FRAMEWORK_KINDS)})'"
    )


FORBIDDEN = forbidden_names()


def names_in(sql):
    """A comment may give an example in any language."""
    return sorted({found[0] for found in FORBIDDEN.finditer(COMMENT.sub("", sql))})


def test_no_shared_model_or_macro_names_a_language_or_a_subject():
    assert {"kb_nodes", "impact_of", "conversion_cost"} <= {file.stem for file in SHARED}
    found = {file.name: names for file in SHARED if (names := names_in(file.read_text()))}
    assert found == {}, f"list these in {THE_LIST.name}, or make them a column of a seed"


@pytest.mark.parametrize(
    ("sql", "names"),
    [
        ("where language = 'go'", ["go"]),
        ("from {{ ref('int_odoo_paths') }}", ["int_odoo_paths"]),
        ("from {{ ref('int_history_files') }}", ["int_history_files"]),
        ("where type = 'OdooModule'", ["'OdooModule'"]),
        ("{{ python_name('path') }}", ["python"]),
        ("select category from gone -- as in Go {# or Rust #}", []),
    ],
)
def test_each_way_of_naming_one_is_noticed(sql, names):
    assert names_in(sql) == names


def test_every_key_of_the_list_is_read_and_described():
    """A misspelt key would otherwise be ignored."""
    keys = set(re.findall(r"'(\w+)': [^{]", THE_LIST.read_text()))
    readers = "".join(file.read_text() for file in SQL_FILES)
    assert keys == set(re.findall(r"given\w*\(\s*'(\w+)'", readers))
    described = THE_LIST.with_name("_subjects__macros.yml").read_text()
    assert keys <= set(re.findall(r"`(\w+)`", described))
