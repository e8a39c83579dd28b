"""Tree-sitter trees, parsed once per file and shared by its readers."""

import importlib
from collections.abc import Callable
from functools import cache

from tree_sitter import Language, Parser, Tree

from codekb_extract.api.source import Source


@cache
def grammar(name: str) -> Language:
    """The grammar that `package:function` gives, such as `tree_sitter_python:language`."""
    package, function = name.split(":")
    return Language(getattr(importlib.import_module(package), function)())


def syntax_tree(source: Source, grammar_name: str) -> Tree:
    return source.shared(_parser(grammar_name))


@cache
def _parser(grammar_name: str) -> Callable[[Source], Tree]:
    parser = Parser(grammar(grammar_name))
    return lambda source: parser.parse(source.data)
