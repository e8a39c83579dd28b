"""A quick look at everything that a build depends on, without reading a source file."""

import hashlib
import os
import sys
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from codekb_extract.engine.registry import hooks
from codekb_extract.files.fileset import FileSet, find_files
from codekb_extract.files.plan import Plan

SECOND = 10**9
PARSERS = (
    "tree_sitter",
    "dekobon_tree_sitter",
    "graphql_core",
    "proto_schema_parser",
    "sqlglot",
    "pyromark",
    "pypdf",
    "selectolax",
    "packaging",
    "ada_url",
    "tomli",
    "chardet",
)


@dataclass(frozen=True)
class Survey:
    plan: Plan
    file_sets: dict[str, FileSet]
    """By repository name."""
    signatures: dict[tuple[str, str], str]
    """By repository name and path: a string that changes when the file does."""
    fingerprint: str


def survey(plan: Plan) -> Survey:
    file_sets = {r.name: find_files(r, plan.kb_dir) for r in plan.repositories}
    signatures = {
        (repo, entry.path): _settled_signature(entry.status)
        for repo, file_set in file_sets.items()
        for entry in file_set.entries
    }
    states = [state(plan) for state in hooks("state")]
    structure = [(file_set.clones, file_set.problems) for file_set in file_sets.values()]
    seen = (extractor_version(), plan.repositories, structure, signatures, states)
    return Survey(plan, file_sets, signatures, hashlib.sha256(ascii(seen).encode()).hexdigest())


def signature(status: os.stat_result) -> str:
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}:{status.st_ino}"


def _settled_signature(status: os.stat_result) -> str:
    # A file that changed within the clock's last tick could change again and keep its times.
    # Once the tick is over, whoever reads the file next sees all that this signature stands for.
    tick = SECOND // 100 if status.st_ctime_ns % SECOND else 2 * SECOND
    if 0 <= (age := time.time_ns() - status.st_ctime_ns) < tick:
        time.sleep((tick - age) / SECOND)
    return signature(status)


@cache
def extractor_version() -> str:
    """A hash of the extractor's code and of the releases of its parsers."""
    package = Path(__file__).parents[1]
    releases = {
        name
        for folder in sys.path
        if os.path.isdir(folder)
        for name in os.listdir(folder)
        if name.endswith(".dist-info") and name.startswith(PARSERS)
    }
    code = hash_files(_code_files(str(package)))
    return hashlib.sha256(f"{code}{sorted(releases)}".encode()).hexdigest()[:16]


def _code_files(folder: str) -> Iterator[str]:
    for entry in os.scandir(folder):
        if entry.name.endswith((".py", ".scm", ".stub", ".toml")):
            yield entry.path
        elif entry.name != "__pycache__" and entry.is_dir():
            yield from _code_files(entry.path)


def hash_files(files: Iterable[Path | str]) -> str:
    digest = hashlib.sha256()
    for file in sorted(files, key=lambda file: str(file).split(os.sep)):
        with open(file, "rb", buffering=0) as stream:
            digest.update(os.fsencode(os.path.basename(file)) + b"\0" + stream.readall())
    return digest.hexdigest()
