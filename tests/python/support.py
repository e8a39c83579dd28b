"""What the tests share: writing repositories, and running the real command on them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from codekb_extract.engine.policy import NO_GRAMMAR, reading_with

PROJECT = Path(__file__).parents[2]
FIXTURES = PROJECT / "tests" / "fixtures"


def write_files(root, files):
    """Write `files`, given by path as text or bytes."""
    for path, content in files.items():
        file = root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def git(root, *args):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    command = ["git", "-C", root, *identity, "-c", "commit.gpgsign=false", *args]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit(root, files=None):
    """Write `files` and commit all of `root`, making it a repository where it is none."""
    root.mkdir(parents=True, exist_ok=True)
    write_files(root, files or {})
    git(root, "init", "-q", "--initial-branch=main")
    git(root, "add", "-A")
    git(root, "commit", "-q", "--allow-empty", "-m", "snapshot")
    return root


def run(program, *args, cwd=None, env=None, status=0):
    """Run one of this environment's programs, and hold it to an exit status."""
    done = subprocess.run(
        [Path(sys.executable).with_name(program), *map(str, args)],
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in (env or {}).items()},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def cli(*args, **options):
    return run("codekb", *args, **options)


def build(*repositories, kb, flags=()):
    """Build a graph with no vectors. It takes seconds, so prefer the `graph` fixture."""
    cli("build", *repositories, "--kb", kb, "--no-embed", *flags)


def require(condition, reason):
    """Skip where an extra or a server is missing. CI has them all, so there it is a failure."""
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def skip_without_grammar(path):
    if NO_GRAMMAR in reading_with(path, bytes):
        pytest.skip("needs the extra `languages`")
