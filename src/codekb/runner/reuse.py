"""Keep each node's compiled SQL, so that after an edit dbt compiles only the nodes that changed."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from codekb.folder import write_atomically


class CompiledNodes:
    def __init__(self, file: Path, parsed: Mapping[str, Any]) -> None:
        """`parsed` is dbt's manifest before it compiles."""
        self._file, self._digests = file, _digests(parsed)
        try:
            self._sql: dict[str, str] = json.loads(file.read_bytes())
        except (OSError, ValueError):
            self._sql = {}
        self.selectors = [
            "fqn:" + ".".join(parsed["nodes"][key]["fqn"])
            for key, digest in self._digests.items()
            if digest not in self._sql
        ]
        """Those of the nodes that dbt must compile."""

    def complete(self, compiled: Mapping[str, Any]) -> None:
        """Give the other nodes of this manifest their SQL, and store that of all."""
        nodes = compiled["nodes"]
        for key, digest in self._digests.items():
            if digest in self._sql:
                nodes[key]["compiled_code"] = self._sql[digest]
        sql = {digest: nodes[key]["compiled_code"] for key, digest in self._digests.items()}
        write_atomically(self._file, json.dumps(sql))


def _digests(manifest: Mapping[str, Any]) -> dict[str, str]:
    """For each node that becomes a query, a hash of all that its SQL is made from."""
    nodes = manifest["nodes"] | manifest["sources"]
    macros = _hash(sorted(macro["macro_sql"] for macro in manifest["macros"].values()))

    def is_inlined(key: str) -> bool:
        return bool(nodes[key]["config"].get("materialized") == "ephemeral")

    @cache
    def digest(key: str) -> str:
        node = nodes[key]
        inputs = [
            digest(need) if is_inlined(need) else nodes[need]["relation_name"]
            for need in node["depends_on"]["nodes"]
        ]
        return _hash(
            macros, key, node["raw_code"], node["config"], node.get("test_metadata"), inputs
        )

    return {
        key: digest(key)
        for key, node in nodes.items()
        if node["resource_type"] in ("model", "test") and not is_inlined(key)
    }


def _hash(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
