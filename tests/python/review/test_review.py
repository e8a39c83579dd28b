"""One branch with old faults, new faults, a rename and a move, reviewed in a fresh clone."""

import json

import pytest

import codekb
from codekb.query.blind_spots import BlindSpots
from codekb.review import for_ci, for_people
from codekb.review.baseline import brought_in
from codekb.review.report import Review
from support import cli, commit, git, write_files

API = """\
from fastapi import FastAPI
from shop.tax import rounded

app = FastAPI()

@app.get("/price")
def price():
    return rounded(1)

@app.get("/health")
def health():
    return 1
"""
TAX = """\
def label():
    return "VAT"

def rounded(amount):
    return amount

def connect(host):
    return host

class Table:
    def row(self):
        return 1
"""
FORM = "from library import Base\n\nclass Form(Base):\n    def title(self):\n        return 1\n"
WANDERER = "def wanderer():\n    return 'far'\n"
BASE = {
    "shop/__init__.py": "",
    "shop/api.py": API,
    "shop/tax.py": TAX + WANDERER,
    "shop/old.py": "from . import tax\nfrom .never import there\n",
    "shop/form.py": FORM + "def shown():\n    return Form().title()\n",
    "shop/stay.py": "def stay():\n    return 2\n",
    "tests/test_tax.py": "from shop.tax import rounded\n\ndef test_rounded():\n    rounded(1)\n",
    "web/money.ts": "export function cents() { return 1 }\n",
    "web/cart.ts": 'import { cents } from "./money";\nexport const sum = () => cents();\n',
}


@pytest.fixture(scope="module")
def branch(once):
    def fill(root):
        commit(root, BASE)
        git(root, "switch", "-qc", "work")
        git(root, "rm", "-q", "web/money.ts")
        git(root, "mv", "shop/stay.py", "shop/went.py")
        commit(root, {"shop/old.py": "# Shifted.\n" + BASE["shop/old.py"]})
        tax = TAX.replace("label", "caption").replace("return amount", "return round(amount)")
        tax = tax.replace("Table", "Grid").replace("(host)", '(host, password="Zq8vLm3xTk7wRb")')
        write_files(root, {"shop/tax.py": tax, "shop/far.py": WANDERER})
        write_files(root, {"shop/form.py": BASE["shop/form.py"].replace("def title", "def head")})
        printed = cli("review", "--json", cwd=root / "web", status=1).stdout
        (root / ".git/review.json").write_text(printed)

    return once("reviewed", fill)


@pytest.fixture(scope="module")
def review(branch):
    return json.loads((branch / ".git/review.json").read_text())


def test_only_the_faults_that_the_change_brought_in_are_found(branch, review):
    assert {(row["path"], row["line"]) for row in review["findings"]} == {("web/cart.ts", 1)}
    assert codekb.open(branch / ".codekb").sql("from kb_findings where path = 'shop/old.py'")


def test_a_rename_or_a_move_is_one_change(review):
    changes = {
        (row["change"], row["old_path"], row["old_name"], row["path"], row["name"])
        for row in review["changed"]
        if row["change"] in ("renamed", "moved") or row["type"] == "Symbol"
    }
    assert changes == {
        ("renamed", "shop/tax.py", "label", "shop/tax.py", "caption"),
        ("renamed", "shop/form.py", "Form.title", "shop/form.py", "Form.head"),
        ("renamed", "shop/tax.py", "Table", "shop/tax.py", "Grid"),
        ("changed", "shop/tax.py", "rounded", "shop/tax.py", "rounded"),
        ("signature changed", "shop/tax.py", "connect", "shop/tax.py", "connect"),
        ("moved", "shop/tax.py", "wanderer", "shop/far.py", "wanderer"),
        ("moved", "shop/stay.py", "stay.py", "shop/went.py", "went.py"),
        ("removed", "web/money.ts", "cents", "web/money.ts", "cents"),
    }


def test_a_use_of_what_is_gone_is_named_where_no_rule_can_be_sure(review):
    assert [row["name"] for row in review["may_break"]] == ["shop.form.shown"]


def test_a_secret_in_a_signature_is_masked(review):
    assert "password=" in json.dumps(review["changed"])
    assert "Zq8vLm3xTk7wRb" not in json.dumps(review)


def test_the_routes_and_tests_that_lead_to_the_change_are_named(review):
    assert [row["name"] for row in review["entry_points"]] == ["GET /price"]
    assert [row["selector"] for row in review["tests"]] == ["tests/test_tax.py::test_rounded"]
    untested = {row["name"] for row in review["untested"]}
    assert "caption" in untested
    assert "rounded" not in untested


def test_a_trial_leaves_the_tables_of_the_last_build(branch, review):
    graph = codekb.open(branch / ".codekb")
    write_files(branch, {"shop/later.py": "from .gone import away\n"})
    later = graph.review("main")
    assert {row["path"] for row in later.findings} == {"web/cart.ts", "shop/later.py"}
    assert "Since main: 2 new errors." in for_people.as_text(later)
    assert not graph.sql("from kb_nodes where path = 'web/money.ts'")


def test_nothing_is_built_where_there_is_nothing_to_compare_with(branch, tmp_path):
    git(tmp_path, "clone", "-q", "--depth=1", branch.as_uri(), "shallow")
    refusal = cli("review", "--since", "HEAD~1", cwd=tmp_path / "shallow", status=2).stderr
    assert "git fetch --unshallow" in refusal
    assert not (tmp_path / "shallow/.codekb").exists()
    assert "no commit 'mian'" in cli("review", "--since", "mian", cwd=branch, status=2).stderr


def finding(path, line, message="no x"):
    row = {"repo": "r", "path": path, "line": line, "rule": "missing_name", "severity": "error"}
    return row | {"message": message}


def test_a_second_fault_of_one_kind_is_blamed_on_its_own_line(tmp_path):
    write_files(tmp_path, {"a.py": "new(x)\nold(x)\n", "c.py": "moved(x)\n"})
    earlier = {("r", "a.py"): b"old(x)\n", ("r", "b.py"): b"\n  moved(x)\n", ("r", "c.py"): None}
    now = [finding("a.py", 1), finding("a.py", 2), finding("c.py", 1)]
    before = [finding("a.py", 1), finding("b.py", 2)]
    assert brought_in(now, before, earlier, {"r": tmp_path}) == [finding("a.py", 1)]


def test_indexed_text_stays_text_in_each_format():
    odd = finding("a, b:c.py", 3, "```\n::stop-commands::x [a](b) \x1b[2J")
    review = Review("main", [odd], [], [], [], [], [], [], BlindSpots(), {"r": "api"})
    assert for_ci.as_annotations(review) == (
        "::error file=api/a%2C b%3Ac.py,line=3,title=codekb missing_name"
        "::```%0A::stop-commands::x [a](b) \\x1b[2J"
    )
    assert for_people.as_markdown(review).splitlines()[-3::2] == ["````text", "````"]
    assert "\x1b" not in for_people.as_text(review)
    (result,) = for_ci.as_sarif(review)["runs"][0]["results"]
    location = result["locations"][0]["physicalLocation"]
    assert location == {
        "artifactLocation": {"uri": "api/a%2C%20b%3Ac.py"},
        "region": {"startLine": 3},
    }
