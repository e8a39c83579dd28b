"""What the runner learns of a model from its SQL, and which `meta` it refuses."""

import pytest

from codekb.errors import BuildError
from codekb.runner.analysis import analyse
from codekb.runner.steps import Project, Step, relation

PETS, OWNERS = relation("pets"), relation("owners")


def analysed(sql, **meta):
    steps = [
        Step("pets", "table", "select 1 as id, 'cat' as kind, 2 as owner_id", meta={"id": "id"}),
        Step("owners", "table", "select 2 as id, 'Ann' as name, 3 as blob_key"),
        Step("model", "table", sql, needs=["pets"], meta=meta),
    ]
    project = Project("", {step.name: step for step in steps}, ["raw.words"])
    analyse(project, {"raw.words": "blob_key bigint, word text"})
    return project.steps["model"]


def test_only_the_columns_that_reach_the_result_or_a_condition_are_read():
    step = analysed(f"with pets as (select * from {PETS}) select id from pets where kind = 'dog'")
    assert step.reads == {"pets": ["id", "kind"]}


@pytest.mark.parametrize(
    ("sql", "condition"),
    [
        (f"from {PETS} as p where p.kind = 'dog'", "((kind = 'dog'))"),
        (f"from {PETS} where id > 1 and owner_id in (select id from {OWNERS})", "((id > 1))"),
        (f"from {PETS} where id = 1 union from {PETS} where id = 2", "((id = 1)) or ((id = 2))"),
        (f"from {PETS} where id = 1 union from {PETS}", None),
        (f"select id + 1 as next from {PETS} where next = 2", None),
        (f"select p.id from {OWNERS} left join {PETS} as p on true where p.id is null", None),
    ],
)
def test_a_filter_counts_only_where_every_use_of_the_table_has_one(sql, condition):
    assert analysed(sql).filters.get("pets") == condition


@pytest.mark.parametrize(
    ("join", "condition"), [("inner", "(has_facts('raw.words'))"), ("left", None)]
)
def test_a_file_that_is_only_joined_to_facts_counts_where_it_has_some(join, condition):
    words = f"{relation('raw.words')} as words"
    sql = f"select word from {OWNERS} as o {join} join {words} on o.blob_key = words.blob_key"
    assert analysed(sql).filters.get("owners") == condition


@pytest.mark.parametrize(
    ("selected", "more", "only_joins"),
    [
        ("o.name, word", "", True),
        ("o.blob_key", "", False),
        ("words.*", "", False),
        ("twin.name", f"join {OWNERS} as twin on o.blob_key = twin.blob_key", False),
    ],
)
def test_a_blobs_key_matters_in_itself_unless_it_only_leads_to_facts(selected, more, only_joins):
    join = f"join {relation('raw.words')} as words on o.blob_key = words.blob_key"
    sql = f"select {selected} from {OWNERS} as o {join} {more}"
    assert analysed(sql).only_joins_blobs == only_joins


@pytest.mark.parametrize(
    ("meta", "message"),
    [
        ({"by_key": {"owners": "id"}}, "names owners in its meta, and does not read it"),
        ({"key": "kind", "by_key": {"pets": "colour"}}, "colour"),
        ({"key": "kind", "reach": {"pets": "select owner_id from changed"}}, "owner_id"),
        ({"key": "kind", "reach": {"pets": "select name from owners"}}, "may run at any time"),
        ({"looks_up": ["pets"]}, "does not read its meta.id"),
    ],
)
def test_a_meta_that_does_not_fit_the_model_is_refused(meta, message):
    with pytest.raises(BuildError, match=message):
        analysed(f"select kind from {PETS}", **meta)


def test_a_column_that_an_update_would_mistake_for_its_own_is_refused():
    with pytest.raises(BuildError, match="model has a column called change"):
        analysed(f"select kind as change from {PETS}")


def test_facts_that_are_joined_to_no_file_are_refused():
    with pytest.raises(BuildError, match="joins it to no file"):
        analysed(f"select word from {relation('raw.words')}")
