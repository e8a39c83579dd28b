"""A graph's stored vectors: DuckDB files that never change, and a record of the current ones.

Vectors are keyed by the hash of their text, so any generation of the graph can use those that fit.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

import duckdb

from codekb.folder import GraphFolder, write_atomically
from codekb.quoting import literal
from codekb.search.models import COLBERT, DENSE, SPARSE, Model

RECORD = "layer.json"
PART_NAME = re.compile(r"vectors_[0-9a-f]{16}")


@dataclass(frozen=True)
class Store:
    """One model's vectors."""

    type: str
    name: str
    revision: str
    dimension: int
    parts: tuple[str, ...]
    """The first is large and indexed. A second holds what was embedded since."""
    is_masked: bool = field(default=False, compare=False)
    """False in the record of a release that embedded texts with their secrets."""

    @property
    def model(self) -> Model:
        return Model(self.type, self.name)

    @property
    def rows(self) -> str:
        """SQL for all of its rows, once it is attached."""
        return f"({' union all '.join(f'from {part}.vectors' for part in self.parts)})"


Layer = Mapping[str, Store]
"""By type of vector."""


def layer_folder(folder: GraphFolder) -> Path:
    return folder.vectors


def part_file(folder: GraphFolder, part: str) -> Path:
    return layer_folder(folder) / f"{part}.duckdb"


def read_layer(folder: GraphFolder) -> Layer:
    """A record that is damaged counts as none, and the next build makes it again from the cache."""
    try:
        entries = json.loads((layer_folder(folder) / RECORD).read_bytes())
        stores = [Store(**entry | {"parts": tuple(entry["parts"])}) for entry in entries]
        return {store.type: store for store in stores if _is_well_formed(store)}
    except (OSError, ValueError, TypeError, KeyError):
        return {}


def write_layer(folder: GraphFolder, layer: Layer) -> None:
    """Make `layer` current. The parts that it replaces stay once more, for queries under way."""
    replaced = [store for store in read_layer(folder).values() if store.is_masked]
    kept = {part for store in (*layer.values(), *replaced) for part in store.parts}
    layer_folder(folder).mkdir(exist_ok=True)
    record = json.dumps([asdict(store) for store in layer.values()], indent=2)
    write_atomically(layer_folder(folder) / RECORD, record + "\n")
    for file in layer_folder(folder).glob("vectors_*"):
        if file.is_file() and file.stem not in kept:
            file.unlink()


def attach(connection: duckdb.DuckDBPyConnection, folder: GraphFolder, store: Store) -> bool:
    """Attach each part under its own name. False where one is gone or damaged."""
    try:
        for part in store.parts:
            file = literal(part_file(folder, part))
            connection.execute(f"attach if not exists {file} as {part} (read_only)")
    except duckdb.Error:
        return False
    return True


def load_vss(connection: duckdb.DuckDBPyConnection) -> None:
    """Load DuckDB's signed HNSW extension from its wheel, so that nothing is downloaded."""
    import duckdb_extension_vss

    wheel = Path(duckdb_extension_vss.__file__).parent
    file = wheel / "extensions" / f"v{duckdb.__version__}" / "vss.duckdb_extension"
    connection.execute(f"load {literal(file)}")


def _is_well_formed(store: Store) -> bool:
    """Its parts and dimension go into SQL and paths as they stand."""
    return (
        store.type in (DENSE, SPARSE, COLBERT)
        and isinstance(store.name, str)
        and isinstance(store.dimension, int)
        and bool(store.parts)
        and all(map(PART_NAME.fullmatch, store.parts))
    )
