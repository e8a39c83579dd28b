"""The edit-policy gate: no change may touch a `no_touch` or `overlay_only` file."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from codekb.check import Finding
from codekb.check.base import repository_at
from codekb.check.changes import Change, changes_since
from codekb.check.layout import Layout, layout_at, read_manifest
from codekb.check.zones import edit_policies
from codekb.errors import InputError
from codekb_extract.engine.reading import read_file
from codekb_extract.files import git
from codekb_extract.files.fileset import ODOO_MANIFESTS, find_files
from codekb_extract.files.plan import Repository
from codekb_extract.files.settings import path_matcher
from codekb_extract.subjects.odoo.tables import ModelClass, Route, View

ASSET = re.compile(r"static/.*\.(js|css|scss|sass|less|xml)")
# Deleting a vendored folder reports every file in it, and nobody reads that much advice.
MOST_ADVISED = 200


def forbidden_changes(repository: Repository, revision: str, kb_dir: Path) -> list[Finding]:
    """The changes since HEAD left `revision` that the rules of that commit forbid."""
    root = repository.root
    base = _fork_point(repository, revision)
    repository = repository_at(root, base, kb_dir)
    clones = find_files(repository).clones
    changes = {change.path: change for change in changes_since(root, base)}
    # Git shows the outer repository nothing of what is edited inside a submodule or a clone.
    for clone in filter(None, clones):
        if head := git.commit_named(root / clone, "HEAD"):
            changes |= {f"{clone}/{c.path}": c for c in changes_since(root / clone, head)}

    layout = layout_at(root, base, clones)
    _add_new_modules(root, layout, changes)
    folders = {path for path in changes if path in layout.clones or (root / path).is_dir()}
    # To move a submodule that is Odoo is to change Odoo's own files.
    judged = {path: f"{path}/odoo-bin" if path in folders else path for path in changes}
    policies = edit_policies(repository, layout, judged.values())
    is_allowed = path_matcher(repository.settings.allow_edits)
    findings: list[Finding] = []
    for path, change in changes.items():
        policy, spelled = policies[judged[path]], f"{path}/" if path in folders else path
        if policy != "editable" and not is_allowed(spelled):
            ways = _ways_round(root, path, change) if len(findings) < MOST_ADVISED else ()
            advice = "; ".join(dict.fromkeys(ways)) or None
            findings.append(Finding(path, f"{change.state}, and is {policy}", advice))
    return sorted(findings)


def _fork_point(repository: Repository, revision: str) -> str:
    root = repository.root
    if not repository.in_git:
        raise InputError(f"--since needs git, and {root} is not in a repository")
    if base := git.fork_point(root, revision):
        return base
    hint = f"; this clone is shallow, so {git.DEEPEN}" if git.is_shallow(root) else ""
    raise InputError(f"--since {revision}: no such commit here{hint}")


def _add_new_modules(root: Path, layout: Layout, changes: dict[str, Change]) -> None:
    """A shop's new module may lie among Odoo's, but a manifest frees no folder that was there."""
    manifests = [path for path in changes if posixpath.basename(path) in ODOO_MANIFESTS]
    for path in manifests:
        manifest, folder = read_manifest(root / path), path.removesuffix(posixpath.basename(path))
        if (
            manifest
            and not manifest.publisher
            and not any(p.startswith(folder) for p in layout.paths)
        ):
            layout.manifests[path] = manifest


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
