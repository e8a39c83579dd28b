"""The embedding step, run on a copy of the library's graph as its dbt model runs it."""

import json
import os
import signal
import socket
from importlib.util import find_spec

import duckdb
import jinja2
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import support
from codekb.request import Request
from codekb.search import cache, cache_folder, embedding, parts, similarity
from codekb.search.export import parquet_file, parquet_rows
from codekb.search.layer import Store, attach, load_vss, part_file, read_layer
from codekb.search.loading import load
from codekb.search.models import Encoded, Model
from codekb.search.step import EmbeddingStep

FIRST = "select passage from passages order by 'late_fee' not in content, passage limit"
EDIT = f"update passages set content = 'new', text_hash = md5('new') where passage = ({FIRST} 1)"
FEW = f"delete from passages where passage not in ({FIRST} 12)"


def run_step(graph, change=None, on_progress=lambda _: None, **options):
    """Gives how many texts were embedded, and how many vectors then fit."""
    generation = graph.folder.generation()
    request = Request(graph.folder, [], options=options)
    with duckdb.connect() as database, EmbeddingStep(request, on_progress) as step:
        database.execute(f"create table passages as from {parquet_rows(generation, 'kb_passages')}")
        database.execute(change or "select 1")
        fitting = len(step.run(database, "passages"))
        step.publish(database, generation)
        assert not step.failures
        return step.embedded, fitting


def count(graph, table):
    return graph.sql(f"select count(*) from {table}").fetchone()[0]


def test_a_build_publishes_the_graph_and_then_a_vector_for_each_passage(kb, library):
    output = (library / "output").read_text()
    assert output.index("The graph is in") < output.index(f"Embedded {count(kb, 'kb_passages')} ")
    assert kb.sql("""
        select count(*), any_value(model), any_value(dimension), max(len(vector))
        from kb_vectors inner join kb_passages using (node_id, text_hash)
    """).rows == [(count(kb, "kb_passages"), Model().name, 384, 384)]
    assert parquet_file(kb.folder.current).is_file()


def test_an_edit_embeds_one_text_and_keeps_the_index(copy):
    (indexed,) = read_layer(copy.folder)["dense"].parts
    assert run_step(copy, EDIT) == (1, count(copy, "kb_passages"))
    first, _recent = read_layer(copy.folder)["dense"].parts
    assert first == indexed


def test_without_embedding_the_vectors_that_fit_are_kept(copy):
    assert run_step(copy, EDIT, embed="0") == (0, count(copy, "kb_passages") - 1)


def test_another_graph_takes_its_vectors_from_the_cache(unembedded, library, monkeypatch):
    monkeypatch.setenv("CODEKB_VECTOR_CACHE", str(library / "cache"))
    assert run_step(unembedded) == (0, count(unembedded, "kb_passages"))


def test_an_interrupted_run_resumes(unembedded, monkeypatch):
    def interrupt(progress):
        assert progress.startswith("Embedding 4/12 texts, about ")
        raise KeyboardInterrupt

    monkeypatch.setattr(embedding, "BATCH_TEXTS", 4)
    with pytest.raises(KeyboardInterrupt):
        run_step(unembedded, FEW, interrupt)
    assert run_step(unembedded, FEW) == (8, 12)


def test_a_cluster_that_loses_a_worker_gives_the_same_vectors(unembedded, kb, monkeypatch):
    support.require(find_spec("distributed"), "needs the dask extra")
    from distributed import Client, LocalCluster

    monkeypatch.setattr(embedding, "BATCH_TEXTS", 4)
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, **options) as workers, Client(workers) as client:
        victim = min(client.run(os.getpid).values())

        def kill_midway(progress):
            if progress.startswith("Embedding 20/"):
                os.kill(victim, signal.SIGKILL)

        run_step(unembedded, on_progress=kill_midway, scheduler=workers.scheduler_address)
        assert victim not in client.run(os.getpid, on_error="ignore").values()
    vectors = "select node_id, vector from kb_vectors order by node_id"
    assert unembedded.sql(vectors).rows == kb.sql(vectors).rows


