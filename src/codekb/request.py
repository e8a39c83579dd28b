"""What a build is asked to do, and what a graph remembers of that."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from codekb.errors import InputError
from codekb.folder import DEFAULT_NAME, GraphFolder, write_atomically
from codekb_extract.files import git
from codekb_extract.files.plan import Plan, checked_root, make_plan

SOURCES = "sources.json"
OVERRIDES = ("history", "addons_path", "manifest_out")
"""The settings that a flag or a variable can give."""
YES, NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


@dataclass(frozen=True)
class Request:
    folder: GraphFolder
    paths: Sequence[Path]
    overrides: Mapping[str, str] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    has_reports: bool = True

    @property
    def embeds(self) -> bool:
        return self._is_on("embed")

    @property
    def runs_rules(self) -> bool:
        return self._is_on("rules")

    def _is_on(self, option: str) -> bool:
        given = str(self.options.get(option, True)).strip().lower()
        if given not in (*YES, *NO):
            raise InputError(f"CODEKB_{option.upper()} must be 0 or 1, not {given!r}")
        return given in YES

    def without_embedding(self) -> "Request":
        return replace(self, options={**self.options, "embed": False}) if self.embeds else self

    def plan(self) -> Plan:
        scheduler = self.options.get("scheduler")
        plan = make_plan(self.paths, self.folder.path, self.overrides, scheduler)
        return replace(plan, has_reports=self.has_reports)

    def as_remembered(self) -> "Request":
        """With the sources of the graph's last build, which another process may have made."""
        if not (self.folder.path / SOURCES).exists():
            return self
        paths, overrides = _remembered(self.folder)
        return replace(self, paths=paths, overrides=overrides)

    def remember(self) -> None:
        """Record the sources, so that a later build needs only the graph's folder."""
        kb_dir = self.folder.path
        # A graph inside its repository moves with it.
        paths = [
            os.path.relpath(p, kb_dir) if kb_dir.is_relative_to(p) else str(p) for p in self.paths
        ]
        sources = {"paths": paths, "overrides": dict(self.overrides)}
        write_atomically(kb_dir / SOURCES, json.dumps(sources, indent=2) + "\n")


def make_request(given: Mapping[str, Any], defaults: Mapping[str, Any] | None = None) -> Request:
    """A request from options such as `repo` and `dir`; CODEKB_REPO and so on fill the gaps."""
    environment = {
        name.removeprefix("CODEKB_").lower(): value
        for name, value in os.environ.items()
        if name.startswith("CODEKB_")
    }
    options = {
        name: value
        for layer in (defaults or {}, environment, given)
        for name, value in layer.items()
        if value not in (None, "", (), [])
    }
    paths = [checked_root(Path(path).expanduser()) for path in _paths(options.get("repo"))]
    kb_dir = options.get("dir")
    folder = GraphFolder.beside(paths[0]) if paths and not kb_dir else GraphFolder.find(kb_dir)
    folder.check_format()
    if not re.fullmatch(r"(?i)[\d.]+ ?[kmgt]i?b", str(options.get("memory_limit", "1GB"))):
        raise InputError(f"a memory limit is a size such as 2GB, not {options['memory_limit']!r}")
    overrides = {name: str(options[name]) for name in OVERRIDES if name in options}
    if not paths:
        paths, remembered = _remembered(folder)
        overrides = remembered | overrides
    return Request(folder, paths, overrides, options)


def _paths(given: Any) -> Sequence[str]:
    if isinstance(given, str):
        return [given] if os.path.exists(given) else list(filter(None, given.split(os.pathsep)))
    return [os.fspath(path) for path in given or ()]


def remembered_paths(folder: GraphFolder) -> list[Path]:
    """Where the graph's sources are now, as far as its folder can tell."""
    try:
        paths = json.loads((folder.path / SOURCES).read_bytes())["paths"]
        return [(folder.path / path).resolve() for path in paths]
    except (OSError, ValueError, KeyError, TypeError):
        return []


def _remembered(folder: GraphFolder) -> tuple[list[Path], dict[str, str]]:
    file = folder.path / SOURCES
    try:
        sources = json.loads(file.read_bytes())
        paths = [(folder.path / path).resolve() for path in sources["paths"]]
        overrides = {name: sources["overrides"][name] for name in sources["overrides"]}
    except (FileNotFoundError, NotADirectoryError):
        return _default_paths(folder), {}
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"{file} is damaged; give the repositories' paths again") from None
    if git.ask(folder.path, "ls-files", SOURCES):
        raise InputError(f"git tracks {file}, so it is not trusted; give the repositories' paths")
    for path in paths:
        if not path.is_dir():
            raise InputError(f"{path}, a source of this graph, is gone; give the paths again")
    return paths, overrides


def _default_paths(folder: GraphFolder) -> list[Path]:
    """A folder that was made to hold added pages gains no repository unasked."""
    if (folder.path / "web").is_dir():
        beside_repository = (
            folder.path.name == DEFAULT_NAME and (folder.path.parent / ".git").exists()
        )
        return [folder.path.parent] if beside_repository else []
    return [folder.path.parent if folder.path.name == DEFAULT_NAME else Path.cwd()]
