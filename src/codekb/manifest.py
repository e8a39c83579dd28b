"""The contract's manifest, in each generation and in repositories with editable Odoo modules."""

import hashlib
import json
import os
import posixpath
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from codekb.errors import InputError
from codekb.folder import write_atomically
from codekb.quoting import literal
from codekb.version import __version__
from codekb_extract.files.fileset import ODOO_MANIFESTS, find_files
from codekb_extract.files.plan import NO_COMMIT, Plan, Repository
from codekb_extract.subjects.history.objects import blob_reader, blob_sizes

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

NAME = "graphrag_manifest.json"
CONTRACT_VERSION = "1.0.0"
CONTRACT_ADDONS_PATH = "addons/ipai"
# The commit and the time are left out, or committing the manifest would make it stale.
FRESHNESS_KEYS = ("contract_version", "addons_path", "input_checksum", "content_checksum")
UNREADABLE = "unreadable"
Manifest = dict[str, Any]


def make_manifests(graph: "DuckDBPyConnection", plan: Plan) -> tuple[Manifest, dict[str, Manifest]]:
    """The generation's manifest, and by repository name those to write into repositories."""
    ((nodes, edges),) = graph.sql(
        "select (select count(*) from kb_nodes), (select count(*) from kb_edges)"
    ).fetchall()
    common: Manifest = {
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
    for repository in plan.repositories if plan.has_reports else ():
        modules = graph.sql(f"""
            select path from kb_nodes
            where type = 'OdooModule' and edit_policy = 'editable' and path is not null
                and repo = {literal(repository.name)}
        """).fetchall()
        if addons_path := _addons_path(repository, [path for (path,) in modules]):
            manifests[repository.name] = (
                common
                | {"git_sha": repository.git_sha, "addons_path": addons_path}
                | checksums(repository, addons_path, plan.kb_dir)
            )
    return next(iter(manifests.values()), common), manifests


def checksums(
    repository: Repository, addons_path: str, kb_dir: Path | None = None, *, all_files: bool = False
) -> dict[str, str]:
    """Checksums that every clone of one commit agrees on, whatever its settings and line ends.

    Only the contents of modules count, unless `all_files` asks for those around them too.
    """
    unfiltered = replace(repository, settings=replace(repository.settings, include=(), exclude=()))
    files = find_files(unfiltered, kb_dir, addons_path)
    paths = [*(entry.path for entry in files.entries if not entry.ignored), *files.left_out]
    named = ((path, posixpath.basename(path)) for path in paths)
    modules = tuple(path.removesuffix(name) for path, name in named if name in ODOO_MANIFESTS)
    counted = [path for path in paths if all_files or path.startswith(modules)]
    hashes = {p: _file_hash(repository.root / p) for p in counted if p not in files.left_out}
    if left_out := {path: files.left_out[path] for path in counted if path not in hashes}:
        hashes |= _blob_hashes(repository.root, left_out)
    return {
        "input_checksum": _sha256([path for path in paths if path.endswith(".py")]),
        "content_checksum": _sha256([f"{path} {digest}" for path, digest in hashes.items()]),
    }


def chosen_addons_path(repository: Repository) -> str | None:
    """The folder that a flag or a setting names, from the repository's root."""
    chosen = repository.settings.addons_path
    if not chosen:
        return None
    folder = (repository.root / chosen).resolve()
    if not (folder.is_relative_to(repository.root) and folder.is_dir()):
        raise InputError(f"the addons path {chosen} is not a folder in {repository.root}")
    return folder.relative_to(repository.root).as_posix()


def report_file(repository: Repository) -> Path:
    """Where the repository's manifest is. Only a flag can put it outside, and never a link."""
    file = Path(os.path.normpath(repository.root / repository.settings.manifest_out))
    if file.is_relative_to(repository.root) and not file.resolve().is_relative_to(repository.root):
        raise InputError(f"{file} leads outside the repository; choose another --manifest-out")
    if file.is_dir():
        raise InputError(f"{file} is a folder; --manifest-out names a file")
    return file


def write_report(repository: Repository, manifest: Manifest) -> None:
    """Write the repository's manifest, unless the one there is still fresh."""
    file = report_file(repository)
    try:
        existing = json.loads(file.read_bytes())
        if all(existing[key] == manifest[key] for key in FRESHNESS_KEYS):
            return
    except (OSError, ValueError, KeyError, TypeError):
        pass
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, render(manifest))


def render(manifest: Manifest) -> str:
    return json.dumps(manifest, indent=2) + "\n"


def _addons_path(repository: Repository, editable_modules: list[str]) -> str | None:
    if repository.settings.addons_path or not editable_modules:
        return chosen_addons_path(repository)
    if (repository.root / CONTRACT_ADDONS_PATH).is_dir():
        return CONTRACT_ADDONS_PATH
    return posixpath.commonpath(list(map(posixpath.dirname, editable_modules))) or "."


def _file_hash(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return _content_hash(stream)
    except OSError:
        return UNREADABLE


def _blob_hashes(root: Path, blob_ids: dict[str, str]) -> dict[str, str]:
    """By path, the hashes of the files that a sparse checkout leaves out."""
    held = blob_sizes(root, ["HEAD"], blob_ids.values())
    with blob_reader(root) as read:
        return {
            path: _content_hash(BytesIO(read(blob_id))) if blob_id in held else UNREADABLE
            for path, blob_id in blob_ids.items()
        }


def _content_hash(stream: BinaryIO) -> str:
    digest = hashlib.sha256()
    # Blocks end with a line, so that none ends between a CR and its LF.
    while block := stream.read(1 << 20) + stream.readline():
        digest.update(block.replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def _sha256(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()
