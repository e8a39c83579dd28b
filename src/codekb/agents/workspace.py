"""Which repositories the server indexes. Clients often start it in the user's home folder."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from codekb.agents.refresher import Refresher
from codekb.errors import InputError
from codekb.folder import GraphFolder
from codekb.graph import Graph
from codekb.request import SOURCES, Request, make_request
from codekb_extract.files import git

NO_REPOSITORY = (
    "codekb mcp was started outside a git worktree, and the client names no folder but a home "
    "folder. Give it the repository's path, as in: codekb mcp /path/to/repository"
)


class Workspace:
    """The graph behind the server, once it is known which that is."""

    def __init__(self, kb: str | None, *, refreshes: bool, embeds: bool) -> None:
        self._kb, self.refreshes, self._embeds = kb, refreshes, embeds
        self._opened: tuple[Refresher, Graph] | None = None
        self._lock = threading.Lock()

    @property
    def is_open(self) -> bool:
        return self._opened is not None

    def require(self) -> tuple[Refresher, Graph]:
        if not self._opened:
            raise InputError(NO_REPOSITORY)
        return self._opened

    def open_given(self, paths: Sequence[str]) -> None:
        """Open these paths, else the graph or the worktree that the server was started in."""
        folder = GraphFolder.find(self._kb)
        is_named = bool(paths or os.environ.get("CODEKB_REPO"))
        if not is_named and not (folder.path / SOURCES).exists():
            if not (worktree := git.worktree_root(Path.cwd())):
                return
            paths = [str(worktree)]
        request = make_request({"repo": paths, "dir": self._kb})
        homes = list(filter(holds_a_home, request.paths))
        if homes and (is_named or self._kb):
            raise InputError(f"{homes[0]} is or holds a home folder; name a repository in it")
        if not homes:
            self._open(request)

    def open_roots(self, uris: Sequence[str]) -> None:
        """Open the folders that the client works in."""
        roots = [Path(unquote(urlsplit(uri).path)).resolve() for uri in uris]
        paths = [root for root in roots if root.is_dir() and not holds_a_home(root)]
        with self._lock:
            if paths and not self._opened:
                self._open(make_request({"repo": paths, "dir": self._kb}))

    def _open(self, request: Request) -> None:
        paths = list(map(str, request.paths))
        # Naming a repository that the graph has only says which graph, and drops no other source.
        if (request.folder.path / SOURCES).exists():
            remembered = request.as_remembered().paths
            if set(request.paths) <= set(remembered) and not any(map(holds_a_home, remembered)):
                paths = []
        refresher = Refresher(request)
        if self.refreshes:
            flags = ["--kb", str(request.folder.path), *["--no-embed"] * (not self._embeds)]
            refresher.start([*flags, "--", *paths])
        self._opened = refresher, Graph(request.folder)


def holds_a_home(folder: Path) -> bool:
    """Whether it is a home folder, this user's or another's, or lies above one, as `/` does."""
    return Path.home().resolve().is_relative_to(folder) or str(folder.parent) in ("/home", "/Users")