def test_damaged_files_are_made_again(copy):
    (part,) = read_layer(copy.folder)["dense"].parts
    part_file(copy.folder, part).write_bytes(b"damaged")
    assert copy.search("send_email")[0].name == "send_email"
    assert run_step(copy, FEW) == (12, 12)

    (segment,) = copy.folder.path.parent.glob("cache/*/*.parquet")
    content = bytearray(segment.read_bytes())
    content[len(content) // 2] ^= 1
    segment.write_bytes(content)
    (copy.folder.path / "vectors" / "layer.json").write_text("[{")
    assert run_step(copy, FEW) == (12, 12)


def test_vectors_of_other_weights_are_never_used(copy):
    record = copy.folder.path / "vectors" / "layer.json"
    record.write_text(json.dumps([json.loads(record.read_text())[0] | {"revision": "older"}]))
    assert "No vectors are stored" in copy.search("fee").notes[0]
    assert run_step(copy, FEW) == (12, 12)


@pytest.mark.parametrize("embed", ["0", "1"])
def test_an_earlier_releases_vectors_stay_only_where_their_text_does(copy, embed, tmp_path):
    record = copy.folder.path / "vectors" / "layer.json"
    (entry,) = json.loads(record.read_text())
    del entry["is_masked"]
    record.write_text(json.dumps([entry]))
    support.write_files(tmp_path / "cache", {f"{'0' * 16}/{'0' * 24}.parquet": "its cache"})
    passages = parquet_file(copy.folder.generation(), "kb_passages")
    pq.write_table(pq.read_table(passages).slice(0, 12), passages)

    assert run_step(copy, embed=embed) == (0, 12)
    (part,) = record.parent.glob("*.duckdb")
    with duckdb.connect(part, read_only=True) as database:
        assert database.sql("select count(*) from vectors").fetchone() == (12,)
    assert not list((tmp_path / "cache").rglob("*.parquet"))


def test_with_no_model_a_build_and_a_search_work_and_say_so(unembedded, library, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = f"http://127.0.0.1:{closed.getsockname()[1]}"
        env = {"HF_HUB_CACHE": tmp_path / "hub", "HF_ENDPOINT": hub, "NO_PROXY": "127.0.0.1"}
        where = ("--kb", unembedded.folder.path)
        built = support.cli("build", library / "library", *where, env=env)
        found = support.cli("search", "smtp", *where, env=env)
    assert "The graph is built, but not embedded: cannot load the model" in built.stderr
    assert "send_email" in found.stdout
    assert "Ranked by keywords alone" in found.stdout


def table_of(vectors, first=0):
    hashes = [f"00000000-0000-0000-0000-{n:012}" for n in range(first, first + len(vectors))]
    return pa.table([hashes, list(vectors), [None] * len(vectors)], schema=cache.SCHEMA)


def test_the_cache_merges_small_segments_and_drops_the_least_recently_used(tmp_path):
    vectors = cache.VectorCache(tmp_path, Model(), "1")
    tables = [table_of(np.ones((1, 4), "float32"), n) for n in range(40)]
    hashes = {table["text_hash"][0].as_py() for table in tables}
    for table in tables:
        vectors.add(table)
    vectors.compact()
    assert [len(table) for table in vectors.read(hashes)] == [40]

    (merged,) = vectors.folder.iterdir()
    other = cache.VectorCache(tmp_path, Model(), "2")
    other.add(tables[0])
    os.utime(next(other.folder.iterdir()), (0, 0))
    (tmp_path / "mine.parquet").write_text("not the cache's")
    cache_folder.evict(tmp_path, most_bytes=merged.stat().st_size)
    assert set(tmp_path.rglob("*.parquet")) == {merged, tmp_path / "mine.parquet"}


def test_the_index_is_used_and_finds_what_an_exact_scan_does(copy, tmp_path):
    random = np.random.default_rng(6)
    # Like embeddings, these gather around topics.
    points = random.normal(size=(40, 64))[random.integers(40, size=3020)]
    points = (points + random.normal(size=points.shape)).astype("float32")
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    table, queries = table_of(points[:3000]), points[3000:]
    vectors = cache.VectorCache(tmp_path, Model(), "1")
    vectors.add(table)
    hashes = set(table["text_hash"].to_pylist())
    store = parts.updated(copy.folder, Store(*Model(), "1", 64, ()), hashes, vectors)

    cursor = copy.cursor()
    attach(cursor, copy.folder, store)
    load_vss(cursor)

    def best(scored):
        return set(cursor.sql(scored).order("similarity desc").limit(10)["text_hash"].fetchall())

    found = 0
    for vector in queries:
        indexed = similarity.approximate(store, Encoded(vector[None]), 200)
        found += len(
            best(indexed) & best(similarity.exact(store, Encoded(vector[None]), store.rows))
        )
    assert "HNSW_INDEX_SCAN" in cursor.sql(f"explain {indexed}").fetchone()[1]
    assert found >= 0.95 * 10 * len(queries)


@pytest.mark.parametrize(
    ("test", "change"),
    [
        ("vectors_have_their_dimension", "vector = vector[2:]"),
        ("vectors_are_finite", "vector = vector[2:] || ['nan'::float]"),
        ("vectors_are_finite", "vector = vector[2:] || ['-inf'::float]"),
        ("vectors_are_finite", "vector = vector[2:] || [null]"),
        ("vectors_have_a_passage", "node_id = uuid()"),
        ("vectors_have_a_passage", "text_hash = uuid()"),
    ],
)
def test_each_data_test_catches_its_fault(kb, test, change):
    template = (support.PROJECT / "tests" / "dbt" / "search" / f"{test}.sql").read_text()
    offenders = jinja2.Template(template).render(ref=str)
    with duckdb.connect() as database:
        for table in ("kb_passages", "kb_vectors"):
            database.execute(
                f"create table {table} as from {parquet_rows(kb.folder.current, table)}"
            )
        assert not database.sql(offenders).fetchall()
        database.execute(f"update kb_vectors set {change} where rowid = 0")
        assert len(database.sql(offenders).fetchall()) == 1


MINILM = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture
def extra():
    support.require(find_spec("sentence_transformers"), "needs the sentence-transformers extra")


@pytest.mark.usefixtures("extra")
class TestSentenceTransformers:
    def test_the_back_ends_agree_on_the_default_model(self):
        texts = ["def late_fee(self, today):\n    return 0.25 * days", "The doors open at nine."]
        onnx, torch = (
            load(model).encode_passages(texts) for model in (Model(), Model(name=MINILM))
        )
        for one, other in zip(onnx, torch, strict=True):
            assert one.vectors[0] @ other.vectors[0] > 0.98

    def test_another_model_replaces_every_vector_and_is_remembered(self, copy):
        assert run_step(copy, FEW, model=MINILM) == (12, 12)
        assert run_step(copy, FEW) == (0, 12)
        assert copy.sql("select distinct model from kb_vectors").rows == [(MINILM,)]
        assert copy.search("tardy penalty", mode="dense", kind="method")[0].short_name == "late_fee"

    @pytest.mark.parametrize(
        ("mode", "model"),
        [("colbert", "colbert-ir/colbertv2.0"), ("sparse", "distilbert/distilbert-base-uncased")],
    )
    def test_sql_scores_the_other_vector_types_as_their_models_do(self, copy, mode, model):
        two = (
            "delete from passages where content not similar to 'def (send_email|hash_token)(?s).*'"
        )
        assert run_step(copy, two, **{f"{mode}_model": model})[0] == 2
        query = "deliver a message"
        hits = copy.search(query, 2, mode=mode)
        assert [hit.name for hit in hits] == ["send_email", "hash_token"]

        encoder = load(Model(mode, model))
        texts = [copy.sql("from kb_passages where node_id = ?", [h.id]).dicts()[0] for h in hits]
        first, second = (
            score(encoder.encode_query(query), passage)
            for passage in encoder.encode_passages([text["content"] for text in texts])
        )
        assert hits[1].score / hits[0].score == pytest.approx(second / first, rel=1e-3)

        run_step(copy, two, **{f"{mode}_model": "none"})
        assert list(read_layer(copy.folder)) == ["dense"]


def score(query, passage):
    if query.indices is None:
        return (query.vectors @ passage.vectors.T).max(axis=1).sum()
    weights = dict(zip(passage.indices, passage.vectors[0], strict=True))
    return np.dot(query.vectors[0], [weights.get(index, 0) for index in query.indices])
