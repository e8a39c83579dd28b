"""What one build covers: its repositories, their names and their settings."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from codekb_extract.api.errors import InputError
from codekb_extract.files import git
from codekb_extract.files.settings import FILE_NAME, Settings, load_settings

NO_COMMIT = "0000000"


@dataclass(frozen=True)
class Repository:
    name: str
    root: Path
    git_sha: str
    settings: Settings
    in_git: bool


@dataclass(frozen=True)
class Plan:
    kb_dir: Path
    repositories: Sequence[Repository]
    scheduler: str | None = None
    """The address of a Dask scheduler to parse on, in place of this machine's cores."""
    scratch: Path | None = None
    """Where the tables that describe this one build go, in place of the graph's folder."""
    has_reports: bool = True
    """Whether a repository with editable Odoo modules gets a manifest written into it."""

    @property
    def raw_folder(self) -> Path:
        return self.scratch or self.kb_dir / "work" / "raw"


def make_plan(
    paths: Sequence[Path],
    kb_dir: Path,
    overrides: Mapping[str, str] | None = None,
    scheduler: str | None = None,
) -> Plan:
    kb_dir = kb_dir.resolve()
    roots = dict.fromkeys(map(checked_root, paths))
    for root in roots:
        if root.is_relative_to(kb_dir):
            raise InputError(f"the graph's folder {kb_dir} holds {root}; choose another with --kb")
    overrides = dict(overrides or {})
    # Among several repositories, the flags for the manifest mean the first that has that folder.
    addons_path = overrides.pop("addons_path", None)
    for_manifest = {"addons_path": addons_path, "manifest_out": overrides.pop("manifest_out", None)}
    owner = next((root for root in roots if (root / (addons_path or "")).is_dir()), None)
    if addons_path and not owner:
        raise InputError(f"the addons path {addons_path} is not a folder in any repository")
    own = overrides | {name: value for name, value in for_manifest.items() if value}
    repositories = [open_repository(r, kb_dir, own if r == owner else overrides) for r in roots]
    return Plan(kb_dir, _named_apart(repositories), scheduler)


def checked_root(path: Path) -> Path:
    if not path.exists():
        raise InputError(f"{path} does not exist")
    if not path.is_dir():
        raise InputError(f"{path} is not a folder")
    return path.resolve()


def open_repository(
    root: Path, kb_dir: Path | None = None, overrides: Mapping[str, str] | None = None
) -> Repository:
    settings = load_settings(root, kb_dir, overrides)
    top = git.worktree_root(root)
    sha = git.ask(root, "rev-parse", "--short", "--verify", "-q", "HEAD") if top else None
    name = settings.repo or (top == root and _name_in_git(root)) or root.name or "root"
    return Repository(name, root, sha or NO_COMMIT, settings, in_git=top is not None)


def _name_in_git(root: Path) -> str | None:
    url = git.ask(root, "config", "--get", "remote.origin.url")
    path = re.sub(r"[?#].*", "", url or "").rstrip("/").removesuffix(".git").rstrip("/")
    return re.split(r"[/:\\]", path)[-1].strip(".") or None


def _named_apart(repositories: Sequence[Repository]) -> list[Repository]:
    """A second worktree of a repository adds `@folder` to the first one's name."""
    first_worktrees: dict[str, Repository] = {}
    by_name: dict[str, list[Repository]] = defaultdict(list)
    for repository in repositories:
        root = repository.root
        if len(repositories) > 1 and (root / ".git").exists():
            first = first_worktrees.setdefault(git.common_dir(root) or str(root), repository)
            has_own_name = repository.settings.repo not in (None, first.name)
            if first is not repository and not has_own_name:
                repository = replace(repository, name=f"{first.name}@{root.name}")
        by_name[repository.name].append(repository)
    for name, same in by_name.items():
        if len(same) > 1:
            raise InputError(
                f"{same[0].root} and {same[1].root} are both named {name!r}; "
                f'set repo = "another-name" in the {FILE_NAME} of one of them'
            )
    return [same[0] for same in by_name.values()]
