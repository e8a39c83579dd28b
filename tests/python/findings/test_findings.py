"""The general rules, dead code and cycles, on the repository in `cases.txt`."""

import csv
import json
import re
from pathlib import Path

import pytest

import codekb
from codekb_extract.api.errors import InputError
from codekb_extract.engine.reading import read_file
from codekb_extract.files.settings import load_settings
from codekb_extract.subjects.findings.tables import Excuse
from support import PROJECT, build, cli, commit

_, *PARTS = re.split(r"(?m)^== (.*)\n", Path(__file__).with_name("cases.txt").read_text())
FILES = dict(zip(PARTS[::2], PARTS[1::2], strict=True))


@pytest.fixture(scope="module")
def kb(once):
    return once("findings", lambda at: build(commit(at / "shop", FILES), kb=at / "kb")) / "kb"


def test_the_marked_lines_have_findings_and_no_others_do(kb):
    marked = [
        (path, number, *mark.groups())
        for path, text in FILES.items()
        for number, line in enumerate(text.splitlines(), 1)
        if (mark := re.search(r"<- (\w+) (\w+)$", line))
    ]
    found = codekb.open(kb).sql("select path, line, severity, rule from kb_findings").rows
    assert sorted(found) == sorted(marked)


def test_a_message_says_what_is_wrong_with_the_arguments(kb):
    rows = codekb.open(kb).findings(rule="wrong_arguments", path="shop/bill.py").dicts()
    assert [row["message"].partition(". ")[0] for row in rows] == [
        "`rate` is called with no value for `country`",
        "`rate` is called with too many arguments",
        "`rate` is called with two values for `country`",
        "`rate` is called with the unknown argument `lenient`",
        "`exact` is called with no value for `places`",
        "`Line` is called with no value for `price`",
        "`Store` is called with no value for `name`",
    ]


def test_the_command_filters_by_severity_and_path(kb):
    printed = cli("findings", "--severity", "warning", "--path", "web/cart.tsx", "--kb", kb).stdout
    assert printed.splitlines() == [
        "web/cart.tsx:13: warning: No route answers `GET /costs`. "
        "Restore the route, or correct the request. [missing_route]",
        "Errors: 0. Warnings: 1.",
    ]


@pytest.mark.parametrize("filters", [{"rule": "missing"}, {"path": "we"}, {"severity": "fatal"}])
def test_a_filter_that_names_nothing_is_refused(kb, filters):
    with pytest.raises(codekb.InputError, match=repr(*filters.values())):
        codekb.open(kb).findings(**filters)


def test_an_unknown_rule_in_the_settings_is_a_problem(kb):
    [(reason,)] = codekb.open(kb).sql("select reason from kb_problems where path = 'codekb.toml'")
    assert "no_such_rule" in reason


def test_paths_to_ignore_must_be_a_list_of_patterns(tmp_path):
    (tmp_path / "codekb.toml").write_text('[findings.ignore_paths]\nmissing_name = "old/"\n')
    with pytest.raises(InputError, match="ignore_paths must be a table"):
        load_settings(tmp_path)


def test_a_comment_silences_a_rule_in_xml():
    facts = read_file("views.xml", b"<a>\n  <!-- codekb: ignore[not_loaded] -->\n  <b/>\n</a>\n")
    assert facts.rows[Excuse] == [Excuse(2, 3, ["not_loaded"])]


def test_every_rule_is_listed_and_documented(graph):
    with (PROJECT / "seeds/finding_rules.csv").open() as seed:
        listed = {row["rule"] for row in csv.DictReader(seed)}
    assert {row["rule"] for row in graph.findings().dicts()} <= listed
    manual = "".join(page.read_text() for page in PROJECT.glob("docs/*.md"))
    assert [rule for rule in listed if f"`{rule}`" not in manual] == []


def test_dead_code_includes_what_only_dead_code_uses(kb):
    rows = json.loads(cli("dead", "--path", "shop/api.py", "--json", "--kb", kb).stdout)
    assert [(row["name"], row["dead_users"]) for row in rows] == [
        ("shop.api.forgotten", 0),
        ("shop.api.only_for_forgotten", 1),
        ("shop.api.Unwanted", 0),
    ]


def test_the_public_names_of_a_library_are_not_dead(kb):
    graph = codekb.open(kb)
    assert graph.dead(path="rust").rows == graph.dead(path="shop/api.py", library=True).rows == []
    assert "till.run" in [row["name"] for row in graph.dead(path="rust", library=False).dicts()]


def test_a_cycle_is_listed_once_with_its_imports(kb):
    assert cli("cycles", "--path", "shop/ring_b.py", "--kb", kb).stdout.splitlines() == [
        "A cycle of 3 files:",
        "  shop/ring_a.py:1 imports shop/ring_b.py",
        "  shop/ring_b.py:1 imports shop/ring_c.py",
        "  shop/ring_c.py:2 imports shop/ring_a.py, in a function",
    ]
