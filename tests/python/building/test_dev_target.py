"""The `dev` target runs the tests that are too slow for every build."""

import json

import codekb
from codekb.build.compiled import compiled_project
from support import PROJECT, build, cli

KEYS = "resolver_keys_are_unique"


def test_the_dbt_unit_tests_pass_and_the_resolvers_keys_hold(repository, tmp_path):
    environment = {"CODEKB_REPO": repository, "CODEKB_EMBED": 0}
    cli("dbt", "--kb", tmp_path, "build", "--target", "dev", env=environment)

    results = json.loads((tmp_path / "work/target/run_results.json").read_text())["results"]
    passed = [result["unique_id"] for result in results if result["status"] == "pass"]
    declared = sum(
        file.read_text().count("\n    given:") for file in PROJECT.glob("models/**/*.yml")
    )
    assert sum(name.startswith("unit_test.") for name in passed) == declared
    assert f"test.codekb.{KEYS}" in passed


def test_an_ordinary_build_does_not_pay_for_the_keys():
    assert KEYS not in compiled_project().steps


def test_an_empty_folder_builds(tmp_path):
    (tmp_path / "empty").mkdir()
    build(tmp_path / "empty", kb=tmp_path / "kb")
    nodes = codekb.open(tmp_path / "kb").sql("select type, name, git_sha from kb_nodes")
    assert nodes.fetchall() == [("Repository", "empty", "0000000")]
