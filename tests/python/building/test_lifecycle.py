"""One graph through its life: plain dbt, edits under watch, failures, kills, and a clean twin."""

import json
import resource
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import duckdb
import pytest

import codekb
from building.graphs import damage_table, differences, example_at
from codekb.folder import GraphFolder
from codekb.quoting import exact_file
from support import FIXTURES, PROJECT, cli, commit, git, run, write_files

CODEKB = Path(sys.executable).with_name("codekb")
SALE_ORDER = "addons/odoo/sale/models/sale_order.py"
WIZARD = "addons/ipai/ipai_sale_credit/wizard/credit_raise.py"
MANIFEST = "reports/graphrag_manifest.json"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = example_at(tmp_path_factory.mktemp("life") / "it's {{ a }} [shop]")
    shutil.copytree(
        FIXTURES, root, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__")
    )
    # Indexed code is data: this would end any Python that imported it from the working directory.
    return commit(
        root, dict.fromkeys(["json.py", "signal.py"], "open('ran', 'w'); raise SystemExit\n")
    )


@pytest.fixture(scope="module")
def plain_dbt(root, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("dbt")
    env = {"CODEKB_EMBED": 0, "DBT_TARGET_PATH": scratch, "DBT_LOG_PATH": scratch}
    return lambda *args, **options: run(
        "dbt", *args, cwd=PROJECT, env=env | {"CODEKB_REPO": root}, **options
    )


@pytest.fixture(scope="module")
def kb(root, plain_dbt, kb_dir):
    """Its first build finds a damaged work database."""
    (folder := GraphFolder.beside(root)).create()
    shutil.copytree(kb_dir / "work", folder.work, dirs_exist_ok=True)
    damage_table(folder.work_database, "kb_nodes")
    plain_dbt("build")
    return folder.path


def generation(kb):
    return (kb / "current").resolve()


def test_plain_dbt_publishes_and_codekb_finds_nothing_to_do(root, kb):
    first = generation(kb)
    assert (
        codekb.open(kb).sql("select count(*) from kb_nodes where type = 'Model'").fetchone()[0] > 5
    )
    assert cli("build", "--no-embed", cwd=root / "addons").stdout.startswith("Nothing changed")
    assert generation(kb) == first
    assert git(root, "status", "--porcelain") == "?? reports/"


def test_settings_that_reach_no_repository_are_named_though_nothing_changed(root, kb):
    write_files(kb, {"codekb.toml": '[repositories.shpo]\nexclude = ["addons/"]'})
    try:
        warning, verdict = cli("build", "--no-embed", cwd=root).stdout.splitlines()
    finally:
        (kb / "codekb.toml").unlink()
    assert "no repository has the folder name or path 'shpo'" in warning
    assert verdict.startswith("Nothing changed")


def test_codekb_build_gives_the_graph_of_plain_dbt(root, kb, tmp_path):
    shutil.copytree(generation(kb), tmp_path / "current")
    cli("build", "--no-embed", "--force", cwd=root)
    assert differences(kb, tmp_path) == {}


def test_a_run_that_leaves_out_a_test_does_not_publish(kb, plain_dbt):
    before = generation(kb)
    (kb / "work/codekb.duckdb").write_bytes(b"cut short")
    output = plain_dbt("build", "--select", "kb_repositories").stdout
    assert "Nothing was published" in output
    assert "only a whole dbt build publishes" in output
    assert generation(kb) == before


def test_a_failed_extraction_runs_no_model(root, kb, plain_dbt):
    before = generation(kb)
    (kb / "work/raw").rename(kb / "work/raw.aside")
    (kb / "work/raw").touch()
    try:
        output = plain_dbt("build", status=2).stdout
    finally:
        (kb / "work/raw").unlink()
        (kb / "work/raw.aside").rename(kb / "work/raw")
    assert "extraction failed" in output
    assert "OK created" not in output
    assert "Traceback" not in output.partition("extraction failed")[0]
    assert generation(kb) == before


@pytest.mark.parametrize(
    ("stage", "how"),
    [
        ("cache/facts/*/*/index.json", signal.SIGKILL),
        ("generations/*/kb.duckdb", signal.SIGINT),
        ("generations/*/kb.duckdb", signal.SIGKILL),
        ("generations/*/parquet/kb_texts.parquet", signal.SIGKILL),
    ],
)
def test_a_build_that_is_stopped_leaves_the_old_graph_whole(root, kb, stage, how):
    before, nodes = generation(kb), codekb.open(kb).sql("from kb_nodes order by id").fetchall()
    write_files(root, {"note.md": f"# {stage} {how}\n"})
    known = set(kb.glob(stage))
    # A shell starts its background jobs with Ctrl-C ignored, and their children inherit that.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    command = [CODEKB, "build", "--no-embed"]
    with subprocess.Popen(command, cwd=root, stderr=subprocess.PIPE, preexec_fn=listen) as build:
        while not set(kb.glob(stage)) - known:
            assert build.poll() is None, build.stderr.read()
            time.sleep(0.005)
        build.send_signal(how)
        assert build.wait() != 0
    assert generation(kb) == before
    assert codekb.open(kb).sql("from kb_nodes order by id").fetchall() == nodes


@pytest.mark.parametrize("room", [13_000, 1_000_000])
def test_a_build_that_cannot_write_says_so_and_leaves_the_old_graph_whole(root, kb, room):
    """No file may grow past `room`, as on a full disk."""
    before, nodes = generation(kb), codekb.open(kb).sql("from kb_nodes order by id").fetchall()
    write_files(root, {"note.md": f"# {room}\n"})
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
    command = [CODEKB, "build", "--no-embed"]
    build = subprocess.run(command, cwd=root, capture_output=True, text=True, preexec_fn=limit)
    assert build.returncode == 1
    assert "File too large" in build.stderr
    assert "Traceback" not in build.stderr
    assert generation(kb) == before
    assert codekb.open(kb).sql("from kb_nodes order by id").fetchall() == nodes


def test_watch_follows_edits_and_a_branch_and_ends_equal_to_a_clean_build(root, kb, tmp_path):
    graph = codekb.open(kb)
    stamps = f"select name, (created_at, updated_at) from kb_nodes where path = '{SALE_ORDER}'"
    before, manifest = dict(graph.sql(stamps)), (root / MANIFEST).read_text()
    command = [CODEKB, "watch", "--no-embed", "--json"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as watcher:

        def wait_for(status):
            return next(e for e in map(json.loads, watcher.stdout) if e["status"] == status)

        try:
            wait_for("published")
            assert (root / MANIFEST).read_text() == manifest

            write_files(root, {"codekb.toml": "nonsense = 1"})
            assert "unknown setting 'nonsense'" in wait_for("failed")["message"]

            git(root, "switch", "-q", "-c", "feature")
            (root / WIZARD).unlink()
            with open(root / SALE_ORDER, "a") as file:
                file.write("\n\ndef added():\n    pass\n")
            commit(root)
            (root / "codekb.toml").unlink()
            wait_for("published")
            after = dict(graph.sql(stamps))
            assert after["SaleOrder.action_confirm"] == before["SaleOrder.action_confirm"]
            (created, updated), (was_created, was_updated) = (
                after["sale_order.py"],
                before["sale_order.py"],
            )
            assert (created, updated > was_updated) == (was_created, True)
            assert not graph.sql(f"from kb_nodes where path = '{WIZARD}'")
            assert graph.sql("select git_sha from kb_repositories").fetchone()[0] in git(
                root, "rev-parse", "HEAD"
            )

            # The files follow once the edits have stopped, with no further event.
            while (kb / "latest").is_symlink():
                time.sleep(0.05)
            files = f"read_parquet({exact_file(kb / 'current/parquet/kb_nodes.parquet')})"
            assert duckdb.sql(f"from {files} where name = 'added'").fetchall()
        finally:
            watcher.terminate()
    assert len(list((kb / "generations").iterdir())) == 2
    cli("build", root, "--kb", tmp_path, "--no-embed")
    assert differences(kb, tmp_path) == {}
    assert not (root / "ran").exists()
