"""A path's edit policy, without a graph. A test holds these rules equal to `int_paths_zoned`."""

import csv
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from codekb.check.layout import ODOO_REPOSITORIES, Layout
from codekb.project import project_dir
from codekb_extract.files.plan import Repository
from codekb_extract.files.settings import pattern_regex

OCA_ORIGIN = re.compile(r"[:/]oca/[^/]+/?$", re.IGNORECASE)
ODOO_PARTS = ("odoo-bin", "odoo", "addons", "debian", "doc", "setup", "setup.py")
ENTERPRISE = re.compile(r"(odoo[-_]?)?enterprise([-_]?(addons|[\d.]+))?")

VENDOR_FOLDER = re.compile(r"(?<![^/])(vendor|third[-_]?party)(?=/)")
OTHERS_FILE = re.compile(r"(LICEN[CS]E|COPYING)([-._].*)?|(vendor|modules)\.txt|.*\.min\.(js|css)")
OWN_PACKAGE_FILE = re.compile(r"(apps|models|views|__manifest__)\.py|.*\.(java|kt)")
USUAL_PLACE = re.compile(
    r"[^/]+|[^/]+/third[^/]+"
    r"|(.*/)?(_?static|assets|public|wwwroot|js|s?css|javascripts|stylesheets)/[^/]+"
)
PROJECT_FILES = (
    *("go.mod", "composer.json", "Gemfile", "Cargo.toml", "package.json"),
    *("pyproject.toml", "setup.py", "CMakeLists.txt", "Makefile"),
)


class Root(NamedTuple):
    path: str
    kind: str | None
    """None for a shop's module among Odoo's."""
    is_nested: bool = False
    """Whether it is a tree or a clone below the repository's root."""


class Zones:
    def __init__(self, repository: Repository, layout: Layout) -> None:
        with (project_dir() / "seeds" / "zones.csv").open(encoding="utf-8") as lines:
            self.seed = list(csv.DictReader(lines))
        patterns = [(p, kind) for kind, listed in repository.settings.zones.items() for p in listed]
        self.patterns = [
            (re.compile(pattern_regex(pattern) or ""), kind)
            for pattern, kind in sorted(patterns, key=lambda rule: (-len(rule[0]), rule[1]))
        ]
        self.roots = _by_path(_roots(repository.name.partition("@")[0].lower(), layout))
        self.vendored = _vendored_folders(layout.paths)

    def edit_policy(self, path: str) -> str:
        """The policy of a file, or of a folder whose path ends in a slash."""
        kind = next(filter(None, self._claims(path)), None)
        return next((z["edit_policy"] for z in self.seed if z["addon_kind"] == kind), "editable")

    def _claims(self, path: str) -> Iterator[str | None]:
        yield from (kind for pattern, kind in self.patterns if pattern.search(path))
        for zone in self.seed:
            if zone["contract_path"] and path.rstrip("/").startswith(zone["contract_path"] + "/"):
                yield zone["addon_kind"]
        yield _nearest(self.roots, path)
        for zone in self.seed:
            if any(f"/{name}/" in f"/{path}" for name in zone["folder_names"].split()):
                yield zone["addon_kind"]
        if not self.vendored.isdisjoint(_ancestors(path)):
            yield "vendor"


def _roots(name: str, layout: Layout) -> list[Root]:
    """The zone roots, less those of a repository that is itself being worked on."""
    homes = set()
    if name in ODOO_REPOSITORIES and layout.clones.get(""):
        homes.add("core")
    if _is_ocas(name, layout):
        homes.add("oca")
    roots = [*_found_roots(name, layout), *([Root("", "oca")] if "oca" in homes else [])]
    by_path = _by_path(roots)
    kinds = {_nearest(by_path, path) for path in layout.manifests}
    if None in kinds:
        return roots
    worked_on = homes - ({"core"} if "oca" in kinds else set())
    return [root for root in roots if root.is_nested or root.kind not in worked_on]


def _is_ocas(name: str, layout: Layout) -> bool:
    """A fork has another origin, but its modules still name it as their repository."""
    return bool(OCA_ORIGIN.search(layout.clones.get("") or "")) or any(
        "/" not in path
        or (path.count("/") == 1 and name.removeprefix("oca-") == manifest.oca_repository)
        for path, manifest in layout.manifests.items()
        if manifest and manifest.publisher == "oca"
    )


def _found_roots(name: str, layout: Layout) -> Iterator[Root]:
    trees = [posixpath.dirname(p) for p in layout.paths if posixpath.basename(p) == "odoo-bin"]
    for tree in trees:
        yield from (Root(posixpath.join(tree, part), "core", bool(tree)) for part in ODOO_PARTS)
    for path, url in layout.clones.items():
        if path and OCA_ORIGIN.search(url or ""):
            yield Root(path, "oca", is_nested=True)
    odoos_folders = {posixpath.join(t, part) for t in trees for part in ("addons", "odoo/addons")}
    for path, manifest in layout.manifests.items():
        module = posixpath.dirname(path)
        folder = posixpath.dirname(module)
        if ENTERPRISE.fullmatch(posixpath.basename(folder).lower() or name):
            yield Root(folder, "core", bool(folder))
        if manifest and manifest.publisher:
            yield Root(module, manifest.publisher)
        elif manifest and manifest.series and folder in odoos_folders:
            yield Root(module, None)


def _by_path(roots: list[Root]) -> dict[str, str | None]:
    """Of two roots at one path, the kind that sorts first holds, and no kind comes last."""
    ordered = sorted(roots, key=lambda root: (root.kind is None, root.kind), reverse=True)
    return {root.path: root.kind for root in ordered}


def _nearest(roots: dict[str, str | None], path: str) -> str | None:
    return next((roots[above] for above in _ancestors(path) if above in roots), None)


def _ancestors(path: str) -> list[str]:
    """The path and each folder above it, ending in the root's empty string."""
    steps = path.rstrip("/").split("/")
    return ["/".join(steps[:depth]) for depth in range(len(steps), -1, -1)]


def _vendored_folders(paths: set[str]) -> set[str]:
    """The folders named like vendored code that are no package of the repository's own."""
    contents = defaultdict(list)
    for path in paths:
        for match in VENDOR_FOLDER.finditer(path):
            contents[path[: match.end()]].append(path[match.end() + 1 :])
    return {
        folder
        for folder, inner in contents.items()
        if not any("/" not in path and OWN_PACKAGE_FILE.fullmatch(path) for path in inner)
        and (
            USUAL_PLACE.fullmatch(folder)
            or any(posixpath.join(posixpath.dirname(folder), n) in paths for n in PROJECT_FILES)
            or any(OTHERS_FILE.fullmatch(posixpath.basename(path)) for path in inner)
        )
    }
