"""Find a repository's files as git does."""

import os
import re
import stat
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from codekb_extract.api.errors import InputError
from codekb_extract.files import git
from codekb_extract.files.plan import Repository
from codekb_extract.files.settings import FILE_NAME, Settings, path_matcher

ODOO_MANIFESTS = ("__manifest__.py", "__openerp__.py")
UNREADABLE_FOLDER = re.compile(r"warning: could not open directory '(.*?)/?': (.*)")
ANY_ENDING = ("",)
SUBMODULE_MODE = "160000"
NOT_CHECKED_OUT = "submodule is not checked out; run git submodule update --init"
NOT_IN_SPARSE_CHECKOUT = "left out by a sparse checkout; run git sparse-checkout disable"
SKIPS_WORKTREE = "S"
"""How git tags a tracked file that it need not put on the disk."""
# How far below an ignored folder a clone is looked for, and where none is.
CLONE_DEPTH = 4
NEVER_CLONES = ("node_modules", "site-packages", "__pycache__", ".codekb")


class Entry(NamedTuple):
    path: str
    size: int
    changed_ns: int
    signature: str
    """A string that changes when the file does."""
    ignored: bool
    """Whether it lies in a clone that the repository ignores."""
    stand_in: str | None = None
    """A file to read in its place, as when the graph of an earlier commit is wanted."""


def make_entry(path: str, status: os.stat_result, ignored: bool = False) -> Entry:
    size, written, changed = status.st_size, status.st_mtime_ns, status.st_ctime_ns
    signature = f"{size}:{written}:{changed}:{status.st_ino}"
    # On Windows, `st_ctime` is when the file was made.
    return Entry(path, size, written if sys.platform == "win32" else changed, signature, ignored)


@dataclass
class FileSet:
    entries: list[Entry] = field(default_factory=list)
    clones: dict[str, str | None] = field(default_factory=dict)
    """The origin URL of the root ('') and of each submodule or clone below it."""
    left_out: dict[str, str] = field(default_factory=dict)
    """The blob id of each tracked file that a sparse checkout keeps off the disk."""
    passed_over: list[str] = field(default_factory=list)
    """The links, and the files that the settings leave out."""
    problems: list[tuple[str, str]] = field(default_factory=list)

    def __getstate__(self) -> dict[str, Any]:
        """Plain tuples are pickled in less than half the time of named ones."""
        return vars(self) | {"entries": list(map(tuple, self.entries))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, entries=list(map(Entry._make, state["entries"])))


def find_files(
    repository: Repository,
    kb_dir: Path | None = None,
    within: str = ".",
    endings: tuple[str, ...] = ANY_ENDING,
) -> FileSet:
    """Tracked files, untracked ones that are not ignored, and ignored clones of Odoo modules.

    Only those in the folder `within`, and with one of the `endings`, are looked at.
    """
    found = _Finder(repository, kb_dir, within, endings).find()
    found.entries.sort()
    found.problems.sort()
    return found


