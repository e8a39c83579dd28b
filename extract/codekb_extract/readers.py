"""Which readers a file gets.

Each sub-package of `codekb_extract` is a subject. It is found by being there, and may export
`READERS`, `collect(run)` and `state(plan)`: see docs/architecture.md.
"""

import fnmatch
import importlib
import pkgutil
import re
from collections import defaultdict
from functools import cache
from operator import attrgetter
from types import ModuleType
from typing import NamedTuple

import codekb_extract
from codekb_extract.facts import Facts
from codekb_extract.source import Source


class Reader(NamedTuple):
    """Turns one file's content into facts. A file gets every reader that matches it."""

    name: str
    patterns: tuple[str, ...]
    """Globs for the end of a path, in any letter case: `*.py`, `go.mod`, `docs/*.txt`."""
    function: str
    """`module:function` or `module:Class.method`, given a Source and Facts. Imported late."""
    language: str | None = None
    binary: bool = False
    """Whether it reads `Source.raw`, with no decoding."""

    def read(self, source: Source, facts: Facts) -> None:
        module, name = self.function.split(":")
        attrgetter(name)(_imported(module))(source, facts)


_imported = cache(importlib.import_module)


@cache
def subjects() -> list[ModuleType]:
    found = pkgutil.iter_modules(codekb_extract.__path__, "codekb_extract.")
    return [importlib.import_module(module.name) for module in found if module.ispkg]


@cache
def all_readers() -> dict[str, Reader]:
    return {r.name: r for subject in subjects() for r in getattr(subject, "READERS", ())}


def readers_for(path: str) -> tuple[str, ...]:
    """The names of the readers that match `path`."""
    path = "/" + path.lower()
    extension = path.rpartition(".")[2]
    matching = {name for pattern, name in _patterns_ending(path[-3:]) if pattern.match(path)}
    return tuple(sorted(matching.union(_index()[0].get(extension, ()))))


@cache
def _patterns_ending(tail: str) -> list[tuple[re.Pattern[str], str]]:
    """The patterns that a path with these last letters might match, each with its reader."""
    return [(p, name) for ending, p, name in _index()[1] if tail.endswith(ending[-len(tail) :])]


@cache
def _index() -> tuple[dict[str, set[str]], list[tuple[str, re.Pattern[str], str]]]:
    """Readers by extension, and each other pattern with the plain text that it ends in."""
    by_extension: dict[str, set[str]] = defaultdict(set)
    by_pattern = []
    for reader in all_readers().values():
        for pattern in map(str.lower, reader.patterns):
            if re.fullmatch(r"\*\.\w+", pattern):
                by_extension[pattern[2:]].add(reader.name)
            else:
                ending = re.split(r"[*?\]]", pattern)[-1]
                regex = re.compile(fnmatch.translate(f"*/{pattern}"))
                by_pattern.append((ending, regex, reader.name))
    return by_extension, by_pattern
