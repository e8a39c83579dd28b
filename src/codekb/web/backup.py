"""A second copy of the store, kept where deleting the graph's folder does not reach.

The store wins wherever it is sound. A source leaves the copy only through `codekb remove`.
"""

import hashlib
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from codekb.folder import GraphFolder, flush_to_disk, holds, signature, write_atomically
from codekb_extract.files import git
from codekb_extract.subjects.web.store import (
    COMPANIONS,
    DamagedStoreError,
    connect,
    is_sound,
    open_store,
    store_path,
    verify,
)

STAMP = "backed-up"
"""Beside the store: the state of both files when they were last known to agree."""


def backup_path(folder: GraphFolder) -> Path:
    """In the repository's .git, or else beside the folder, so that it moves and goes with them.

    Only where that cannot be written does it go by the folder's path, among the user's data.
    """
    path = folder.path
    top = next((above for above in path.parents if os.path.exists(above / ".git")), None)
    git_dir = top and _git_dir(top)
    if top and git_dir:
        holder, name = git_dir, f"codekb/{path.relative_to(top)}"
    else:
        holder, name = path.parent, path.name
    place = holder / f"{name}.added"
    if os.path.islink(place) or not (os.path.exists(place) or os.access(holder, os.W_OK)):
        data = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
        place = Path(data, "codekb", "added", hashlib.sha256(os.fsencode(path)).hexdigest()[:16])
    return place / "store.sqlite"


def reconcile(folder: GraphFolder) -> None:
    """Bring back what the store has lost, and back up what it has gained."""
    backup = backup_path(folder)
    if not _is_settled(folder, backup):
        folder.create()
        # A crawl that holds the lock does both itself, and a build does not wait for it.
        with suppress(BlockingIOError), folder.lock("web", waits=False):
            _restore(folder, backup)
            _save(folder, backup)


@contextmanager
def changing_store(folder: GraphFolder) -> Iterator[sqlite3.Connection]:
    """The store, whole and locked. It is backed up however the block ends."""
    folder.create()
    backup = backup_path(folder)
    with folder.lock("web"):
        _restore(folder, backup)
        try:
            with connect(folder.path) as store:
                yield store
        finally:
            _save(folder, backup)


def _git_dir(top: Path) -> Path | None:
    """Every build asks, so git is started only for a linked worktree or a submodule."""
    if (top / ".git").is_dir():
        return top / ".git"
    found = git.ask(top, "rev-parse", "--absolute-git-dir")
    return Path(found) if found else None


def _is_settled(folder: GraphFolder, backup: Path) -> bool:
    store = store_path(folder.path)
    has_nothing = not os.path.exists(store) and not os.path.exists(backup)
    return has_nothing or holds(store.with_name(STAMP), _state(store, backup))


def _state(store: Path, backup: Path) -> str:
    """A reader makes an empty log, so only the log's size counts."""
    logged = 0
    with suppress(OSError):
        logged = os.path.getsize(f"{store}-wal")
    return f"{signature(store)} {logged} {signature(backup)}"


def _restore(folder: GraphFolder, backup: Path) -> None:
    store = store_path(folder.path)
    if store.exists():
        try:
            with connect(folder.path) as found:
                verify(found)
        except DamagedStoreError:
            if not is_sound(backup):
                raise
            for suffix in COMPANIONS:
                with suppress(FileNotFoundError):
                    os.replace(f"{store}{suffix}", store.with_name(f"damaged.sqlite{suffix}"))
    # A damaged copy is an error only where it was the last one.
    if os.path.exists(backup) and (not store.exists() or is_sound(backup)):
        with open_store(backup) as copy:
            verify(copy)
            with connect(folder.path) as target:
                _bring_back(copy, target, backup)


def _bring_back(copy: sqlite3.Connection, store: sqlite3.Connection, backup: Path) -> None:
    from codekb.web.ledger import Ledger

    for (location,) in copy.execute("select distinct source from pages order by 1").fetchall():
        ledger = Ledger(store, location)
        if not ledger.page_count():
            ledger.replace_with(Ledger(copy, location))
            store.commit()
            print(f"Restored {location!a} from {backup}", file=sys.stderr)


def _save(folder: GraphFolder, backup: Path) -> None:
    store = store_path(folder.path)
    # A store that came with the repository is not the user's, and the build refuses it.
    if not store.exists() or git.ask(store.parent, "ls-files", store.name):
        return
    try:
        with connect(folder.path) as source:
            if source.execute("select 1 from sources").fetchone():
                _write_copy(source, backup)
            elif os.path.exists(backup):
                _remove_copy(backup)
        write_atomically(store.with_name(STAMP), _state(store, backup))
    except OSError as error:
        print(f"{store} could not be backed up to {backup}: {error}", file=sys.stderr)


def _write_copy(source: sqlite3.Connection, backup: Path) -> None:
    backup.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(backup.with_name(".gitignore"), "*\n")
    draft = backup.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    try:
        source.execute("vacuum into cast(? as text)", [os.fsencode(draft)])
    except sqlite3.OperationalError as error:
        draft.unlink(missing_ok=True)
        raise OSError(error) from error
    flush_to_disk(draft)
    draft.replace(backup)


def _remove_copy(backup: Path) -> None:
    backup.unlink()
    backup.with_name(".gitignore").unlink(missing_ok=True)
    with suppress(OSError):  # The user may have put something else there.
        backup.parent.rmdir()