class _Finder:
    def __init__(
        self, repository: Repository, kb_dir: Path | None, within: str, endings: tuple[str, ...]
    ) -> None:
        self.repository, self.root = repository, repository.root
        self.within, self.endings = within, endings
        self.root_prefix = os.path.join(self.root, "")
        self.found = FileSet()
        inside = kb_dir and kb_dir.is_relative_to(self.root)
        self.kb_prefix = (
            f"{kb_dir.relative_to(self.root).as_posix()}/" if kb_dir and inside else None
        )
        self.own_manifests = {
            Path(os.path.relpath(self.root / name, self.root)).as_posix()
            for name in (repository.settings.manifest_out, Settings.manifest_out)
        }
        settings = repository.settings
        self.included = path_matcher(settings.include) if settings.include else None
        self.excluded = path_matcher(settings.exclude) if settings.exclude else None
        self.is_real_folder = cache(self._is_real_folder)

    def find(self) -> FileSet:
        if self.repository.in_git:
            self._add_tree("", ignored=False)
        else:
            # An empty repository elsewhere makes git apply the folder's ignore files.
            with tempfile.TemporaryDirectory() as empty:
                git.git(Path(empty), "init", "--quiet", "--bare", "--template=")
                self._add_tree("", False, f"--git-dir={empty}", f"--work-tree={self.root}")
        for path in set(map(self._outermost_absent, self.found.left_out)):
            self._report(path, NOT_IN_SPARSE_CHECKOUT)
        return self.found

    def _outermost_absent(self, path: str) -> str:
        """One problem for a whole folder that is not there, rather than one for each file."""
        folder = path.rpartition("/")[0]
        is_absent = folder and not os.path.isdir(self.root_prefix + folder)
        return self._outermost_absent(folder) if is_absent else path

    def _is_real_folder(self, folder: str) -> bool:
        """Whether it lies below the root, with no link on the way. The root is ''."""
        if not folder:
            return True
        above, _, name = folder.rpartition("/")
        if name in ("", ".", "..") or folder.startswith("/") or not self.is_real_folder(above):
            return False
        try:
            os.readlink(self.root_prefix + folder)  # It also reads a junction of Windows.
        except (OSError, ValueError):
            return True
        return False

    def _add_tree(self, prefix: str, ignored: bool, *options: str) -> None:
        folder, only = self.root / prefix, () if prefix else self._pathspec()

        def listed(*flags: str) -> list[str]:
            run = git.run_git(folder, *options, "ls-files", "-z", *flags, *only)
            if "--ignored" not in flags:
                for name, cause in UNREADABLE_FOLDER.findall(os.fsdecode(run.stderr)):
                    self._report(prefix + name, f"cannot be read: {cause}")
            return os.fsdecode(run.stdout).split("\0")[:-1]

        # Each of these walks the whole tree, so they run while the tracked files are looked at.
        with ThreadPoolExecutor() as beside:
            untracked = beside.submit(listed, "--others", "--exclude-standard")
            left_out = beside.submit(
                listed, "--others", "--ignored", "--exclude-standard", "--directory"
            )
            origin = None if options else beside.submit(git.origin_url, folder)
            # Each line is a tag, a mode, a blob id and a stage, and after a tab the name.
            index = {line.partition("\t")[2]: line for line in listed("-t", "--stage")}
            if ignored and not any(
                name.rpartition("/")[2] in ODOO_MANIFESTS for name in (*index, *untracked.result())
            ):
                return
            if origin:
                self.found.clones[prefix.rstrip("/")] = origin.result()
            for name, line in index.items():
                self._add_listed(prefix + name, line, ignored)
        for name in untracked.result():
            self._add_listed(prefix + name, "", ignored)
        for name in left_out.result():
            if name.endswith("/") and not self._is_output(prefix + name, tracked=False):
                for path in self._clones_under(prefix + name.rstrip("/"), CLONE_DEPTH):
                    self._add_clone(path, ignored=True)

    def _add_listed(self, path: str, index_line: str, ignored: bool) -> None:
        """An untracked file has no line, and an untracked clone's path ends in a slash."""
        is_clone = path[-1] == "/" or index_line.startswith(SUBMODULE_MODE, 2)
        if not (is_clone or path.endswith(self.endings)):
            return
        if self._is_output(path.rstrip("/"), tracked=bool(index_line)):
            return
        if is_clone:
            self._add_clone(path.rstrip("/"), ignored)
        elif (self.included or self.excluded) and not self._is_wanted(path):
            self.found.passed_over.append(path)
        elif self.within != "." and not is_under(path, self.within):
            return
        elif index_line[:1] == SKIPS_WORKTREE and not os.path.lexists(self.root_prefix + path):
            self.found.left_out[path] = index_line.split(" ")[2]
        else:
            self._add_file(path, ignored)

    def _pathspec(self) -> tuple[str, ...]:
        """Git lists only the folder that is asked for, unless a clone lies on the way to it."""
        way = Path(self.within), *Path(self.within).parents[:-1]
        if self.within == "." or any((self.root / step / ".git").exists() for step in way):
            return ()
        return "--", f":(literal){self.within}"

    def _add_clone(self, path: str, ignored: bool) -> None:
        folder = self.root / path
        if path in self.found.clones or (self.excluded and self.excluded(f"{path}/")):
            return
        if not self.is_real_folder(path):
            self._report(path, "a link stands where git expects a folder")
        elif not (folder / ".git").exists():
            self._report(path, NOT_CHECKED_OUT)
        elif not self._is_own_worktree(folder):
            try:
                if git.worktree_root(folder) != folder:
                    raise git.GitError("its .git is not a repository")
                self._add_tree(f"{path}/", ignored)
            except git.GitError as error:
                self._report(path, f"nested repository was skipped: {error}")

    def _is_own_worktree(self, folder: Path) -> bool:
        """Another checkout of this same repository would double every node."""
        return (folder / ".git").is_file() and git.common_dir(folder) == git.common_dir(self.root)

    def _clones_under(self, path: str, depth: int) -> Iterator[str]:
        if path.rpartition("/")[2] in NEVER_CLONES:
            return
        try:
            children = list(os.scandir(self.root / path))
        except OSError:
            return
        if any(child.name == ".git" for child in children):
            yield path
        elif depth:
            for child in children:
                if child.is_dir(follow_symlinks=False):
                    yield from self._clones_under(f"{path}/{child.name}", depth - 1)

    def _is_output(self, path: str, tracked: bool) -> bool:
        if self.kb_prefix and path.startswith(self.kb_prefix):
            # A build trusts what its folder holds, so that must not come with the repository.
            if tracked and path.removeprefix(self.kb_prefix) not in (FILE_NAME, ".gitignore"):
                raise InputError(
                    f"git tracks {path}, in the graph's folder; untrack it or choose another --kb"
                )
            return True
        return path in self.own_manifests or "/.codekb/" in f"/{path}"

    def _is_wanted(self, path: str) -> bool:
        included = not self.included or self.included(path)
        return included and not (self.excluded and self.excluded(path))

    def _add_file(self, path: str, ignored: bool) -> None:
        file = self.root_prefix + path
        try:
            status = os.lstat(file)
        except (FileNotFoundError, NotADirectoryError):
            return  # Deleted in the working tree, and not yet in git.
        except OSError as error:
            self._report(path, f"cannot be read: {error.strerror}")
            return
        if stat.S_ISLNK(status.st_mode) or not self.is_real_folder(path.rpartition("/")[0]):
            self._check_link(path, file)
        elif ("\\" in path or not path.isascii()) and path != printable(path):
            self._report(path, "its name has a backslash or is not UTF-8, which no node's path may")
        elif stat.S_ISREG(status.st_mode):
            self.found.entries.append(make_entry(path, status, ignored))

    def _check_link(self, path: str, file: str) -> None:
        """No link is followed: what it points to in the repository is indexed where it lies."""
        self.found.passed_over.append(path)
        if not Path(os.path.realpath(file)).is_relative_to(self.root):
            self._report(path, "link to a place outside the repository was not followed")
        elif not os.path.exists(file):
            self._report(path, "link leads nowhere, or in a loop")

    def _report(self, path: str, reason: str) -> None:
        self.found.problems.append((printable(path), reason))


def is_under(path: str, folder: str) -> bool:
    return folder == "." or path.startswith(f"{folder}/")


def printable(path: str) -> str:
    """`path` with U+FFFD for each backslash and each byte that is not UTF-8."""
    text = path if path.isascii() else os.fsencode(path).decode(errors="replace")
    return text.replace("\\", "\ufffd")
