"""The edit-policy gate: no change may touch a `no_touch` or `overlay_only` file."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from codekb.check import Finding
from codekb.check.changes import Change, changes_since, commit_named
from codekb.check.zones import Zones
from codekb.errors import InputError
from codekb_extract import git
from codekb_extract.fileset import ODOO_MANIFESTS, find_files
from codekb_extract.odoo.tables import ModelClass, Route, View
from codekb_extract.plan import Repository
from codekb_extract.reading import read_file
from codekb_extract.settings import path_matcher

ASSET = re.compile(r"static/.*\.(js|css|scss|sass|less|xml)")
# Deleting a vendored folder reports every file in it, and nobody reads that much advice.
MOST_ADVISED = 200


def forbidden_changes(repository: Repository, revision: str) -> list[Finding]:
    root = repository.root
    base = _fork_point(repository, revision)
    files = find_files(repository)
    changes = [("", change) for change in changes_since(root, base)]
    # Git shows the outer repository nothing of what is edited inside a submodule or a clone.
    for clone in filter(None, files.clones):
        if head := commit_named(root / clone, "HEAD"):
            changes += [(f"{clone}/", change) for change in changes_since(root / clone, head)]

    zones = Zones(repository.settings, files)
    is_allowed = path_matcher(repository.settings.allow_edits)
    findings: list[Finding] = []
    for prefix, change in changes:
        path = prefix + change.path
        spelled = f"{path}/" if (root / path).is_dir() else path
        policy = zones.edit_policy(spelled)
        if policy != "editable" and not is_allowed(spelled):
            ways = _ways_round(root, path, change) if len(findings) < MOST_ADVISED else ()
            advice = "; ".join(dict.fromkeys(ways)) or None
            findings.append(Finding(path, f"{change.state}, and is {policy}", advice))
    return sorted(findings)


def _fork_point(repository: Repository, revision: str) -> str:
    """Where this branch left `revision`, so that what others have added to it does not count."""
    if not repository.in_git:
        raise InputError(f"--since needs git, and {repository.root} is not in a repository")
    commit = commit_named(repository.root, revision)
    if not commit:
        raise InputError(f"--since {revision}: no such commit here; a shallow clone may lack it")
    return git.ask(repository.root, "merge-base", commit, "HEAD") or commit


def _ways_round(root: Path, path: str, change: Change) -> Iterator[str]:
    """How an editable module could make this change."""
    folders = (folder for folder in (root / path).parents if folder.is_relative_to(root))
    module = next((f for f in folders if any((f / m).is_file() for m in ODOO_MANIFESTS)), None)
    inner_path = (root / path).relative_to(module).as_posix() if module else ""
    if module and ASSET.fullmatch(inner_path) and change.state != "added":
        yield f"replace the asset {module.name}/{inner_path} in its bundle"
    if posixpath.splitext(path)[1] not in (".py", ".xml"):
        return
    facts = read_file(path, change.old_content() or _new_content(root / path))
    declared: list[ModelClass | View] = [*facts.rows[ModelClass], *facts.rows[View]]
    lines = change.old_lines() if len(declared) > 1 else set()
    touched = [d for d in declared if not lines.isdisjoint(range(d.line_start, d.line_end + 1))]
    for declaration in touched or declared:
        if isinstance(declaration, ModelClass):
            yield f'extend the model with _inherit = "{_model_name(declaration)}"'
        else:
            prefix = f"{module.name}." if module and "." not in declaration.xml_id else ""
            yield f'extend the view with inherit_id="{prefix}{declaration.xml_id}"'
    if facts.rows[Route]:
        yield "subclass the controller"


def _new_content(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() and not file.is_symlink() else b""


def _model_name(model: ModelClass) -> str:
    extended = model.inherit[0] if len(model.inherit) == 1 else None
    derived = re.sub(r"(?<=[^_])([A-Z])", r".\1", model.short_name).lower()
    return model.declared_model or extended or derived
