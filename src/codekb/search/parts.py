"""Bring one model's stored vectors in line with the graph, writing as little as will do."""

import uuid
from collections.abc import Set
from dataclasses import replace

import duckdb
import pyarrow as pa

from codekb.folder import GraphFolder
from codekb.quoting import literal
from codekb.search.cache import VectorCache
from codekb.search.layer import Store, attach, layer_folder, load_vss, part_file
from codekb.search.models import DENSE, SPARSE

DRIFT_SHARE, DRIFT_TEXTS = 0.2, 200
"""The index is built anew once both this share of it and this many texts have come or gone."""


def hashes_in(connection: duckdb.DuckDBPyConnection, rows: str) -> set[str]:
    found = connection.sql(f"select distinct text_hash::varchar from {rows}").fetchall()
    return {text_hash for (text_hash,) in found}


def updated(folder: GraphFolder, store: Store, wanted: Set[str], cache: VectorCache) -> Store:
    """`store` with the vectors of the `wanted` texts, taken from its own parts or the cache.

    Those of other texts may stay a while, unless they can have been made from secrets.
    """
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
        connection.execute("pragma disable_progress_bar")
        connection.execute(f"set temp_directory = {literal(folder.work / 'spill')}")
        attach(connection, folder, store)
        held = [hashes_in(connection, f"{part}.vectors") for part in store.parts]
        indexed, *recent = held or [set()]
        writer = _PartWriter(connection, folder, store, cache)
        has_drifted = len(indexed ^ wanted) > max(DRIFT_SHARE * len(indexed), DRIFT_TEXTS)
        may_leak = not store.is_masked and not indexed.union(*recent) <= wanted
        store = replace(store, is_masked=True)
        if not indexed or has_drifted or may_leak:
            return replace(store, parts=(writer.write(wanted, with_index=True),))
        if wanted <= indexed.union(*recent):
            return store
        return replace(store, parts=(store.parts[0], writer.write(wanted - indexed)))


class _PartWriter:
    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        folder: GraphFolder,
        store: Store,
        cache: VectorCache,
    ) -> None:
        self._connection, self._folder, self._store, self._cache = connection, folder, store, cache

    def write(self, hashes: Set[str], with_index: bool = False) -> str:
        part = f"vectors_{uuid.uuid4().hex[:16]}"
        layer_folder(self._folder).mkdir(exist_ok=True)
        width = "" if self._store.type == SPARSE else self._store.dimension
        self._connection.execute(f"""
            attach {literal(part_file(self._folder, part))} as {part};
            set force_compression = 'uncompressed';
            create table {part}.vectors (text_hash uuid, vector float[{width}], indices integer[])
        """)
        self._fill(f"{part}.vectors", hashes)
        self._connection.execute(f"create index by_text on {part}.vectors (text_hash)")
        if with_index and self._store.type == DENSE:
            load_vss(self._connection)
            # Only a crash amid writes can harm a stored index, and this file is written once.
            self._connection.execute(f"""
                set hnsw_enable_experimental_persistence = true;
                create index nearest on {part}.vectors using hnsw (vector) with (metric = 'cosine')
            """)
        self._connection.execute(f"checkpoint {part}; detach {part}")
        return part

    def _fill(self, table: str, hashes: Set[str]) -> None:
        if self._store.parts:
            self._connection.register("wanted", pa.table({"text_hash": pa.array(hashes, "string")}))
            self._connection.execute(f"""
                insert into {table}
                from {self._store.rows} where text_hash in (select text_hash::uuid from wanted)
            """)
        for cached in self._cache.read(hashes - hashes_in(self._connection, table)):
            self._connection.register("cached", cached)
            self._connection.execute(f"insert into {table} from cached")
