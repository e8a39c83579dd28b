"""Trees, their differences and blobs, through git's plumbing, which runs no filter or driver."""

import os
import re
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from codekb_extract.files import git
from codekb_extract.files.fileset import printable
from codekb_extract.files.settings import Settings, path_matcher

FILE_MODE = "100"
"""How the modes of plain files start. Links and submodules are not read."""
DIFF_OPTIONS = ("-z", "--raw", "--relative", "--ignore-submodules", "-l5000")


class Difference(NamedTuple):
    old_path: str | None
    path: str | None
    blob_id: str | None


def wanted_paths(settings: Settings) -> Callable[[str], bool]:
    """Tells whether a path would be indexed if it were in the working tree."""
    included = path_matcher(settings.include) if settings.include else None
    excluded = path_matcher([*settings.exclude, ".codekb/"])
    outputs = (settings.manifest_out, Settings.manifest_out)
    return lambda path: (
        (included is None or included(path))
        and not excluded(path)
        and path not in outputs
        and path == printable(path)
    )


def tree_entries(root: Path, commit: str) -> dict[str, tuple[str, str]]:
    """The mode and the object id of each file, link and submodule."""
    listing = os.fsdecode(git.git(root, "ls-tree", "-r", "-z", commit))
    entries = (entry.partition("\t") for entry in listing.split("\0")[:-1])
    return {path: (head[:6], head.rpartition(" ")[2]) for head, _, path in entries}


def list_tree(root: Path, commit: str) -> dict[str, str]:
    """The blob id of each file."""
    entries = tree_entries(root, commit).items()
    return {path: blob_id for path, (mode, blob_id) in entries if mode.startswith(FILE_MODE)}


def compare_commits(root: Path, pairs: Sequence[tuple[str, str]]) -> list[list[Difference]]:
    """For each (old, new) pair of commits, the files that differ."""
    request = "".join(f"{new} {old}\n" for old, new in pairs).encode()
    command = ("diff-tree", "--stdin", "--always", "-r", *DIFF_OPTIONS)
    try:
        output = git.git(root, *command, "-M", stdin=request)
    except git.GitError:
        # A partial clone lacks the blobs that finding an edited, renamed file needs.
        output = git.git(root, *command, "-M100%", stdin=request)
    return _parse_differences(output)[1:]


def staged_renames(root: Path, since: str = "HEAD") -> list[Difference]:
    output = git.ask(root, "diff-index", "--cached", "-M", "--diff-filter=R", *DIFF_OPTIONS, since)
    return _parse_differences(os.fsencode(output or ""))[0]


def _parse_differences(output: bytes) -> list[list[Difference]]:
    """Git's raw format. A commit id, where there is one, starts a new list."""
    groups: list[list[Difference]] = [[]]
    fields = iter(os.fsdecode(output).split("\0")[:-1])
    for field in fields:
        if not field.startswith(":"):
            groups.append([])
            continue
        old_mode, mode, old_id, blob_id, status = field[1:].split()
        old_path = next(fields)
        path = next(fields) if status.startswith("R") else old_path
        was_file, is_file = old_mode.startswith(FILE_MODE), mode.startswith(FILE_MODE)
        if (was_file, old_path, old_id) != (is_file, path, blob_id):
            new = (path, blob_id) if is_file else (None, None)
            groups[-1].append(Difference(old_path if was_file else None, *new))
    return groups


def blob_sizes(root: Path, commits: Iterable[str], blob_ids: Iterable[str]) -> dict[str, int]:
    """The size of each of these commits' blobs that the repository holds."""
    wanted = set(blob_ids)
    # Asked for a blob that a partial clone lacks, git gives up on all the rest.
    if git.ask(
        root, "config", "--get-regexp", r"^(remote\..*\.promisor|extensions\.partialclone)$"
    ):
        walk = ("rev-list", "--objects", "--no-object-names", "--no-walk", "--missing=allow-any")
        wanted &= set(git.git(root, *walk, "--stdin", stdin=_lines(commits)).decode().split())
    answers = git.git(root, "cat-file", "--batch-check", "--buffer", stdin=_lines(wanted)).decode()
    return {blob_id: int(size) for blob_id, size in re.findall(r"(\w+) blob (\d+)", answers)}


@contextmanager
def blob_reader(root: Path) -> Iterator[Callable[[str], bytes]]:
    """A function that gives a blob's content, from one long-lived git."""
    command, pipe = git.command(root, "cat-file", "--batch"), subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=git.environment()
    ) as process:

        def read(blob_id: str) -> bytes:
            assert process.stdin and process.stdout
            process.stdin.write(_lines([blob_id]))
            process.stdin.flush()
            header = process.stdout.readline().split()
            size = int(header[2]) + 1 if len(header) == 3 else 1
            content: bytes = process.stdout.read(size) if len(header) == 3 else b""
            if len(content) < size:
                raise git.GitError(f"git cannot read the blob {blob_id} in {root}")
            return content[:-1]

        try:
            yield read
        finally:
            # Forked workers hold its input open, so it would never see the end.
            process.kill()


def _lines(items: Iterable[str]) -> bytes:
    return "".join(f"{item}\n" for item in items).encode()
