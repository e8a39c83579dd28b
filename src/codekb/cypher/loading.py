"""Copy a generation into a database of the Cypher engine, which lies in that generation."""

import re
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import duckdb
import ladybug

from codekb.errors import InputError
from codekb.folder import lock_file
from codekb.query.base import connect

EDGE_KEY = ("type", "src_label", "dst_label")
TYPES = {"VARCHAR": "STRING", "BIGINT": "INT64", "INTEGER": "INT32"}
"""The engine's names for those of DuckDB's types that it spells otherwise."""


def loaded(generation: Path) -> Path:
    """The engine's file, which the first query on a generation makes."""
    file = generation / f"cypher-{ladybug.__version__}.lbug"
    if file.exists():
        return file
    try:
        with (
            lock_file(generation / "cypher.lock"),
            tempfile.TemporaryDirectory(dir=generation) as draft,
        ):
            if not file.exists():
                _load(connect(generation), Path(draft)).replace(file)
    except (OSError, RuntimeError, duckdb.Error) as error:
        raise InputError(f"cannot make the graph's copy for Cypher: {error}") from None
    return file


def _load(graph: duckdb.DuckDBPyConnection, folder: Path) -> Path:
    nodes = graph.sql("select id::varchar as id, * exclude (id) from gimbal_nodes")
    edges = graph.sql("""
        select * replace (src_id::varchar as src_id, dst_id::varchar as dst_id) from gimbal_edges
    """)
    node_files = _split(nodes, folder / "nodes", ("label",))
    edge_files = _split(edges, folder / "edges", EDGE_KEY)
    pairs = sorted({*graph.sql("from gimbal_pairs").fetchall(), *edge_files})
    ends = defaultdict(list)
    for type_, source, target in pairs:
        ends[type_].append(f"from `{source}` to `{target}`")

    statements = [
        f"create node table `{label}` ({_properties(nodes, 'label')}, primary key (id))"
        for label in sorted({label for _, *labels in pairs for label in labels})
    ]
    properties = _properties(edges, "src_id", "dst_id", *EDGE_KEY)
    statements += [f"create rel table `{t}` ({', '.join(ends[t])}, {properties})" for t in ends]
    statements += [f"copy `{label}` from {files}" for (label,), files in node_files.items()]
    statements += [
        f"copy `{type_}` from {files} (from='{source}', to='{target}')"
        for (type_, source, target), files in edge_files.items()
    ]
    file = folder / "graph.lbug"
    with closing(ladybug.Database(file)) as database, ladybug.Connection(database) as connection:
        connection.execute("begin transaction")
        for statement in statements:
            connection.execute(statement)
        connection.execute("commit")
    return file


def _split(
    rows: duckdb.DuckDBPyRelation, folder: Path, key: tuple[str, ...]
) -> dict[tuple[str, ...], str]:
    """Write the rows as Parquet, and give a Cypher list of the files for each value of `key`."""
    rows.to_parquet(str(folder), partition_by=list(key))
    files = defaultdict(list)
    for file in folder.rglob("*.parquet"):
        values = (part.partition("=")[2] for part in file.relative_to(folder).parent.parts)
        files[tuple(values)].append(file.as_posix())
    return {values: repr(paths) for values, paths in files.items()}


def _properties(rows: duckdb.DuckDBPyRelation, *left_out: str) -> str:
    columns = zip(rows.columns, map(_cypher_type, map(str, rows.types)), strict=True)
    return ", ".join(f"`{name}` {type_}" for name, type_ in columns if name not in left_out)


def _cypher_type(sql_type: str) -> str:
    return re.sub(r"\w+", lambda word: TYPES.get(word[0], word[0]), sql_type)
