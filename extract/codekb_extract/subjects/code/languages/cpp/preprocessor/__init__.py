"""Parses a file without running the preprocessor, whose input is in other files.

What the grammar would trip over is overwritten in place, so that every offset stays true.
"""

import re
from typing import NamedTuple

from tree_sitter import Parser, Tree

from codekb_extract.api.source import Source
from codekb_extract.api.syntax import grammar
from codekb_extract.subjects.code.languages.cpp.preprocessor import gaps, namespaces, objc
from codekb_extract.subjects.code.languages.cpp.preprocessor.declarations import Declarations
from codekb_extract.subjects.code.languages.cpp.preprocessor.directives import (
    Outline,
    c_outline,
    cpp_outline,
)
from codekb_extract.subjects.code.languages.cpp.preprocessor.tokens import Tokens

C_GRAMMAR, CPP_GRAMMAR = "tree_sitter_c:language", "tree_sitter_cpp:language"
OBJC_GRAMMAR = "tree_sitter_objc:language"
KERNEL_LAUNCH = re.compile(r"(?<!operator)<<<[^;{}]*?>>>(?=\s*\()")


class Parsed(NamedTuple):
    outline: Outline
    tokens: Tokens
    tree: Tree
    broken: list[int]
    """The start of each function's body that could not be parsed."""


def parse_c(source: Source) -> Parsed:
    return _parse(source, C_GRAMMAR)


def parse_cpp(source: Source) -> Parsed:
    return _parse(source, CPP_GRAMMAR)


def parse_objc(source: Source) -> Parsed:
    return _parse(source, OBJC_GRAMMAR)


def _without_directives(source: Source, *, is_cpp: bool) -> tuple[Outline, Tokens]:
    found = source.shared(cpp_outline if is_cpp else c_outline)
    code, data = found.code, bytearray(source.data)
    blanks = [*found.blanks]
    if "<<<" in code:
        blanks += [launch.span() for launch in KERNEL_LAUNCH.finditer(code)]
        code = KERNEL_LAUNCH.sub(lambda launch: " " * len(launch[0]), code)
    for start, end in blanks:
        data[start:end] = b" " * (end - start)
    code = gaps.unwrap_parameters(code, data)
    if is_cpp and "NAMESPACE" in code:
        code = namespaces.expand(code, data)
    return found, Tokens(code, data)


def _parse(source: Source, grammar_name: str) -> Parsed:
    is_cpp = grammar_name == CPP_GRAMMAR
    found, tokens = _without_directives(source, is_cpp=is_cpp)
    gaps.join_strings(tokens)
    if is_cpp:
        gaps.mend_cpp(tokens)
    if grammar_name == OBJC_GRAMMAR:
        objc.tidy(tokens, found.comments)
    else:
        Declarations(tokens, is_cpp=is_cpp).tidy(0, tokens.count)
    parser = Parser(grammar(grammar_name))
    tree = parser.parse(bytes(tokens.data))
    broken = _blank_broken_bodies(parser, tree, tokens) if tree.root_node.has_error else []
    return Parsed(found, tokens, parser.parse(bytes(tokens.data)) if broken else tree, broken)


def _blank_broken_bodies(parser: Parser, tree: Tree, tokens: Tokens) -> list[int]:
    """An error that makes the parser miss a function's end would cost all that follows."""
    broken = []
    for start, end in tokens.bodies:
        node = tree.root_node.descendant_for_byte_range(start, end)
        if node and node.byte_range == (start, end) and node.type == "compound_statement":
            continue
        if parser.parse(b"void f()" + tokens.data[start:end]).root_node.has_error:
            tokens.data[start + 1 : end - 1] = b" " * (end - start - 2)
            tokens.invocations.append((start, end))
            broken.append(start)
    return broken
