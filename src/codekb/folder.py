"""A graph's folder: where it is, what it holds, and who may write to it."""

import os
import platform
import re
import sys
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from codekb.errors import InputError

DEFAULT_NAME = ".codekb"
FORMAT_VERSION = 1
DATABASE = "kb.duckdb"
MAY_COME_FIRST = re.compile(r"codekb\.toml|cache|web|lost\+found|\.DS_Store|\..+\.[0-9a-f]{32}")
"""What a folder may hold before it is a graph's: settings, what was restored, and drafts."""


@dataclass(frozen=True)
class GraphFolder:
    path: Path

    @classmethod
    def at(cls, path: str | PathLike[str]) -> "GraphFolder":
        return cls(Path(os.path.realpath(Path(path).expanduser())))

    @classmethod
    def beside(cls, root: Path) -> "GraphFolder":
        """The default folder of the repository at `root`."""
        if (root / DEFAULT_NAME).is_symlink():
            raise InputError(f"{root / DEFAULT_NAME} is a link; name the graph's folder with --kb")
        return cls.at(root / DEFAULT_NAME)

    @classmethod
    def find(cls, given: str | PathLike[str] | None = None) -> "GraphFolder":
        """`given`, else CODEKB_DIR, else the nearest `.codekb` up to the worktree's root."""
        if given := given or os.environ.get("CODEKB_DIR"):
            return cls.at(given)
        here = Path.cwd()
        for folder in (here, *here.parents):
            if (folder / DEFAULT_NAME).is_dir():
                return cls.beside(folder)
            if (folder / ".git").exists():
                break
        return cls.beside(here)

    @property
    def current(self) -> Path:
        return self.path / "current"

    @property
    def latest(self) -> Path:
        """Leads to a generation newer than `current`, while that lacks its Parquet files."""
        return self.path / "latest"

    @property
    def next(self) -> Path:
        """A new link, until it takes the place of one of those two."""
        return self.path / "next"

    @property
    def generations(self) -> Path:
        return self.path / "generations"

    @property
    def work(self) -> Path:
        return self.path / "work"

    @property
    def work_database(self) -> Path:
        return self.work / "codekb.duckdb"

    @property
    def vectors(self) -> Path:
        return self.path / "vectors"

    def replaced_generations(self) -> list[Path]:
        """All but those that `current` and `latest` lead to, latest first."""
        linked = {Path(os.path.realpath(link)) for link in (self.current, self.latest)}
        return sorted(set(self.generations.glob("*")) - linked, reverse=True)

    def generation(self) -> Path | None:
        """The newest published generation. Its database never changes, but the links move on."""
        # Windows must remove a link before it can put the next one in its place.
        for link in (self.latest, self.current, self.next, self.current):
            generation = Path(os.path.realpath(link))
            if os.path.isfile(generation / DATABASE):
                return generation
        return None

    def require_generation(self) -> Path:
        self.check_format()
        if generation := self.generation():
            return generation
        raise InputError(
            f"there is no graph in {self.path}; run codekb build, or name one with --kb"
        )

    def check_format(self) -> None:
        try:
            version = (self.path / "format").read_text(errors="replace").strip()
        except (FileNotFoundError, NotADirectoryError):
            return
        if not version.isdecimal():
            raise InputError(f"{self.path / 'format'} does not hold a format version")
        if int(version) > FORMAT_VERSION:
            raise InputError(
                f"{self.path} has format {version}, and this codekb reads up to {FORMAT_VERSION}; "
                "upgrade codekb"
            )

    def create(self) -> None:
        """Make the folder where it is missing. It ignores itself in git."""
        self.check_format()
        # A repository can bring a folder of its own, and a build empties these.
        for own in (self.work, self.generations, self.vectors, *self.path.glob("*.lock")):
            if own.is_symlink():
                raise InputError(f"{own} is a link; delete it, or choose another folder with --kb")
        ignore_file = self.path / ".gitignore"
        if self.path.is_dir() and not (self.path / "format").exists():
            names = {file.name for file in self.path.iterdir()}
            if ignore_file.is_file() and ignore_file.read_bytes() == b"*\n":
                names.discard(ignore_file.name)
            # Another build may be making the folder right now.
            foreign = sorted(name for name in names if not MAY_COME_FIRST.fullmatch(name))
            if foreign and not (self.path / "format").exists():
                raise InputError(
                    f"{self.path} holds other files, such as {foreign[0]}; "
                    "choose a new or empty folder with --kb"
                )
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            for file, text in ((ignore_file, "*\n"), (self.path / "format", f"{FORMAT_VERSION}\n")):
                if not file.exists():
                    write_atomically(file, text)
            self.work.mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make {self.path}: {error.strerror}") from None

    def lock(self, name: str = "build", *, waits: bool = True) -> AbstractContextManager[None]:
        return lock_file(self.path / f"{name}.lock", waits=waits)

    def is_lock_wanted(self) -> bool:
        """Whether another process waits for the build lock."""
        with suppress(BlockingIOError), lock_file(self.path / "build.wanted.lock", waits=False):
            return False
        return True


@contextmanager
def lock_file(path: Path, *, waits: bool = True) -> Iterator[None]:
    """Hold a lock, which ends with its process.

    Where another holds it, this waits, or else raises BlockingIOError.
    """
    import portalocker

    with open(path, "a+") as file:
        try:
            portalocker.lock(file, portalocker.LOCK_EX | portalocker.LOCK_NB)
        except portalocker.AlreadyLocked:
            if not waits:
                raise BlockingIOError(f"{path} is locked") from None
            holder = ""
            with suppress(PermissionError):  # On Windows, a lock also keeps readers out.
                holder = path.read_text().strip()
            print(f"Waiting for {holder or 'another process'}, which holds {path}", file=sys.stderr)
            # This tells an idle `codekb watch` to let go.
            with open(path.with_suffix(".wanted.lock"), "a") as wish:
                portalocker.lock(wish, portalocker.LOCK_SH)
                portalocker.lock(file, portalocker.LOCK_EX)
        file.truncate(0)
        print(f"process {os.getpid()} on {platform.node()}", file=file, flush=True)
        yield


def signature(file: Path) -> str | None:
    """A string that changes whenever the file is written or replaced. None where there is none."""
    try:
        status = file.stat()
    except OSError:
        return None
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def holds(file: Path, text: str) -> bool:
    try:
        return file.read_bytes() == text.encode()
    except OSError:
        return False


def flush_to_disk(path: Path) -> None:
    if sys.platform == "win32":
        # It flushes no folder, and no file that DuckDB has open, which DuckDB flushes itself.
        with suppress(PermissionError), open(path, "r+b") as file:
            os.fsync(file)
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def write_atomically(file: Path, content: str | bytes) -> None:
    draft = file.with_name(f".{file.name}.{uuid.uuid4().hex}")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
