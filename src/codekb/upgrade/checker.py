"""Build the editable addons beside another version of Odoo, and compare the two graphs."""

import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from codekb.build.driver import Progress, build
from codekb.errors import InputError
from codekb.folder import GraphFolder
from codekb.query.base import Queries
from codekb.request import Request
from codekb.upgrade.staging import Addon, addons_in, module_names, needed, stage
from codekb.upgrade.uses import differences
from codekb_extract.files.plan import checked_root

STAGED = "addons-to-upgrade"
"""The name of the repository that holds the copies."""
FINDINGS = "select path, line, rule, severity, message from kb_findings where repo = ?"
ABSENT = """
    select path, line, name from kb_unresolved where repo = ? and type = 'DEPENDS_ON'
"""
UNLOADED = """
    select name from kb_nodes
    where type = 'OdooModule' and repo = ? and path is not null and (attrs ->> 'loaded') != 'true'
"""


class Breakage(NamedTuple):
    addon: str
    repo: str
    path: str
    line: int | None
    rule: str
    severity: str
    message: str


class Upgrade(NamedTuple):
    addons: list[str]
    """The names of those that were checked."""
    breakages: list[Breakage]
    notes: list[str]
    """What could not be checked."""


def check_upgrade(
    request: Request,
    to: Sequence[str | PathLike[str]],
    on_progress: Progress = lambda _: None,
) -> Upgrade:
    folders = [checked_root(Path(folder).expanduser()) for folder in to]
    if "base" not in (provided := module_names(folders)):
        where = ", ".join(map(str, folders)) or "the folders given"
        raise InputError(f"there is no Odoo in {where}: it must have the module base")
    build(request, on_progress)
    with Queries(request.folder) as old:
        addons = addons_in(old)
        chosen = needed(old, addons, provided)
        if not (own := {addon.name: addon for addon in chosen if addon.is_editable}):
            raise InputError(
                'the graph has no editable Odoo addon; see `codekb sql "from odoo_footprint"`'
            )
        with _build_beside(request, old, chosen, folders, on_progress) as new:
            found = [*_new_findings(old, new, own), *_absent(new, own, addons)]
            found += _lost_uses(old, new, own, found)
            notes = list(_notes(new, addons, chosen))
    return Upgrade(
        list(own), sorted(set(found), key=lambda b: (*b[:3], b.line or 0, *b[4:])), notes
    )


def _build_beside(
    request: Request, old: Queries, addons: list[Addon], folders: list[Path], on_progress: Progress
) -> Queries:
    """The graph is kept, so that the next check reads only the files that have changed."""
    roots = {repository.name: repository.root for repository in request.plan().repositories}
    folder = GraphFolder(request.folder.work / "upgrade")
    with tempfile.TemporaryDirectory() as scratch:
        staged = Path(scratch, STAGED).resolve()
        for addon in addons:
            stage(old, addon, roots[addon.repo], staged)
        # Nothing is written into the folders, and no dbt project of theirs is run.
        options = {**request.options, "embed": False, "rules": False}
        build(Request(folder, [staged, *folders], {}, options, has_reports=False), on_progress)
    return Queries(folder)


def _owner(path: str, own: Mapping[str, Addon]) -> Addon | None:
    addon = own.get(path.split("/")[2]) if path.count("/") > 2 else None
    return addon if addon and path.startswith(addon.staged_prefix) else None


def _new_findings(old: Queries, new: Queries, own: Mapping[str, Addon]) -> Iterator[Breakage]:
    known = set(old.sql("select repo, path, line, rule from kb_findings").rows)
    for path, line, rule, severity, message in new.sql(FINDINGS, [STAGED]):
        if addon := _owner(path, own):
            path, message = (t.replace(addon.staged_prefix, addon.prefix) for t in (path, message))
            if (addon.repo, path, line, rule) not in known:
                yield Breakage(addon.name, addon.repo, path, line, rule, severity, message)


def _absent(
    new: Queries, own: Mapping[str, Addon], addons: Mapping[str, Addon]
) -> Iterator[Breakage]:
    for path, line, name in new.sql(ABSENT, [STAGED]):
        if addon := _owner(path, own):
            place = addon.name, addon.repo, path.replace(addon.staged_prefix, addon.prefix), line
            message = (
                f"This depends on `{name}`, which the new version lacks. "
                "Until that is mended, no name in the addon is reported as unknown."
            )
            yield Breakage(*place, "removed", "error" if name in addons else "warning", message)


def _lost_uses(
    old: Queries, new: Queries, own: Mapping[str, Addon], found: list[Breakage]
) -> list[Breakage]:
    """Those that no finding reports already."""
    named = {(b.path, word) for b in found for word in re.findall(r"`([^`]+)`", b.message)}
    named |= {(path, word) for path, text in named for word in re.findall(r"\w+", text)}
    return [
        Breakage(use.addon, own[use.addon].repo, use.path, use.line, rule, "warning", message)
        for use, rule, message in differences(old, new, STAGED, list(own))
        if (use.path, use.target.name) not in named or rule == "changed" or use.verb == "overrides"
    ]


def _notes(new: Queries, addons: Mapping[str, Addon], chosen: list[Addon]) -> Iterator[str]:
    if "base" not in addons:
        yield (
            "The graph does not have the Odoo that you run now, so overrides of methods that are "
            "gone, and changed parameters, were not checked. Add it: codekb build . PATH"
        )
    if carried := [addon.name for addon in chosen if not addon.is_editable]:
        yield f"The new version lacks {', '.join(carried)}, so today's copies stood in."
    if unloaded := sorted(name for (name,) in new.sql(UNLOADED, [STAGED])):
        yield f"Not checked, because the new version would not load them: {', '.join(unloaded)}."
    if count := len(
        new.sql("from kb_problems where repo = ? and reason not like 'secret%'", [STAGED])
    ):
        yield (
            f"{count} places could not be read or checked: "
            f"codekb sql --kb {new.folder.path} \"from kb_problems where repo = '{STAGED}'\""
        )
