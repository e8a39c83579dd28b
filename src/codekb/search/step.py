"""The embedding step of a build: write the vectors, let dbt test them, and then publish them."""

from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from codekb.request import Request
from codekb.search import cache_folder, choice
from codekb.search.export import export, parquet_rows, vectors_by_node
from codekb.search.layer import Store, attach, read_layer, write_layer
from codekb.search.loading import load
from codekb.search.models import DENSE, Model, ModelUnavailable

# Modules that need Arrow are imported late, since a build that embeds nothing does without it.
if TYPE_CHECKING:
    from codekb.search.cache import VectorCache


class EmbeddingStep:
    """With embedding off, or no model to be had, it keeps the stored vectors that still fit."""

    def __init__(self, request: Request, on_progress: Callable[[str], None]) -> None:
        self._folder, self._options, self._embeds = request.folder, request.options, request.embeds
        self._on_progress = on_progress
        self._exit = ExitStack()
        self.embedded = 0
        """How many texts went through a model."""
        self.failures: dict[Model, str] = {}

    def __enter__(self) -> "EmbeddingStep":
        if self._embeds:
            self._exit.enter_context(self._folder.lock("vectors"))
        self.layer = dict(read_layer(self._folder))
        return self

    def __exit__(self, *_: object) -> None:
        self._exit.close()

    def embed(self, connection: duckdb.DuckDBPyConnection, passages: str) -> None:
        """Embed what is neither stored nor cached. This is the part that takes minutes."""
        for model in choice.chosen_models(self._folder, self._options):
            try:
                if model not in self.failures:
                    self._embed_with(model, connection, passages)
            except ModelUnavailable as error:
                self.failures[model] = str(error)

    def run(self, connection: duckdb.DuckDBPyConnection, passages: str) -> duckdb.DuckDBPyRelation:
        """Write a new layer, not yet current, and give the rows of `kb_vectors`."""
        if self._embeds:
            from codekb.search import parts

            self.embed(connection, passages)
            self._on_progress("Indexing the vectors")
            wanted = parts.hashes_in(connection, passages)
            models = choice.chosen_models(self._folder, self._options)
            stores = [self._updated(model, connection, wanted) for model in models]
            self.layer = {store.type: store for store in stores if store}
        return connection.sql(vectors_by_node(passages, self._dense(connection)))

    def publish(self, connection: duckdb.DuckDBPyConnection, generation: Path) -> None:
        if self._embeds:
            write_layer(self._folder, self.layer)
            cache_folder.evict(self._cache_root())
        cache_folder.remove_unmasked(self._cache_root())
        if generation.is_dir() and not all(store.is_masked for store in self.layer.values()):
            self._drop_unmasked(connection, generation)
        if generation.is_dir():  # Later builds may have removed it while the model worked.
            export(connection, self._dense(connection), generation)

    def _drop_unmasked(self, connection: duckdb.DuckDBPyConnection, generation: Path) -> None:
        """Of an earlier release's vectors, keep only those of the graph's texts. Needs no model."""
        from codekb.search import parts

        wanted = parts.hashes_in(connection, parquet_rows(generation, "kb_passages"))
        with nullcontext() if self._embeds else self._folder.lock("vectors"):
            self.layer = {
                store.type: parts.updated(self._folder, store, wanted, self._cache_of(store))
                for store in read_layer(self._folder).values()
                if attach(connection, self._folder, store)
            }
            write_layer(self._folder, self.layer)

    def _embed_with(
        self, model: Model, connection: duckdb.DuckDBPyConnection, passages: str
    ) -> None:
        from codekb.search import embedding

        store = self._store_of(model, connection)
        unstored = f"where text_hash not in (select text_hash from {store.rows})"
        # Tests come last, so that a run that is cut short has done what is searched for most.
        rows = connection.sql(f"""
            select text_hash::varchar, content from {passages} {unstored if store.parts else ""}
            order by is_test, passage
        """)
        texts = dict(rows.fetchall())
        vectors = self._cache_of(store)
        for cached in vectors.read(set(texts)):
            for text_hash in set(cached["text_hash"].to_pylist()):
                del texts[text_hash]
        if texts:
            scheduler = self._options.get("scheduler")
            embedding.embed(model, texts, vectors, scheduler, self._on_progress)
            vectors.compact()
            self.embedded += len(texts)

    def _updated(
        self, model: Model, connection: duckdb.DuckDBPyConnection, wanted: set[str]
    ) -> Store | None:
        from codekb.search import parts

        if model in self.failures:
            return self.layer.get(model.type)
        store = self._store_of(model, connection)
        return parts.updated(self._folder, store, wanted, self._cache_of(store))

    def _store_of(self, model: Model, connection: duckdb.DuckDBPyConnection) -> Store:
        """The model's stored vectors, attached. It has no parts where there are none to reuse."""
        encoder = load(model)
        empty = Store(*model, encoder.revision, encoder.dimension, parts=())
        store = self.layer.get(model.type)
        same_model = store and replace(store, parts=()) == empty
        return store if store and same_model and attach(connection, self._folder, store) else empty

    def _dense(self, connection: duckdb.DuckDBPyConnection) -> Store | None:
        store = self.layer.get(DENSE)
        return store if store and attach(connection, self._folder, store) else None

    def _cache_of(self, store: Store) -> "VectorCache":
        from codekb.search.cache import VectorCache

        return VectorCache(self._cache_root(), store.model, store.revision)

    def _cache_root(self) -> Path:
        return cache_folder.cache_root(fallback=self._folder.path / "cache" / "vectors")
