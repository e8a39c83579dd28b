"""An update leaves rows in another order than a clean build, so no model may depend on it."""

import shutil

import duckdb

from building.graphs import stale_rows
from codekb.build.compiled import compiled_project
from codekb.runner.steps import relation


def test_each_model_gives_the_same_rows_from_shuffled_inputs(kb_dir, tmp_path):
    project = compiled_project()
    with duckdb.connect(shutil.copy(kb_dir / "work/codekb.duckdb", tmp_path)) as database:
        for step in project.steps.values():
            if step.kind == "table":
                table = relation(step.name)
                database.execute(
                    f"create or replace table {table} as from {table} order by hash(rowid)"
                )
        assert stale_rows(database, project) == {}
