"""`codekb build` and `watch` run the user's own project."""

import shutil
from contextlib import closing
from datetime import date

import pytest

import codekb
from codekb.build.driver import build
from codekb.build.rules.projects import OwnProject, find_projects
from codekb.build.watch import Watcher
from codekb.errors import BuildError, InputError
from codekb.publishing.generations import RECORD
from codekb.request import make_request
from codekb_extract.engine.survey import survey
from support import write_files

OFFENCE = {"core/money.py": "import web.views\n"}


def request_for(root, **options):
    return make_request({"repo": [root], "embed": False, **options})


def rows(root, query):
    return codekb.open(root / ".codekb").sql(query).fetchall()


def relations(root):
    return {name for (name,) in rows(root, "show tables")}


def found(root):
    request = request_for(root)
    projects = find_projects(request, survey(request.plan()))
    return [str(project.folder.relative_to(root.parent)) for project in projects]


def test_public_models_are_published_and_no_others(checked):
    assert ("web/views.py", "core/money.py") in rows(checked, "from file_imports")
    assert rows(checked, "from size") == [(2,)]
    assert rows(checked, "from files_in('web/core/')") == [("web/core/widgets.py",)]
    assert rows(checked, f"from '{checked}/.codekb/current/parquet/layers.parquet' order by 1") == [
        ("core", 5, date(2024, 1, 31), 'it\'s, "inner"', 2),
        ("web", 2, date(2024, 2, 1), None, 3),
    ]
    assert relations(checked).isdisjoint({"budgets", "own_files", "layer_names"})


def test_a_broken_rule_keeps_the_last_graph_and_shows_its_rows(checked):
    request, good = request_for(checked), (checked / ".codekb/current").resolve()
    write_files(checked, OFFENCE)
    for _ in range(2):
        with pytest.raises(BuildError, match="core_does_not_import_web failed on") as error:
            build(request)
        assert '{"importer":"core/money.py","imported":"web/views.py"}' in str(error.value)
        assert request.folder.generation() == good

    outcome = build(request_for(checked, rules=False))
    assert "no longer has the models and rules" in outcome.warnings[0]
    assert "size" not in relations(checked)
    with pytest.raises(BuildError, match="core_does_not_import_web failed"):
        build(request)


def test_watch_checks_each_edit_and_compiles_nothing(checked):
    said = []
    with closing(Watcher(request_for(checked), said.append)) as watcher:
        list(watcher.build())
        write_files(checked, OFFENCE)
        ((error, _),) = watcher.build()
        assert "core_does_not_import_web failed" in str(error)
        for name in ("core/money.py", "core/tax.py"):
            write_files(checked, {name: ""})
            ((outcome, _),) = watcher.build()
        assert rows(checked, "from size") == [(3,)]
    assert outcome.is_incremental
    assert outcome.warnings == [
        'at_most_layers_files__most_files warns on 1 row:\n  {"layer":"web","files":3}'
    ]
    assert rows(checked, f"from '{checked}/.codekb/current/parquet/size.parquet'") == [(3,)]
    assert "Compiling code_rules" not in said


def test_a_project_goes_and_comes_with_no_full_rebuild_even_if_git_ignores_it(checked, tmp_path):
    request = request_for(checked)
    write_files(checked, {".gitignore": "code_rules/\n"})
    build(request)
    shutil.move(checked / "code_rules", tmp_path)
    assert not build(request).tables_run - {"kb_repositories"}
    assert relations(checked).isdisjoint({"file_imports", "size", "layers"})
    assert not (checked / ".codekb/current/parquet/size.parquet").exists()

    shutil.move(tmp_path / "code_rules", checked)
    assert build(request).is_incremental
    assert rows(checked, "from size") == [(2,)]
    assert build(request).extracted is None

    write_files(checked, {"code_rules/models/layer_names.sql": BROKEN_CONTRACT})
    with pytest.raises(BuildError) as error:
        build(request)
    assert '{"name":"extra","type":"INTEGER","only_in":"model"}' in str(error.value)
    assert "the contract of layer_names (unique) failed on 2 rows" in str(error.value)


BROKEN_CONTRACT = """
    {{ config(materialized='table', contract={'enforced': true}) }}
    select 'same' as layer, 1 as extra from {{ ref('layers') }}
"""


def test_a_project_is_found_by_the_repository_that_its_profile_names(root):
    assert found(root) == ["app/code_rules"]
    shutil.copytree(root / "code_rules", root / "examples/other/code_rules")
    write_files(root, {"codekb.toml": "include = ['core/', 'examples/']"})
    assert found(root) == ["app/code_rules"]

    profile = root / "examples/other/code_rules/profiles.yml"
    profile.write_text(profile.read_text().replace('".."', "../../.."))
    write_files(root, {"code_rules/profiles.yml": "module: codekb.build.plugin\n  broken: ["})
    assert found(root) == ["app/code_rules", "app/examples/other/code_rules"]


def test_a_project_elsewhere_is_found_once_it_has_built_the_graph(root):
    shutil.move(root / "code_rules", root.parent / "shared_rules")
    assert found(root) == []
    record = '{"rules": [{"folder": "../../shared_rules", "repository": "..", "digest": "1"}]}'
    write_files(root / ".codekb/current", {"kb.duckdb": "", RECORD: record})
    assert found(root) == ["shared_rules"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"dbt_project.yml": "model-paths: [../../other]"}, "must name folders inside"),
        ({"dbt_project.yml": "seed-paths: [/other]"}, "must name folders inside"),
        ({"dbt_project.yml": "name: ["}, "dbt_project.yml: while parsing"),
        ({"packages.yml": "packages: [{local: a}, {package: b/c}]"}, "run dbt deps"),
    ],
)
def test_a_project_that_cannot_be_read_is_refused(root, files, cause):
    project = OwnProject(write_files(root / "code_rules", files), root)
    with pytest.raises(InputError, match=cause):
        _ = project.files


def test_a_link_out_of_the_repository_is_not_read(root):
    (root / "code_rules/models/leak.sql").symlink_to(write_files(root.parent, {"x": "1"}) / "x")
    with pytest.raises(InputError, match="is a link to a place outside the repository"):
        _ = OwnProject(root / "code_rules", root).files
