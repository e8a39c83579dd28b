"""`codekb check`, on copies of the example. None of it needs a graph of its own."""

import hashlib
import json
import shutil

import duckdb
import pytest
from click.testing import CliRunner

import support
from codekb import manifest
from codekb.cli import main
from codekb_extract.files.plan import make_plan

REPORT = "reports/graphrag_manifest.json"
OWN_FILE = "addons/ipai/ipai_sale_credit/models/sale_order.py"
CORE_FILE = "addons/odoo/sale/models/sale_order.py"
OCA_VIEWS = "addons/oca/sale-workflow/sale_approval/views/sale_order_views.xml"


def write_manifest(root, modules=("addons/ipai/ipai_portal",), **flags):
    """What publishing a graph with these editable modules does."""
    plan = make_plan([root], root / ".codekb", flags)
    graph = duckdb.connect()
    graph.execute("create table kb_edges (id int)")
    graph.execute(
        """create table kb_nodes as select 'OdooModule' as type, 'editable' as edit_policy,
           ? as repo, unnest(?::varchar[]) as path""",
        [root.name, list(modules)],
    )
    written, reports = manifest.make_manifests(graph, plan)
    for report in reports.values():
        manifest.write_report(plan.repositories[0], report)
    return written


def check(root, *flags, status):
    result = CliRunner().invoke(main, ["check", str(root), *flags])
    assert result.exit_code == status, result.output
    return result.output


def append(file, text="# more\n"):
    file.write_text(file.read_text() + text)


@pytest.fixture
def shop(tmp_path):
    root = tmp_path / "shop"
    shutil.copytree(support.PROJECT / "example" / "addons", root / "addons")
    write_manifest(support.commit(root, {".gitignore": "*.local.py\n/clones\n"}))
    return support.commit(root)


def test_a_build_writes_the_contracts_manifest(repository, kb_dir, graph):
    written = json.loads((repository / REPORT).read_text())
    paths = sorted(str(f.relative_to(repository)) for f in repository.glob("addons/ipai/**/*.py"))
    assert written["input_checksum"] == hashlib.sha256("\n".join(paths).encode()).hexdigest()
    assert written["addons_path"] == "addons/ipai"
    assert written["stats"]["nodes_written"] == len(graph.sql("select id from kb_nodes"))
    assert written.keys() >= {"contract_version", "indexer_version", "git_sha", "timestamp"}


def test_the_commit_that_adds_the_manifest_leaves_it_fresh(shop):
    before = (shop / REPORT).read_text()
    assert "fresh" in support.cli("check", cwd=shop / "addons" / "odoo").stdout
    write_manifest(shop)
    assert (shop / REPORT).read_text() == before


def test_ignored_files_line_ends_and_other_zones_leave_it_fresh(shop):
    support.write_files(shop, {"addons/ipai/scratch.local.py": ""})
    (shop / OWN_FILE).write_bytes((shop / OWN_FILE).read_bytes().replace(b"\n", b"\r\n"))
    append(shop / CORE_FILE)
    check(shop, status=0)


def test_an_edit_makes_only_the_content_checksum_stale(shop):
    append(shop / OWN_FILE)
    output = check(shop, status=1)
    assert "content_checksum is stale" in output
    assert "input_checksum" not in output
    assert f"{OWN_FILE}: changed since" in output


def test_an_older_manifest_is_held_to_its_one_checksum(shop):
    older = json.loads((shop / REPORT).read_text())
    del older["content_checksum"]
    (shop / REPORT).write_text(json.dumps(older), encoding="utf-16")
    append(shop / OWN_FILE)
    check(shop, status=0)
    (shop / OWN_FILE).unlink()
    assert "input_checksum is stale" in check(shop, status=1)


def test_only_a_repository_with_editable_modules_needs_a_manifest(shop):
    (shop / REPORT).unlink()
    assert "does not exist" in check(shop, status=1)
    shutil.rmtree(shop / "addons" / "ipai")
    assert "no manifest is needed" in check(shop, status=0)


@pytest.mark.parametrize(("text", "cause"), [("<<<<<<<", "is not JSON"), ("[]", "no addons_path")])
def test_a_damaged_manifest_is_named(shop, text, cause):
    (shop / REPORT).write_text(text)
    assert cause in check(shop, status=2)


