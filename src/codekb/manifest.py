"""The contract's manifest, in each generation and in repositories with editable Odoo modules."""

import hashlib
import json
import posixpath
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import duckdb

from codekb import __version__
from codekb.errors import InputError
from codekb.folder import write_atomically
from codekb.quoting import literal
from codekb_extract.fileset import find_files
from codekb_extract.inventory import file_blob_id
from codekb_extract.plan import NO_COMMIT, Plan, Repository

NAME = "graphrag_manifest.json"
CONTRACT_VERSION = "1.0.0"
CONTRACT_ADDONS_PATH = "addons/ipai"
Manifest = dict[str, Any]


def make_manifests(
    graph: duckdb.DuckDBPyConnection, plan: Plan
) -> tuple[Manifest, dict[str, Manifest]]:
    """The generation's manifest, and by repository name those to write into repositories."""
    ((nodes, edges),) = graph.sql(
        "select (select count(*) from kb_nodes), (select count(*) from kb_edges)"
    ).fetchall()
    common = {
        "contract_version": CONTRACT_VERSION,
        "indexer_version": __version__,
        "git_sha": plan.repositories[0].git_sha if plan.repositories else NO_COMMIT,
        "timestamp": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "addons_path": None,
        "input_checksum": _sha256([]),
        "content_checksum": _sha256([]),
        "stats": {"nodes_written": nodes, "edges_written": edges},
    }
    manifests = {}
    for repository in plan.repositories:
        modules = graph.sql(f"""
            select path from kb_nodes
            where type = 'OdooModule' and edit_policy = 'editable' and path is not null
                and repo = {literal(repository.name)}
        """).fetchall()
        if modules or repository.settings.addons_path:
            addons_path = _addons_path(repository, [path for (path,) in modules])
            manifests[repository.name] = (
                common
                | {"git_sha": repository.git_sha, "addons_path": addons_path}
                | checksums(repository, addons_path, plan.kb_dir)
            )
    return next(iter(manifests.values()), common), manifests


def checksums(
    repository: Repository, addons_path: str, kb_dir: Path | None = None
) -> dict[str, str]:
    prefix = "" if addons_path == "." else f"{addons_path}/"
    entries = find_files(repository, kb_dir).entries
    paths = [e.path for e in entries if e.path.startswith(prefix) and not e.ignored]
    return {
        "input_checksum": _sha256([path for path in paths if path.endswith(".py")]),
        "content_checksum": _sha256([f"{p} {file_blob_id(repository.root / p)}" for p in paths]),
    }


def write_report(repository: Repository, manifest: Manifest) -> None:
    """Write the repository's manifest, unless the one there has the same checksums."""
    file = repository.root / repository.settings.manifest_out
    if not file.resolve().is_relative_to(repository.root):
        raise InputError(f"{file} leads outside the repository; choose another --manifest-out")
    try:
        existing = json.loads(file.read_bytes())
        if all(existing[key] == manifest[key] for key in manifest if key.endswith("_checksum")):
            return
    except (OSError, ValueError, KeyError, TypeError):
        pass
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, render(manifest))


def render(manifest: Manifest) -> str:
    return json.dumps(manifest, indent=2) + "\n"


def _addons_path(repository: Repository, editable_modules: list[str]) -> str:
    if repository.settings.addons_path:
        return posixpath.normpath(repository.settings.addons_path)
    if (repository.root / CONTRACT_ADDONS_PATH).is_dir():
        return CONTRACT_ADDONS_PATH
    return posixpath.commonpath(list(map(posixpath.dirname, editable_modules))) or "."


def _sha256(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()
