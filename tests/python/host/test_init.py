"""codekb as a dbt package, in the project that `codekb init` writes."""

import shutil
import subprocess

import pytest
import yaml
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt_common.exceptions import DbtConfigError

import codekb
from codekb.build.plugin import Plugin
from codekb.build.session import Session
from codekb.request import make_request
from support import cli, commit, require, run, write_files

FILES = {
    "core/__init__.py": "",
    "core/money.py": "",
    "web/__init__.py": "",
    "web/views.py": "import core.money\n",
    # The sample rule speaks of the top-level folders alone.
    "web/core/widgets.py": "import web.views\n",
}


@pytest.fixture
def root(tmp_path):
    root = commit(tmp_path / "app", FILES)
    cli("init", cwd=root)
    return root


def test_breaking_the_users_rule_fails_dbt_build_and_keeps_the_last_graph(root):
    def dbt(command, **options):
        return run(
            "dbt", command, cwd=root / "code_rules", env={"CODEKB_EMBED": 0}, **options
        ).stdout

    view = "{{ config(access='public') }} select count(*) as files from {{ ref('own_files') }}"
    private = "from {{ ref('kb_nodes') }} where type = 'File' and path like 'core/%'"
    write_files(
        root, {"code_rules/models/size.sql": view, "code_rules/models/own_files.sql": private}
    )
    with open(root / "code_rules/dbt_project.yml", "a") as project:
        project.write("models: {codekb: {staging: {+schema: staging}}}\n")
    dbt("deps")
    dbt("build")
    imports = codekb.open(root / ".codekb").sql("from file_imports")
    assert ("web/views.py", "core/money.py") in imports.fetchall()
    assert codekb.open(root / ".codekb").sql("from size").fetchall() == [(2,)]
    good = (root / ".codekb/current").resolve()

    write_files(root, {"core/money.py": "from web import views\n"})
    output = dbt("build", status=1)
    assert '{"importer":"core/money.py","imported":"web/views.py"}' in output
    assert "Nothing was published: core_does_not_import_web failed." in output
    assert (root / ".codekb/current").resolve() == good


@pytest.mark.parametrize("wrong", [{"path": "other.duckdb"}, {"schema": "other"}])
def test_a_profile_that_puts_the_tables_elsewhere_is_refused(root, wrong):
    profile = DuckDBCredentials.from_dict({"path": "codekb.duckdb"} | wrong)
    refusal = pytest.raises(DbtConfigError, match=f"profile's {next(iter(wrong))} must be")
    with Session(make_request({"repo": [root]})), refusal:
        Plugin("codekb", {}).update_connection_config(profile, {})


def test_the_workflow_passes_actionlint(root):
    require(shutil.which("actionlint"), "needs actionlint")
    assert subprocess.run(["actionlint", ".github/workflows/codekb.yml"], cwd=root).returncode == 0
    cli("check", cwd=root)


def test_the_workflow_runs_the_policy_gate_on_the_whole_history(root):
    workflow = yaml.safe_load((root / ".github/workflows/codekb.yml").read_text())
    checkout, *steps = workflow["jobs"]["graph"]["steps"]
    assert checkout["with"]["fetch-depth"] == 0
    assert 'codekb check --since "$BASE"' in [step.get("run") for step in steps]


def test_nothing_is_overwritten(root):
    assert "exists already, so nothing was written" in cli("init", cwd=root, status=2).stderr
