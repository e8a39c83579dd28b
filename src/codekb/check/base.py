"""A repository's settings as a commit has them, so that a change cannot set its own rules."""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from codekb.errors import InputError
from codekb_extract.files import git
from codekb_extract.files.plan import Repository, open_repository
from codekb_extract.files.settings import FILE_NAME, load_settings


def repository_at(root: Path, commit: str, kb_dir: Path) -> Repository:
    shared = kb_dir / FILE_NAME
    contents = {kb_dir: _graph_settings(root, commit, shared), root: _file(root, commit, FILE_NAME)}
    with tempfile.TemporaryDirectory() as scratch:
        # The copies lie as the originals do, since the graph's file names repositories by path.
        prefix = os.path.realpath(scratch)
        table, moved = (os.fsencode(f'repositories."{start}/') for start in ("", prefix))
        for folder, content in contents.items():
            os.makedirs(f"{prefix}{folder}", exist_ok=True)
            Path(f"{prefix}{folder}", FILE_NAME).write_bytes(content.replace(table, moved))
        try:
            settings = load_settings(Path(f"{prefix}{root}"), Path(f"{prefix}{kb_dir}"))
        except InputError as error:
            raise InputError(f"at {commit[:8]}, {str(error).replace(prefix, '')}") from None
    return replace(open_repository(root, None, {"repo": settings.repo or ""}), settings=settings)


def _graph_settings(root: Path, commit: str, file: Path) -> bytes:
    """Unless git tracks this file, it is no part of any change, and counts as it is."""
    if file.is_relative_to(root):
        name = file.relative_to(root).as_posix()
        if git.git(root, "--literal-pathspecs", "ls-files", f"--with-tree={commit}", "--", name):
            return _file(root, commit, name)
    return file.read_bytes() if file.is_file() else b""


def _file(root: Path, commit: str, name: str) -> bytes:
    """A file's content at the commit, through any link; empty where there is none."""
    if not git.git(root, "--literal-pathspecs", "ls-tree", commit, "--", name):
        return b""
    prefix = git.ask(root, "rev-parse", "--show-prefix")
    request = os.fsencode(f"{commit}:{prefix}{name}\n")
    answer = git.git(root, "cat-file", "--batch", "--follow-symlinks", stdin=request)
    header, _, content = answer.partition(b"\n")
    if b" blob " not in header:
        raise InputError(f"git cannot read {name} at {commit[:8]}, which holds the gate's rules")
    return content[:-1]
