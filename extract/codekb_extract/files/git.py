"""Run git on a repository that nobody has vetted."""

import hashlib
import os
import subprocess
from pathlib import Path

from codekb_extract.api.errors import InputError

# A repository's own config could otherwise start a program or fetch missing objects.
SAFE_OPTIONS = (
    *("-c", "core.fsmonitor=false"),
    *("-c", "core.hooksPath=/dev/null"),
    *("-c", "log.showSignature=false"),
    *("-c", "protocol.allow=never"),
)
# Inside a git hook these point at the hook's repository, whatever folder git is run in.
INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
DEEPEN = "run git fetch --unshallow, or set fetch-depth: 0 in actions/checkout"


class GitError(InputError):
    """Git refused or failed. The message holds its first line."""


def command(root: Path, *args: str) -> list[str]:
    return ["git", "-C", str(root), *SAFE_OPTIONS, *args]


def environment() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if name not in INHERITED}
    return kept | {
        "GIT_ALLOW_PROTOCOL": "none",
        "GIT_LITERAL_PATHSPECS": "0",
        "GIT_NO_LAZY_FETCH": "1",
        "GIT_OPTIONAL_LOCKS": "0",
        "GIT_TERMINAL_PROMPT": "0",
        "LC_ALL": "C",
    }


def git(root: Path, *args: str, stdin: bytes = b"") -> bytes:
    """What git prints."""
    return run_git(root, *args, stdin=stdin).stdout


def run_git(root: Path, *args: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        run = subprocess.run(
            command(root, *args), input=stdin, capture_output=True, env=environment(), check=False
        )
    except FileNotFoundError:
        raise InputError("git is not on the PATH, and codekb needs it to list files") from None
    if run.returncode:
        cause = run.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise GitError(f"git failed in {root}: {cause or f'exit status {run.returncode}'}")
    return run


def ask(root: Path, *args: str) -> str | None:
    """Git's answer as text, or None where it has none."""
    try:
        return os.fsdecode(git(root, *args)).removesuffix("\n")
    except GitError:
        return None


def worktree_root(folder: Path) -> Path | None:
    """The top of the working tree that `folder` is part of, or None outside git."""
    try:
        top = Path(os.fsdecode(git(folder, "rev-parse", "--show-toplevel")).removesuffix("\n"))
    except GitError as error:
        # A repository that git will not read, such as one of another owner, is not "no repository".
        if "not a git repository" in str(error):
            return None
        raise
    if top != folder and ask(folder, "check-ignore", "-q", ".") is not None:
        return None
    return top if folder.is_relative_to(top) else None


def common_dir(root: Path) -> str | None:
    """The folder that all worktrees of one repository share."""
    return ask(root, "rev-parse", "--path-format=absolute", "--git-common-dir")


def commit_named(root: Path, revision: str) -> str | None:
    return ask(root, "rev-parse", "--verify", "-q", "--end-of-options", f"{revision}^{{commit}}")


def is_shallow(root: Path) -> bool:
    return ask(root, "rev-parse", "--is-shallow-repository") == "true"


def fork_point(root: Path, revision: str) -> str | None:
    """Where HEAD left `revision`, so that later work there does not count as a change here.

    None where git knows no such commit.
    """
    commit = commit_named(root, revision)
    if not commit or not commit_named(root, "HEAD"):
        return commit
    if base := ask(root, "merge-base", commit, "HEAD"):
        return base
    if is_shallow(root):
        raise InputError(f"{root} is too shallow to tell where HEAD left {revision}; {DEEPEN}")
    raise InputError(f"HEAD and {revision} have no commit in common in {root}")


def origin_url(root: Path) -> str | None:
    """The URL of `origin`, or of the first remote where none has that name."""
    lines = (ask(root, "config", "--get-regexp", r"^remote\..*\.url$") or "").splitlines()
    urls = dict(line.split(" ", 1) for line in lines if " " in line)
    return urls.get("remote.origin.url") or next(iter(urls.values()), None)


def blob_id(content: bytes) -> str:
    """The id that git gives this content."""
    digest = hashlib.sha1(b"blob %d\0" % len(content), usedforsecurity=False)
    digest.update(content)
    return digest.hexdigest()


def file_blob_id(file: Path) -> str:
    with file.open("rb") as stream:
        header = b"blob %d\0" % os.fstat(stream.fileno()).st_size
        digest = hashlib.sha1(header, usedforsecurity=False)
        return hashlib.file_digest(stream, lambda: digest).hexdigest()
