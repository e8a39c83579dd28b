"""The embedding step, which is Python because the embedding models are."""

from dbt.adapters.events.logging import AdapterLogger

from codekb.build.hooks import DbtBuild


def model(dbt, session):
    dbt.config(materialized="table")
    dbt.ref("kb_passages").create_view("passages_to_embed")
    step = DbtBuild.active.vectors
    vectors = step.run(session, "passages_to_embed")
    for failure in step.failures.values():
        AdapterLogger("codekb").warning(f"Nothing was embedded: {failure}")
    return vectors
