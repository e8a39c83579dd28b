"""Builds in one process, as under `watch`."""

import duckdb
import pytest

import codekb
from building.graphs import damage_table, flip_a_byte
from codekb.build import memory, repair
from codekb.build.driver import build
from codekb.errors import BuildError
from codekb.folder import GraphFolder
from codekb.request import make_request
from codekb_extract.api.facts import Facts
from codekb_extract.engine import cache
from codekb_extract.engine.reading import to_batch
from support import PROJECT, commit

SHOP = {
    "README.md": "# Shop\n",
    "kinds.py": "class Cat:\n    def speak(self): ...\n\nclass Dog:\n    def speak(self): ...\n",
    "breeder.py": "import kinds\n\ndef breed():\n    return kinds.Cat()\n",
    "seller.py": "import breeder\n\ndef sell():\n    return breeder.breed()\n",
    "buyer.py": "import seller\n\ndef buy():\n    seller.sell().speak()\n    seller.sell().sit()\n",
}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    root = commit(tmp_path_factory.mktemp("edits") / "shop", SHOP)
    build(make_request({"repo": [root]}))
    return root


def edit(root, path, old, new):
    (root / path).write_text((root / path).read_text().replace(old, new))
    return build(make_request({"repo": [root]}))


def called_by_buyer(root):
    rows = codekb.open(root / ".codekb").sql("select name from callees('buy') order by name")
    return [name for (name,) in rows]


def test_an_edit_reaches_the_files_that_use_what_it_changed(shop):
    assert called_by_buyer(shop) == ["kinds.Cat.speak", "seller.sell"]
    assert edit(shop, "breeder.py", "Cat", "Dog").is_incremental
    assert called_by_buyer(shop) == ["kinds.Dog.speak", "seller.sell"]
    assert edit(shop, "kinds.py", "Dog:\n", "Dog:\n    def sit(self): ...\n").is_incremental
    assert called_by_buyer(shop) == ["kinds.Dog.sit", "kinds.Dog.speak", "seller.sell"]


def test_an_edit_to_a_document_runs_no_model_of_the_resolver(shop):
    ran = edit(shop, "README.md", "Shop", "Pet shop").tables_run
    resolver = {file.stem for file in PROJECT.glob("models/intermediate/resolution/**/*.sql")}
    assert "int_sections" in ran
    assert not resolver & ran


def test_a_function_that_nothing_uses_resolves_no_path_or_member_again(shop):
    ran = edit(shop, "seller.py", "def sell", "def rest(): ...\n\ndef sell").tables_run
    assert "int_bindings" in ran
    assert not {"int_paths_resolved", "int_members", "int_values_round_1"} & ran


def test_a_new_name_in_a_body_resolves_no_base_or_star_import_again(shop):
    ran = edit(shop, "buyer.py", ".sit()", ".sit(len)").tables_run
    assert "int_paths_resolved" in ran
    assert not {"int_paths_pass_1", "int_paths_pass_2"} & ran


def test_a_new_file_changes_no_other_files_id(shop):
    def ids():
        with duckdb.connect(shop / ".codekb/work/codekb.duckdb", read_only=True) as database:
            return set(database.sql("select path, file_id from stg_files").fetchall())

    before = ids()
    (shop / "aardvark.py").write_text("import kinds\n")
    assert build(make_request({"repo": [shop]})).is_incremental
    assert before < ids()


def test_an_edit_that_merges_the_caches_segments_still_updates_the_tables(shop):
    request, before = make_request({"repo": [shop]}), called_by_buyer(shop)
    facts = cache.FactCache(request.folder.path)
    for number in range(cache.MAX_SMALL_SEGMENTS):
        facts.add(to_batch([(number, Facts())]))
        facts.flush()
    assert edit(shop, "buyer.py", "import", "\nimport").is_incremental
    assert len(cache.FactCache(request.folder.path).segments) == 1
    assert called_by_buyer(shop) == before


def test_damage_to_the_last_builds_tables_costs_a_whole_build_and_no_more(shop):
    before, folder = called_by_buyer(shop), GraphFolder.beside(shop)
    damage_table(folder.work_database, "int_references")
    repair.mark_work_sound(folder)  # As if the disk had done it, and left the file's times.
    assert not edit(shop, "buyer.py", "import", "\nimport").is_incremental
    assert called_by_buyer(shop) == before


def test_a_build_with_nothing_changed_mends_a_damaged_graph_and_keeps_its_dates(shop):
    request, current = make_request({"repo": [shop]}), shop / ".codekb/current"
    dates = "select id, created_at, updated_at from kb_nodes order by id"
    before = codekb.open(current.parent).sql(dates).rows
    (current / "kb.duckdb").write_bytes(b"cut short")
    flip_a_byte(current / "parquet/kb_nodes.parquet")
    assert build(request).extracted
    assert codekb.open(current.parent).sql(dates).rows == before
    assert not build(request).extracted


def test_an_error_in_telling_the_progress_fails_the_build(shop):
    def tell(step):
        if step.startswith("Building"):
            raise BrokenPipeError("nobody listens")

    with pytest.raises(BuildError, match="nobody listens"):
        build(make_request({"repo": [shop]}), tell, force=True)


def test_a_build_that_outgrows_its_own_memory_limit_goes_on_without_one(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "BASE_BYTES", 3_000_000)
    monkeypatch.setattr(memory, "BYTES_PER_CORE", 0)
    root = commit(tmp_path / "repo", {"a.py": "def f():\n    f()\n"})
    steps = []
    build(make_request({"repo": [root]}), steps.append)
    assert sum(step.startswith("Building 1/") for step in steps) == 2
    assert len(codekb.open(root / ".codekb").callers("f")) == 1


@pytest.mark.parametrize(("default", "limit"), [("64GiB", "667.5 MiB"), ("256MiB", "256.0 MiB")])
def test_the_memory_limit_grows_with_the_facts_and_is_never_raised(tmp_path, default, limit):
    with open(tmp_path / "facts", "wb") as facts:
        facts.truncate(50_000_000)
    with duckdb.connect(config={"memory_limit": default, "threads": 2}) as database:
        memory.limit_memory(database, {"table": [facts.name]})
        assert database.sql("select current_setting('memory_limit')").fetchone() == (limit,)
