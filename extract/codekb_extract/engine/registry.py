"""Find the subjects, and the readers that a file gets."""

import fnmatch
import importlib
import pkgutil
import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import Any

from codekb_extract.api.reader import Reader

SUBJECTS = "codekb_extract.subjects"
"""The package whose sub-packages plug into the engine, which knows none of them by name."""


@cache
def subjects() -> list[ModuleType]:
    found = pkgutil.iter_modules(importlib.import_module(SUBJECTS).__path__, f"{SUBJECTS}.")
    return [importlib.import_module(module.name) for module in found]


@cache
def hooks(name: str) -> list[Callable[..., Any]]:
    """The function of this name of each subject that has one."""
    return [getattr(subject, name) for subject in subjects() if hasattr(subject, name)]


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
