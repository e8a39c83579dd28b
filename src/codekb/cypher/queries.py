"""Cypher and exports, as methods of the graph."""

from collections.abc import Mapping
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Any

from codekb.cypher.guard import check_query
from codekb.errors import InputError
from codekb.query.base import Queries
from codekb.query.result import Result


def has_engine() -> bool:
    return find_spec("ladybug") is not None


class CypherQueries(Queries):
    def cypher(self, query: str, parameters: Mapping[str, Any] | None = None) -> Result:
        """Run read-only Cypher, in Gimbal's vocabulary. `parameters` fill its `$name` marks."""
        check_query(query)  # Before the wait for the engine's copy.
        file = self.cypher_file()
        from codekb.cypher.engine import run

        return run(file, query, parameters)

    def cypher_file(self) -> Path:
        """The current graph as a database of the Cypher engine, Ladybug."""
        if not has_engine():
            raise InputError("Cypher needs an extra: pip install 'codekb[cypher]'")
        from codekb.cypher.loading import loaded

        self._require_table("gimbal_pairs")
        return loaded(self.folder.require_generation())

    def export(self, folder: str | PathLike[str], format: str) -> list[Path]:
        """Write the graph into `folder`, as `neo4j` or `graphml`. Gives the files."""
        from codekb.cypher.export import WRITERS

        if format not in WRITERS:
            raise InputError(f"there is no format {format!r}; there are {', '.join(WRITERS)}")
        self._require_table("gimbal_pairs")
        Path(folder).mkdir(parents=True, exist_ok=True)
        return WRITERS[format](self.cursor(), Path(folder))
