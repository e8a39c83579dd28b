import json

import codekb
from support import PROJECT, cli


def test_the_dbt_unit_tests_pass_and_an_empty_folder_builds(tmp_path):
    (tmp_path / "empty").mkdir()
    environment = {"CODEKB_REPO": tmp_path / "empty", "CODEKB_EMBED": 0}
    cli("dbt", "--kb", tmp_path / "kb", "build", "--target", "dev", env=environment)

    results = json.loads((tmp_path / "kb/work/target/run_results.json").read_text())["results"]
    passed = [
        r for r in results if r["unique_id"].startswith("unit_test.") and r["status"] == "pass"
    ]
    declared = sum(
        file.read_text().count("\n    given:") for file in PROJECT.glob("models/**/*.yml")
    )
    assert len(passed) == declared
    nodes = codekb.open(tmp_path / "kb").sql("select type, name, git_sha from kb_nodes")
    assert nodes.fetchall() == [("Repository", "empty", "0000000")]
