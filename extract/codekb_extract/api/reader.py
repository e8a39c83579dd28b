"""How a subject says which files it reads."""

import importlib
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source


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
    is_code: bool = False
    """Whether its files are programs, in which a word with no quotes is a name and no secret."""
    interpreters: tuple[str, ...] = ()
    """Globs for the program in the shebang of a script that has no extension: `python*`."""
    optional_grammar: str | None = None
    """The package of its grammar, where only the extra `languages` installs that."""

    def read(self, source: Source, facts: Facts) -> None:
        module, name = self.function.split(":")
        attrgetter(name)(_imported(module))(source, facts)


_imported = cache(importlib.import_module)
