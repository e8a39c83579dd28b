"""Find the graphs of a repository's other worktrees, whose caches hold most of what it needs."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from codekb_extract.files import git
from codekb_extract.files.plan import Plan

MOST_REMEMBERED = 20


def user_cache_dir() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "codekb")


def neighbouring_graphs(plan: Plan) -> list[Path]:
    """The folders of graphs built from other worktrees of these repositories, latest first.

    It also notes this graph for them, in the user's cache folder.
    """
    neighbours: list[Path] = []
    for repository in plan.repositories:
        if common := repository.in_git and git.common_dir(repository.root):
            name = hashlib.sha256(os.fsencode(common)).hexdigest()[:16]
            file = user_cache_dir() / "worktrees" / f"{name}.json"
            own = str(repository.root)
            others = [(root, kb) for root, kb in _load(file) if root != own and os.path.isdir(kb)]
            neighbours += [Path(kb) for _, kb in others if Path(kb) != plan.kb_dir]
            with suppress(OSError):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(json.dumps([(own, str(plan.kb_dir)), *others][:MOST_REMEMBERED]))
    return list(dict.fromkeys(neighbours))


def _load(file: Path) -> list[tuple[str, str]]:
    try:
        return [(str(root), str(kb)) for root, kb in json.loads(file.read_bytes())]
    except (OSError, ValueError, TypeError):
        return []
