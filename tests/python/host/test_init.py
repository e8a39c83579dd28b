"""codekb as a dbt package, in the project that `codekb init` writes."""

import shutil
import subprocess

import duckdb
import pytest
import yaml
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt_common.exceptions import DbtConfigError

import codekb
from codekb.build.driver import build
from codekb.build.plugin import Plugin
from codekb.build.session import Session
from codekb.build.work import Basis
from codekb.request import make_request
from codekb.runner.steps import Project, Step
from support import cli, require, run, write_files

PUBLIC = ("file_imports", "size", "layers", "files_in('core/')")


def test_plain_dbt_and_codekb_take_turns_on_one_graph(checked):
    def published():
        graph = codekb.open(checked / ".codekb")
        tables = {name: graph.sql(f"from {name} order by all").arrow() for name in PUBLIC}
        kinds = graph.sql("select table_name, table_type from information_schema.tables order by 1")
        files = sorted(file.name for file in checked.glob(".codekb/current/parquet/*"))
        return tables, kinds.fetchall(), files

    by_codekb, generation = published(), (checked / ".codekb/current").resolve()
    for command in ("deps", "build"):
        run("dbt", command, cwd=checked / "code_rules", env={"CODEKB_EMBED": 0})
    assert (checked / ".codekb/current").resolve() != generation
    assert published() == by_codekb

    request = make_request({"repo": [checked], "embed": False})
    assert build(request).extracted is None
    write_files(checked, {"core/tax.py": ""})
    assert build(request).is_incremental
    assert published()[0]["size"].to_pylist() == [{"files": 3}]


def test_tables_that_dbt_made_in_another_schema_are_not_taken_for_codekbs():
    project = Project("", {"stg_files": Step("stg_files", "table", "")}, [])
    with duckdb.connect() as database:
        database.execute("create schema staging; create table staging.stg_files (id int)")
        assert not Basis("", {}, {}, []).fits(database, project)
        database.execute("create table stg_files (id int)")
        assert Basis("", {}, {}, []).fits(database, project)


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