def test_the_addons_path_is_the_editable_modules_common_parent(tmp_path):
    root = support.commit(tmp_path / "r", {"custom/a/one/x.py": "", "custom/two/x.py": ""})
    assert write_manifest(root, ["custom/a/one", "custom/two"])["addons_path"] == "custom"
    assert write_manifest(root, [""])["addons_path"] == "."
    check(root, status=0)


def test_flags_move_the_manifest_and_what_it_covers(shop, tmp_path):
    elsewhere = str(tmp_path / "manifest.json")
    written = write_manifest(shop, addons_path="./addons/odoo/", manifest_out=elsewhere)
    assert written["addons_path"] == "addons/odoo"
    append(shop / CORE_FILE)
    check(shop, "--manifest-out", elsewhere, status=1)
    assert "is not a folder" in check(shop, "--addons-path", "nowhere", status=2)


def test_a_link_cannot_take_the_manifest_outside(shop, tmp_path):
    shutil.rmtree(shop / "reports")
    (shop / "reports").symlink_to(tmp_path)
    assert "leads outside the repository" in check(shop, status=2)


def test_the_policy_gate_names_what_to_extend_instead(shop):
    append(shop / OWN_FILE)
    check(shop, "--since", "HEAD", status=0)
    append(shop / CORE_FILE)
    support.commit(shop)
    (shop / OCA_VIEWS).unlink()
    append(shop / "addons/odoo/web/static/src/theme.css")
    findings = json.loads(check(shop, "--since", "HEAD~1", "--json", status=1))
    assert [tuple(finding.values()) for finding in findings] == [
        (
            OCA_VIEWS,
            "deleted, and is overlay_only",
            'extend the view with inherit_id="sale_approval.view_order_form"',
        ),
        (CORE_FILE, "changed, and is no_touch", 'extend the model with _inherit = "sale.order"'),
        (
            "addons/odoo/web/static/src/theme.css",
            "changed, and is no_touch",
            "replace the asset web/static/src/theme.css in its bundle",
        ),
    ]


def test_it_names_only_the_model_whose_class_was_touched(shop):
    text = (
        "from odoo import models\nclass A(models.Model):\n    _name = 'a'\n\n\n"
        "class B(models.Model):\n    _name = 'b'\n"
    )
    support.commit(shop, {CORE_FILE: text})
    append(shop / CORE_FILE, "    _order = 'id'\n")
    assert 'instead, extend the model with _inherit = "b"\n' in check(
        shop, "--since", "HEAD", status=1
    )


def test_a_setting_of_the_base_allows_a_deliberate_upgrade(shop):
    support.commit(shop, {"codekb.toml": '[odoo]\nallow_edits = ["addons/odoo/sale/"]\n'})
    append(shop / CORE_FILE)
    check(shop, "--since", "HEAD", status=0)
    support.write_files(shop, {"addons/odoo/mail/new.py": ""})
    assert "addons/odoo/mail/new.py: added" in check(shop, "--since", "HEAD", status=1)


@pytest.mark.parametrize(
    "trick",
    [
        {"codekb.toml": '[odoo]\nallow_edits = ["*"]\n'},
        {"codekb.toml": '[zones]\nipai = ["*"]\n'},
        {"codekb.toml": 'exclude = ["odoo-bin", "__manifest__.py"]\n'},
        {"codekb.toml": 'repo = "odoo"\n'},
        {".codekb/codekb.toml": '[odoo]\nallow_edits = ["*"]\n'},
        {"odoo-bin": None, "oca/widget/__manifest__.py": None},
        {"addons/sale/__manifest__.py": "{'version': '19.0.1.0'}", "vendor/models.py": ""},
        {"addons/sale/models/__manifest__.py": "{}", "oca/widget/__manifest__.py": "{}"},
    ],
)
def test_a_change_cannot_free_itself(tmp_path, trick):
    protected = ["addons/sale/models/order.py", "oca/widget/widget.py", "vendor/six.py"]
    marks = {
        "odoo-bin": "",
        "addons/sale/__manifest__.py": "{}",
        "oca/widget/__manifest__.py": "{'author': 'Odoo Community Association (OCA)'}",
    }
    root = support.commit(tmp_path / "r", marks | dict.fromkeys(protected, ""))
    support.git(root, "remote", "add", "origin", "https://example.org/shop/erp.git")
    for path, text in (trick | dict.fromkeys(protected, "x = 1\n")).items():
        (root / path).unlink() if text is None else support.write_files(root, {path: text})
    findings = json.loads(check(support.commit(root), "--since", "HEAD~1", "--json", status=1))
    assert {finding["path"] for finding in findings} >= set(protected)


