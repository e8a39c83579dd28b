"""A quick look at everything that a build depends on, without reading a source file."""

import hashlib
import os
import sys
import time
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from codekb_extract.engine.registry import hooks
from codekb_extract.files.fileset import Entry, FileSet, find_files
from codekb_extract.files.plan import Plan
from codekb_extract.files.revisit import revisited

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
    fingerprint: str

    @property
    def file_count(self) -> int:
        return sum(len(file_set.entries) for file_set in self.file_sets.values())


def survey(plan: Plan) -> Survey:
    return _survey_of(plan, {r.name: find_files(r, plan.kb_dir) for r in plan.repositories})


def survey_again(last: Survey, plan: Plan, written: Collection[Path]) -> Survey:
    """The same as `survey`, if only the `written` paths have changed since the `last` one."""
    roots = [repository.root for repository in plan.repositories]
    if plan != last.plan or not all(any(map(path.is_relative_to, roots)) for path in written):
        return survey(plan)
    file_sets = {}
    for repository in plan.repositories:
        name, root = repository.name, repository.root
        own = (path.relative_to(root).as_posix() for path in written if path.is_relative_to(root))
        found = revisited(last.file_sets[name], root, own)
        file_sets[name] = found or find_files(repository, plan.kb_dir)
    return _survey_of(plan, file_sets)


def _survey_of(plan: Plan, file_sets: dict[str, FileSet]) -> Survey:
    states = [state(plan) for state in hooks("state")]
    structure = [(s.clones, s.problems, len(s.entries)) for s in file_sets.values()]
    seen = (extractor_version(), plan.repositories, structure, states)
    digest = hashlib.sha256(ascii(seen).encode())
    for file_set in file_sets.values():
        _let_clock_tick(file_set.entries)
        digest.update("".join([f"{e.path}\0{e.signature}\0" for e in file_set.entries]).encode())
    return Survey(plan, file_sets, digest.hexdigest())


def _let_clock_tick(entries: Iterable[Entry]) -> None:
    # A file that changed within the clock's last tick could change again and keep its times.
    # Once the tick is over, whoever reads the file next sees all that its signature stands for.
    long_ago = time.time_ns() - 2 * SECOND
    for changed_ns in {entry.changed_ns for entry in entries if entry.changed_ns > long_ago}:
        tick = SECOND // 100 if changed_ns % SECOND else 2 * SECOND
        if 0 <= (age := time.time_ns() - changed_ns) < tick:
            time.sleep((tick - age) / SECOND)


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
    code = hash_files(files_under(package, (".py", ".scm", ".stub", ".toml")))
    return hashlib.sha256(f"{code}{sorted(releases)}".encode()).hexdigest()[:16]


def files_under(folder: Path | str, endings: tuple[str, ...]) -> Iterator[str]:
    for entry in os.scandir(folder):
        if entry.name.endswith(endings):
            yield entry.path
        elif entry.name != "__pycache__" and entry.is_dir():
            yield from files_under(entry.path, endings)


def hash_files(files: Iterable[Path | str]) -> str:
    digest = hashlib.sha256()
    for file in sorted(files, key=lambda file: str(file).split(os.sep)):
        with open(file, "rb", buffering=0) as stream:
            digest.update(os.fsencode(os.path.basename(file)) + b"\0" + stream.readall())
    return digest.hexdigest()
