"""Find the user's own dbt projects, and read them."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from codekb.errors import InputError
from codekb.publishing.generations import read_record
from codekb.request import Request
from codekb_extract.engine.survey import Survey

DEFAULT_FOLDER = "code_rules"
PROJECT_FILE, PROFILES_FILE, PACKAGES = "dbt_project.yml", "profiles.yml", "dbt_packages"
PLUGIN = "codekb.build.plugin"
FOLDERS = {
    "model-paths": ["models"],
    "seed-paths": ["seeds"],
    "test-paths": ["tests"],
    "macro-paths": ["macros"],
    "snapshot-paths": ["snapshots"],
    "function-paths": ["functions"],
    "analysis-paths": ["analyses"],
    "docs-paths": [],
}
READ = (".csv", ".j2", ".jinja", ".jinja2", ".md", ".sql", ".yaml", ".yml")
WITH_PYTHON = ("model-paths", "function-paths")
MOST_BYTES = 50_000_000
RULES = "rules"
"""In a generation's record: each project's `folder` and `repository`, the `digest` of its files if
it was run, and the names that it `published`."""
Entry = dict[str, Any]


@dataclass(frozen=True)
class OwnProject:
    folder: Path
    repository: Path

    @cached_property
    def files(self) -> dict[str, bytes]:
        """All that dbt would read of it and of its packages, but for codekb and the profile."""
        found, total = {}, 0
        for name, file in self._files_of(self.folder, ""):
            if (total := total + file.stat().st_size) > MOST_BYTES:
                raise InputError(f"{self.folder} holds more than {MOST_BYTES:,} bytes for dbt")
            found[name] = file.read_bytes()
        return found

    @cached_property
    def digest(self) -> str:
        hashes = {name: hashlib.sha256(text).hexdigest() for name, text in self.files.items()}
        return hashlib.sha256(ascii(sorted(hashes.items())).encode()).hexdigest()[:16]

    @property
    def config(self) -> dict[str, Any]:
        return _load(self._inside(self.folder / PROJECT_FILE))

    def entry(self, request: Request, *, has_run: bool) -> Entry:
        """The paths start at the graph's folder, which can move along with the repository."""
        return {
            "folder": os.path.relpath(self.folder, request.folder.path),
            "repository": os.path.relpath(self.repository, request.folder.path),
            "digest": self.digest if has_run else None,
            "published": [],
        }

    def _files_of(self, folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
        config = _load(self._inside(folder / PROJECT_FILE))
        files = [folder / PROJECT_FILE, folder / ".dbtignore"]
        for key, default in FOLDERS.items():
            suffixes = (*READ, ".py") if key in WITH_PYTHON else READ
            for name in _inner_paths(folder, key, config.get(key, default)):
                found = self._inside(folder / name).rglob("*")
                files += [file for file in found if file.suffix.lower() in suffixes]
        for file in files:
            if file.is_file():
                yield f"{prefix}{file.relative_to(folder)}", self._inside(file)
        if not prefix:
            for package in self._packages(config):
                yield from self._files_of(package, f"{PACKAGES}/{package.name}/")

    def _packages(self, config: dict[str, Any]) -> list[Path]:
        key = "packages-install-path"
        (place,) = _inner_paths(self.folder, key, [config.get(key, PACKAGES)])
        installed = [file.parent for file in self.folder.glob(f"{place}/*/{PROJECT_FILE}")]
        installed = [package for package in installed if package.name != "codekb"]
        for name in ("packages.yml", "dependencies.yml"):
            file = self._inside(self.folder / name)
            listed = _load(file).get("packages") if file.is_file() else None
            if isinstance(listed, list) and len(listed) - 1 > len(installed):
                raise InputError(f"{file} lists packages that are not installed; run dbt deps")
        return installed

    def _inside(self, path: Path) -> Path:
        real = Path(os.path.realpath(path))
        if not (real.is_relative_to(self.repository) or real.is_relative_to(self.folder)):
            raise InputError(f"{path} is a link to a place outside the repository")
        return path


def find_projects(request: Request, seen: Survey) -> list[OwnProject]:
    """Those made for the graph's first repository, and those that have built the graph before."""
    if not seen.plan.repositories:
        return []
    first = seen.plan.repositories[0]
    root, files = first.root, seen.file_sets[first.name]
    # The top level is also searched apart, since rules hold even where they are not indexed.
    profiles = {root / entry.path for entry in files.entries if entry.path.endswith(PROFILES_FILE)}
    profiles.update(root.glob(f"*/{PROFILES_FILE}"))
    folders = {file.parent for file in profiles if _is_for(root, file)}
    for entry in recorded(request):
        folder, repository = (request.folder.path / entry[key] for key in ("folder", "repository"))
        if repository.resolve() == root and not folder.is_symlink():
            folders.add(Path(os.path.normpath(folder)))
    return [OwnProject(f, root) for f in sorted(folders) if (f / PROJECT_FILE).is_file()]


def recorded(request: Request) -> list[Entry]:
    """Less any that damage has spoilt, which the next build mends."""
    entries = read_record(request.folder.generation()).get(RULES, ())
    return [entry for entry in entries if entry.keys() >= {"folder", "repository", "digest"}]


def lost_projects(request: Request, projects: Sequence[OwnProject]) -> list[str]:
    """A warning for each that has checked the published graph, and will not check the next."""
    before = (request.folder.path / e["folder"] for e in recorded(request) if e["digest"])
    now = {str(project.folder) for project in projects if request.runs_rules}
    lost = sorted(set(map(os.path.normpath, before)) - now)
    return [f"The graph no longer has the models and rules of {folder}" for folder in lost]


def digests(request: Request, projects: Sequence[OwnProject]) -> list[str | None]:
    """As the record has them once these projects have been run, or passed over on request."""
    return [project.digest if request.runs_rules else None for project in projects]


def _is_for(root: Path, profiles: Path) -> bool:
    """Whether the profile has codekb's plugin index that repository, or one around it."""
    if profiles.name != PROFILES_FILE or os.path.realpath(profiles) != str(profiles):
        return False
    if not profiles.is_file() or not os.access(profiles, os.R_OK):
        return False
    if PLUGIN.encode() not in profiles.read_bytes():
        return False
    with suppress(InputError, AttributeError, KeyError, TypeError):
        document = _load(profiles)
        outputs = [o for p in document.values() for o in p.get("outputs", {}).values()]
        plugins = [p for o in outputs for p in o.get("plugins", ()) if p["module"] == PLUGIN]
        named = {str(plugin.get("config", {}).get("repo", "{{")) for plugin in plugins}
        if named and not any("{{" in path for path in named):
            return any(root.is_relative_to((profiles.parent / path).resolve()) for path in named)
        # Only a variable names the repository. That is also true of codekb's own project.
        return profiles.parent.parent == root and "codekb" not in document
    return profiles.parent == root / DEFAULT_FOLDER  # A broken profile does not turn rules off.


def _inner_paths(folder: Path, key: str, paths: Any) -> list[str]:
    def is_inner(path: Any) -> bool:
        return isinstance(path, str) and not {"/", ".."} & set(Path(path).parts) and "{" not in path

    if not isinstance(paths, list) or not all(map(is_inner, paths)):
        raise InputError(f"{folder / PROJECT_FILE}: {key} must name folders inside the project")
    return paths


def _load(file: Path) -> dict[str, Any]:
    import yaml

    try:
        document = yaml.safe_load(file.read_bytes()) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{file}: {error}") from None
    if not isinstance(document, dict):
        raise InputError(f"{file} must hold a YAML mapping")
    return document
