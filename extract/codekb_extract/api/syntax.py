"""Tree-sitter trees, parsed once per file and shared by its readers."""

import importlib
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from tree_sitter import Language, Parser, Tree

from codekb_extract.api.source import Source


@cache
def grammar(name: str) -> Language:
    """The grammar that `package:function` gives, such as `tree_sitter_python:language`."""
    package, function = name.split(":")
    return Language(getattr(importlib.import_module(package), function)())


def syntax_tree(source: Source, grammar_name: str) -> Tree:
    return source.shared(_parser(grammar_name))


class Edit(NamedTuple):
    """What the parser is to read in place of a stretch of a file. It is padded if shorter."""

    start: int
    end: int
    text: bytes


def edited_tree(source: Source, grammar_name: str, edits: Iterable[Edit]) -> Tree:
    """The tree of an edited file, at the offsets of the file itself. What was added has no width.

    An edit that overlaps an earlier one is left out. The nodes have no `text`, so a query's
    predicates do not work on them.
    """
    pieces: list[bytes] = []
    data, added, position = source.data, [], 0
    for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
        if start >= position:
            pieces += data[position:start], text.ljust(end - start)
            position = end
            if len(text) > end - start:
                added.append((end, text[end - start :]))
    tree = Parser(grammar(grammar_name)).parse(b"".join([*pieces, data[position:]]))
    for start, text in added:
        row = source.line_of(start) - 1
        column = start - source.line_starts[row]
        point = row, column
        tree.edit(start, start + len(text), start, point, (row, column + len(text)), point)
    return tree


@cache
def _parser(grammar_name: str) -> Callable[[Source], Tree]:
    parser = Parser(grammar(grammar_name))
    return lambda source: parser.parse(source.data)
