"""Copy addons to where they can be built beside another version of Odoo."""

import os
import re
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from codekb.query.base import Queries
from codekb_extract.files.fileset import ODOO_MANIFESTS

ADDONS = """
    select name, repo, path, edit_policy = 'editable' as is_editable, edit_policy = 'no_touch'
    from kb_nodes
    where type = 'OdooModule' and path is not null
        and (attrs ->> 'installable') = 'true' and (attrs ->> 'shadowed') is distinct from 'true'
    order by name
"""
DEPENDENCIES = """
    select sources.name, list(targets.name) from kb_edges as edges
    inner join kb_nodes as sources on edges.src_id = sources.id and sources.type = 'OdooModule'
    inner join kb_nodes as targets on edges.dst_id = targets.id
    where edges.type = 'DEPENDS_ON' group by all
"""
FILES = "select path from kb_nodes where type = 'File' and repo = ? and starts_with(path, ?)"
SERIES_IN_VERSION = re.compile(rb"""(["']version["']\s*:\s*["'])[^"'.]+\.\d+\.(?=\d+\.\d)""")


class Addon(NamedTuple):
    name: str
    repo: str
    path: str
    is_editable: bool
    is_core: bool

    @property
    def prefix(self) -> str:
        return f"{self.path}/".lstrip("/")

    @property
    def staged_prefix(self) -> str:
        """The folder gives the copy the zone of its original."""
        return f"addons/{'ipai' if self.is_editable else 'oca'}/{self.name}/"


def addons_in(graph: Queries) -> dict[str, Addon]:
    return {row[0]: Addon(*row) for row in graph.sql(ADDONS)}


def module_names(folders: Iterable[Path]) -> set[str]:
    names = set()
    for root in folders:
        for folder, inner, files in os.walk(root):
            if is_module := not set(files).isdisjoint(ODOO_MANIFESTS):
                names.add(Path(folder).name)
            inner[:] = [] if is_module else [name for name in inner if not name.startswith(".")]
    return names


def needed(graph: Queries, addons: Mapping[str, Addon], provided: set[str]) -> list[Addon]:
    """The editable addons, and the third-party ones that they need and the new version lacks."""
    dependencies = dict(graph.sql(DEPENDENCIES).rows)
    pending = [addon for addon in addons.values() if addon.is_editable]
    chosen = set(pending)
    while pending:
        for name in set(dependencies.get(pending.pop().name, ())) - provided:
            if (addon := addons.get(name)) and not addon.is_core and addon not in chosen:
                chosen.add(addon)
                pending.append(addon)
    return sorted(chosen)


def stage(graph: Queries, addon: Addon, source: Path, target: Path) -> None:
    """Copy its indexed files. Its version loses its series, so that any Odoo accepts it."""
    for (path,) in graph.sql(FILES, [addon.repo, addon.prefix]):
        inner = path.removeprefix(addon.prefix)
        copy = target / addon.staged_prefix / inner
        copy.parent.mkdir(parents=True, exist_ok=True)
        if inner in ODOO_MANIFESTS:
            copy.write_bytes(SERIES_IN_VERSION.sub(rb"\1", (source / path).read_bytes()))
        else:
            shutil.copyfile(source / path, copy, follow_symlinks=False)
