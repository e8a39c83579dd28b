"""A cloned repository's dbt project is foreign code."""

from types import SimpleNamespace

import pytest
from dbt_common.clients.jinja import get_template
from dbt_common.exceptions import CompilationError
from jinja2.sandbox import SandboxedEnvironment

from codekb.build.rules.compiled import compiled_steps
from codekb.build.rules.confinement import confine_jinja
from codekb.build.rules.manifest import own_steps
from codekb.build.rules.projects import OwnProject
from codekb.errors import BuildError, InputError
from codekb.folder import GraphFolder
from support import write_files


def model(sql="select 1", config=(), **fields):
    """As much of a manifest as the steps are made from."""
    node = {
        "unique_id": "model.own.m",
        "package_name": "own",
        "resource_type": "model",
        "name": "m",
        "alias": "m",
        "relation_name": '"codekb"."main"."m"',
        "original_file_path": "models/m.sql",
        "raw_code": sql,
        "compiled_code": sql,
        "description": "",
        "depends_on": {},
        "config": {"materialized": "view", "meta": {}, **dict(config)},
    }
    return {"nodes": {"model.own.m": node | fields}}


def function(sql, parameters="x", **fields):
    return model(sql, {"materialized": "table_function", "parameters": parameters}, **fields)


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        (model("from read_text('notes.txt')"), "table function read_text is not allowed"),
        (model("from query('select 1')"), "table function query is not allowed"),
        (model("from enable_profiling()"), "table function enable_profiling is not allowed"),
        (model("from 'notes.csv'"), "notes.csv is not a model"),
        (model("from notes.csv"), "notes.csv is not a model"),
        (model("select 1; drop table kb_nodes"), "only one SELECT"),
        (model("select 1); drop table kb_nodes; (select 1"), "Parser Error"),
        (model(language="python"), "only dbt itself can run Python models"),
        (model(config={"post-hook": [{"sql": "select 1"}]}), "can run hooks"),
        (model(resource_type="operation"), "can run hooks"),
        (model(resource_type="snapshot"), "can run snapshots"),
        (model(config={"materialized": "external"}), "the materialization external"),
        (model(raw_code="select '{{ run_started_at }}'"), "run_started_at"),
        (model(alias="../m"), "only letters, digits and underscores"),
        (model(alias="KB_NODES"), "another model is called KB_NODES"),
        (function("select 1", "x) as table (from glob('*') /*"), "a parameter must be a name"),
        (function("select st_point(x, x)"), "no function called st_point"),
        (function("select 1", alias="read_csv"), "has a function called read_csv"),
    ],
)
def test_what_could_reach_beyond_the_graph_is_refused(manifest, cause):
    with pytest.raises(InputError, match=f"^models/m.sql: .*{cause}"):
        own_steps(manifest, {"kb_nodes": "table"})


@pytest.fixture
def render(monkeypatch):
    original = SandboxedEnvironment.is_safe_attribute
    monkeypatch.setattr(SandboxedEnvironment, "is_safe_attribute", original)  # To have it restored.
    confine_jinja()
    context = {"adapter": SimpleNamespace(execute=print, quote=repr)}
    return lambda text: get_template(text, context).render(context)


def test_jinja_may_only_make_text(render):
    assert render("{{ adapter.quote('a,b'.split(',') | first) }}") == "'a'"
    for call in ("adapter.execute()", "adapter['execute']()", "(adapter | attr('execute'))()"):
        with pytest.raises(CompilationError, match="may not use `execute`"):
            render("{{ " + call + " }}")


def steps_in(root):
    project = OwnProject(root / "code_rules", root)
    return compiled_steps(project, GraphFolder.beside(root), lambda _: None)


def test_neither_the_environment_nor_the_profile_reaches_dbt(root, monkeypatch):
    monkeypatch.setenv("API_TOKEN", "hunter2")
    profile = (root / "code_rules/profiles.yml").read_text() + "        - module: planted\n"
    files = {
        "models/token.sql": "select '{{ env_var('API_TOKEN', 'unset') }}'",
        "planted.py": "raise SystemExit('imported')",
        "profiles.yml": profile + "      module_paths: [.]\n",
    }
    write_files(root / "code_rules", files)
    assert {step.name: step.sql for step in steps_in(root)}["token"] == "select 'unset'"


def test_a_name_in_yaml_cannot_make_dbt_write_elsewhere(root):
    name = "../" * 40 + str(root / "planted")
    tests = f"[{{not_null: {{name: '{name}'}}}}]"
    schema = f"models: [{{name: file_imports, columns: [{{name: a, data_tests: {tests}}}]}}]"
    write_files(root, {"code_rules/models/schema.yml": schema})
    with pytest.raises(BuildError, match="outside the project"):
        steps_in(root)
    assert not list(root.glob("planted*"))
