"""The manifest gate: the committed manifest must describe the working tree."""

import json
import os
import posixpath
from collections.abc import Iterator
from pathlib import Path

from codekb import manifest
from codekb.check import Finding
from codekb.check.changes import changes_since
from codekb.check.layout import present_layout
from codekb.errors import InputError
from codekb_extract.api.decoding import decode
from codekb_extract.files import git
from codekb_extract.files.fileset import find_files, is_under
from codekb_extract.files.plan import Repository

MEANINGS = {
    "input_checksum": "Python files were added, removed or renamed",
    "content_checksum": "files were changed",
}


def stale_parts(repository: Repository) -> list[Finding] | None:
    """What is stale, or None for a repository that has no manifest and needs none."""
    name = repository.settings.manifest_out
    file = manifest.report_file(repository)
    if not file.exists():
        missing = Finding(name, "does not exist; give --manifest-out if it is elsewhere")
        return [missing] if _has_editable_modules(repository) else None
    recorded = _read(file)
    addons_path = posixpath.normpath(recorded["addons_path"])
    reasons = list(_reasons(repository, recorded, addons_path))
    changed = _changed_files(repository, file, recorded, addons_path) if reasons else []
    return [Finding(name, reason) for reason in reasons] + changed


def _reasons(
    repository: Repository, recorded: manifest.Manifest, addons_path: str
) -> Iterator[str]:
    version = str(recorded.get("contract_version", manifest.CONTRACT_VERSION))
    if version.partition(".")[0] != manifest.CONTRACT_VERSION.partition(".")[0]:
        yield f"contract_version is {version}, and codekb writes {manifest.CONTRACT_VERSION}"
    wanted = manifest.chosen_addons_path(repository)
    if wanted and wanted != addons_path:
        yield f"addons_path is {addons_path}, and is now set to {wanted}"
    stale = _stale_keys(recorded, manifest.checksums(repository, addons_path))
    # The first release counted the files around the modules too.
    if stale and _stale_keys(recorded, manifest.checksums(repository, addons_path, all_files=True)):
        yield from (f"{key} is stale: {MEANINGS[key]} under {addons_path}" for key in stale)


def _stale_keys(recorded: manifest.Manifest, checksums: dict[str, str]) -> list[str]:
    # A manifest from the contract's own indexer has no checksum of contents.
    return [key for key, checksum in checksums.items() if recorded.get(key, checksum) != checksum]


def _read(file: Path) -> manifest.Manifest:
    decoded = decode(file.read_bytes())
    try:
        recorded = json.loads(decoded.text if decoded else "")
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not JSON ({error}); codekb build writes it anew") from None
    for key in ("addons_path", "input_checksum"):
        if not isinstance(recorded, dict) or not isinstance(recorded.get(key), str):
            raise InputError(f"{file} has no {key}; codekb build writes it anew")
    return dict(recorded)


def _has_editable_modules(repository: Repository) -> bool:
    from codekb.check.zones import edit_policies  # It imports DuckDB, which the rest does without.

    layout = present_layout(repository.root, find_files(repository))
    return "editable" in edit_policies(repository, layout, layout.manifests).values()


def _changed_files(
    repository: Repository, file: Path, recorded: manifest.Manifest, addons_path: str
) -> list[Finding]:
    """The likely causes. A checksum cannot name them, but git may."""
    root, name = repository.root, Path(os.path.relpath(file, repository.root)).as_posix()
    is_committed = git.ask(root, "diff", "--quiet", "--no-ext-diff", "HEAD", "--", name) is not None
    committed_in = is_committed and git.ask(root, "log", "-1", "--format=%h", "--", name)
    revision = committed_in or str(recorded.get("git_sha"))
    base = git.commit_named(root, revision) if repository.in_git else None
    return [
        Finding(change.path, f"{change.state} since {revision}")
        for change in (changes_since(root, base) if base else ())
        if is_under(change.path, addons_path) and change.path != name
    ]
