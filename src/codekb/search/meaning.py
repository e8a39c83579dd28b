"""How near passages are to one query, by their stored vectors or by embedding them now."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import duckdb

from codekb.errors import InputError
from codekb.folder import GraphFolder
from codekb.search import similarity
from codekb.search.choice import OPTIONS
from codekb.search.layer import Store, attach, load_vss, read_layer
from codekb.search.loading import load
from codekb.search.models import DENSE, Encoded, Model

INDEX_SURPLUS = 4
"""Asking the index for more than is needed raises its recall, and leaves room for a filter."""
MOST_THREADS = 8

_searched: set[str] = set()


class Meaning:
    """Similarities come by the hash of a text. Raises ModelUnavailable where there is no model."""

    def __init__(
        self, cursor: duckdb.DuckDBPyConnection, folder: GraphFolder, vector_type: str, text: str
    ) -> None:
        self._cursor = cursor
        store = read_layer(folder).get(vector_type)
        if not store and vector_type != DENSE:
            flag = OPTIONS[vector_type].replace("_", "-")
            raise InputError(f"the graph has no {vector_type} vectors; build it with --{flag} NAME")
        self._model = store.model if store else Model()
        encoder = load(self._model)
        self._query = encoder.encode_query(text)
        fits = store and store.revision == encoder.revision and attach(cursor, folder, store)
        self.store: Store | None = store if fits else None

    def nearest(self, allowed: str, count: int) -> dict[str, float]:
        """The `count` best stored texts among the passages of the relation `allowed`."""
        if not self.store:
            return {}
        if self.store.type == DENSE and _was_searched(self.store.parts[0]):
            load_vss(self._cursor)
            indexed = similarity.approximate(self.store, self._query, INDEX_SURPLUS * count)
            # The index knows no filter, so a narrow one can leave too few of its answers.
            if len(found := self._best(indexed, allowed, count)) == count:
                return found
        rows = f"{self.store.rows} semi join {allowed} using (text_hash)"
        return self._best(similarity.exact(self.store, self._query, rows), allowed, count)

    def stored(self, hashes: Sequence[str]) -> dict[str, float]:
        """Of those among these texts that have a stored vector."""
        if not (self.store and hashes):
            return {}
        scored = similarity.exact(self.store, self._query, similarity.rows_of(self.store, hashes))
        return self._pairs(f"select text_hash::varchar, coalesce(similarity, 0) from ({scored})")

    def fresh(self, texts: Mapping[str, str]) -> dict[str, float]:
        """Of texts that have no stored dense vector, given by hash."""
        with ThreadPoolExecutor(MOST_THREADS) as pool:
            encoded = pool.map(lambda text: _encoded(self._model, text), texts.values())
            products = [float(each.vectors[0] @ self._query.vectors[0]) for each in encoded]
        return dict(zip(texts, products, strict=True))

    def _best(self, scored: str, allowed: str, count: int) -> dict[str, float]:
        return self._pairs(f"""
            select text_hash::varchar, max(coalesce(similarity, 0)) as best
            from ({scored}) inner join {allowed} using (text_hash)
            group by text_hash order by best * max(weight) desc, text_hash limit {count}
        """)

    def _pairs(self, query: str) -> dict[str, float]:
        try:
            return dict(self._cursor.execute(query).fetchall())
        except (duckdb.IOException, duckdb.SerializationException) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(
                f"cannot read the vectors ({cause}); delete the graph's vectors folder and build"
            ) from None


def _was_searched(part: str) -> bool:
    """Loading an index takes longer than one exact scan, so a first search does without it."""
    was = part in _searched
    _searched.add(part)
    return was


@lru_cache(maxsize=8192)
def _encoded(model: Model, text: str) -> Encoded:
    return load(model).encode_passages([text])[0]
