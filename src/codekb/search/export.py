"""`kb_vectors`: the dense vectors that fit a graph, by node."""

from pathlib import Path
from typing import TYPE_CHECKING

import duckdb

from codekb.quoting import exact_file, literal

if TYPE_CHECKING:
    from codekb.search.layer import Store

NO_VECTORS = """
    select null::uuid as node_id, null::uuid as text_hash, null::varchar as model,
        null::integer as dimension, null::float[] as vector
    where false
"""


def parquet_file(generation: Path, table: str = "kb_vectors") -> Path:
    return generation / "parquet" / f"{table}.parquet"


def parquet_rows(generation: Path, table: str) -> str:
    return f"read_parquet({exact_file(parquet_file(generation, table))})"


def vectors_by_node(passages: str, store: "Store | None") -> str:
    """The query behind `kb_vectors`. The store must be attached."""
    if not store:
        return NO_VECTORS
    return f"""
        select passages.node_id, passages.text_hash, {literal(store.name)} as model,
            {store.dimension} as dimension, stored.vector::float[] as vector
        from {store.rows} as stored inner join {passages} as passages using (text_hash)
    """


def export(connection: duckdb.DuckDBPyConnection, store: "Store | None", generation: Path) -> None:
    query = vectors_by_node(parquet_rows(generation, "kb_passages"), store)
    draft = generation / "kb_vectors.draft"
    options = "format parquet, compression uncompressed, row_group_size 8192"
    connection.execute(f"copy ({query}) to {literal(draft)} ({options})")
    draft.replace(parquet_file(generation))


def declare_vectors(cursor: duckdb.DuckDBPyConnection, generation: Path) -> None:
    """Let a read-only cursor on the graph see `kb_vectors`, which lies beside it."""
    exported = parquet_file(generation).is_file()
    query = f"from {parquet_rows(generation, 'kb_vectors')}" if exported else NO_VECTORS
    cursor.execute(f"create or replace temporary view kb_vectors as {query}")