def test_a_new_module_of_the_shop_may_lie_among_odoos(tmp_path):
    root = support.commit(tmp_path / "r", {"odoo-bin": "", "addons/sale/__manifest__.py": "{}"})
    support.write_files(root, {"addons/own/__manifest__.py": "{'version': '19.0.1.0.0'}"})
    check(root, "--since", "HEAD", status=0)


def test_the_graphs_own_settings_count_while_git_does_not_track_them(shop):
    settings = f'[repositories."{shop}".odoo]\nallow_edits = ["addons/odoo/"]\n'
    support.write_files(shop, {".codekb/.gitignore": "*\n", ".codekb/codekb.toml": settings})
    append(shop / CORE_FILE)
    check(shop, "--since", "HEAD", status=0)


@pytest.mark.parametrize(
    ("name", "policy"), [("OCA/web", "overlay_only"), ("ann/odoo", "no_touch")]
)
def test_a_moved_submodule_is_judged_by_the_url_that_the_base_gives(tmp_path, name, policy):
    root = support.commit(tmp_path / "r")
    (root / "lib").mkdir()
    for url, commit in ((name, "1" * 40), ("shop/own", "2" * 40)):
        text = f'[submodule "lib"]\npath = lib\nurl = https://example.org/{url}.git\n'
        support.write_files(root, {".gitmodules": text})
        support.git(root, "update-index", "--add", "--cacheinfo", f"160000,{commit},lib")
        support.commit(root)
    assert f"lib: changed, and is {policy}" in check(root, "--since", "HEAD~1", status=1)


def test_what_others_changed_on_the_base_branch_does_not_count(shop):
    append(shop / CORE_FILE)
    support.commit(shop)
    support.git(shop, "checkout", "-q", "-b", "feature", "HEAD~1")
    check(shop, "--since", "main", status=0)


def test_an_edit_inside_an_ignored_clone_counts(shop):
    clone = support.commit(shop / "clones" / "web", {"widget/__manifest__.py": "{}"})
    support.git(clone, "remote", "add", "origin", "https://example.org/OCA/web.git")
    check(shop, "--since", "HEAD", status=0)
    append(clone / "widget" / "__manifest__.py")
    assert "changed, and is overlay_only" in check(shop, "--since", "HEAD", status=1)


def test_an_unknown_revision_is_named(shop):
    assert "--since nowhere: no such commit" in check(shop, "--since", "nowhere", status=2)


def test_a_shallow_clone_with_no_merge_base_says_how_to_deepen(shop, tmp_path):
    support.git(shop, "branch", "feature")
    append(shop / CORE_FILE)
    support.commit(support.commit(shop))
    clone = tmp_path / "clone"
    options = ("-q", "--depth=1", "--no-single-branch", "--branch=feature")
    support.git(tmp_path, "clone", *options, shop.as_uri(), clone)
    assert "git fetch --unshallow" in check(clone, "--since", "origin/main", status=2)


def test_a_sparse_checkout_deletes_nothing_and_leaves_the_manifest_fresh(shop):
    support.git(shop, "sparse-checkout", "set", "reports", "addons/ipai/ipai_portal")
    assert not (shop / CORE_FILE).exists()
    check(shop, "--since", "HEAD~1", status=0)
    check(shop, status=0)


def test_files_around_the_modules_leave_the_manifest_fresh(tmp_path):
    root = support.commit(tmp_path / "r", {"own/__manifest__.py": "{}"})
    write_manifest(root, ["own"])
    support.cli("init", cwd=root)
    check(root, status=0)
    support.write_files(root, {"own/views.xml": ""})
    assert "content_checksum is stale" in check(root, status=1)


def test_a_manifest_that_counted_those_files_is_still_fresh(tmp_path):
    root = support.commit(tmp_path / "r", {"own/__manifest__.py": "", "README": ""})
    lines = (f"{path} {hashlib.sha256().hexdigest()}" for path in ("README", "own/__manifest__.py"))
    checksum = hashlib.sha256("\n".join(lines).encode()).hexdigest()
    written = write_manifest(root, ["own"]) | {"content_checksum": checksum}
    support.write_files(root, {REPORT: json.dumps(written)})
    check(root, status=0)
