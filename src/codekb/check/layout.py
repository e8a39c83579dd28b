"""What the zones are told from: a repository's paths, clones and manifests, now or at a commit."""

import os
import posixpath
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from codekb_extract.engine.reading import read_content
from codekb_extract.files import git
from codekb_extract.files.fileset import ODOO_MANIFESTS, SUBMODULE_MODE, FileSet
from codekb_extract.subjects.history.objects import blob_reader, blob_sizes
from codekb_extract.subjects.odoo.tables import Manifest

ODOO_REPOSITORIES = ("odoo", "ocb", "enterprise")


@dataclass
class Layout:
    paths: set[str]
    clones: dict[str, str | None]
    """The origin URL of the root ('') and of each submodule or clone below it."""
    manifests: dict[str, Manifest | None]
    """By path. None for one that cannot be read."""


def present_layout(root: Path, files: FileSet) -> Layout:
    paths = {entry.path for entry in files.entries}
    manifests = {path: read_manifest(root / path) for path in _manifests_among(paths)}
    return Layout(paths, dict(files.clones), manifests)


def layout_at(root: Path, commit: str, clones: dict[str, str | None]) -> Layout:
    """As `commit` has it. A clone that the commit does not record counts as its HEAD has it."""
    layout = Layout(set(), dict(clones), {})
    recorded = {"": commit}
    for clone in sorted(clones):
        folder, prefix = root / clone, f"{clone}/" if clone else ""
        start = git.commit_named(folder, recorded.get(clone, "HEAD"))
        if not (start := start or git.commit_named(folder, "HEAD")):
            continue
        blobs, submodules = _tree(folder, start)
        recorded |= {prefix + path: linked for path, linked in submodules.items()}
        layout.paths |= {prefix + path for path in blobs}
        urls = _submodule_urls(folder, blobs.get(".gitmodules"))
        layout.clones |= {prefix + path: urls[path] for path in submodules if path in urls}
        manifests = {prefix + path: blobs[path] for path in _manifests_among(blobs)}
        layout.manifests |= _read_manifests(folder, start, manifests)
    # A submodule that is not checked out can still be known for Odoo by its name.
    for path, url in layout.clones.items():
        name = posixpath.basename((url or "").rstrip("/")).removesuffix(".git").lower()
        if path not in clones and name in ODOO_REPOSITORIES:
            layout.paths.add(f"{path}/odoo-bin")
    return layout


def read_manifest(file: Path) -> Manifest | None:
    with suppress(OSError):
        if not file.is_symlink():
            return _parsed(file.read_bytes())
    return None


def _manifests_among(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if posixpath.basename(path) in ODOO_MANIFESTS]


def _parsed(content: bytes) -> Manifest | None:
    return next(iter(read_content(["odoo_manifest"], content).rows[Manifest]), None)


def _tree(folder: Path, commit: str) -> tuple[dict[str, str], dict[str, str]]:
    """By path, the blob of each file and the commit of each submodule."""
    blobs: dict[str, str] = {}
    submodules: dict[str, str] = {}
    for entry in os.fsdecode(git.git(folder, "ls-tree", "-r", "-z", commit)).split("\0")[:-1]:
        head, _, path = entry.partition("\t")
        mode, _, object_id = head.split()
        (submodules if mode == SUBMODULE_MODE else blobs)[path] = object_id
    return blobs, submodules


def _submodule_urls(folder: Path, blob_id: str | None) -> dict[str, str]:
    """The URLs that a `.gitmodules` gives in full, by path."""
    listing = blob_id and git.ask(folder, "config", "-z", "--no-includes", "-l", "--blob", blob_id)
    values = dict(entry.partition("\n")[::2] for entry in (listing or "").split("\0"))
    urls = {
        path: values.get(key.removesuffix("path") + "url", ".")
        for key, path in values.items()
        if key.endswith(".path")
    }
    return {path: url for path, url in urls.items() if not url.startswith(".")}


def _read_manifests(folder: Path, commit: str, blobs: dict[str, str]) -> dict[str, Manifest | None]:
    held = blob_sizes(folder, [commit], blobs.values())
    with blob_reader(folder) as read:
        return {path: _parsed(read(blob)) if blob in held else None for path, blob in blobs.items()}
