"""`#if` branches. All are read where they parse side by side, since any may be the one built."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from tree_sitter import Parser, Tree

from codekb_extract.api.source import Source
from codekb_extract.api.syntax import grammar

GRAMMAR = "tree_sitter_c_sharp:language"
DIRECTIVE = re.compile(rb"(?m)^[ \t]*#[ \t]*(if|elif|else|endif|define|undef)\b([^\n/]*).*")
TOKEN = re.compile(r"\w+|&&|\|\||[!=]=|[!()]")
NOT_CODE = re.compile(
    rb"""//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|(?m:^[ \t]*#.*)"""
)
NOT_NEWLINE = re.compile(rb"[^\n]")
OPERATORS = (("||",), ("&&",), ("==", "!="))
"""From the loosest to the tightest."""


@dataclass(slots=True)
class Branch:
    start: int
    end: int
    is_default: bool
    """Whether its `#if` picks it when only the file itself defines symbols."""


class Parsed(NamedTuple):
    data: bytes
    """The source, with blanks for the directives and for the branches that were left out."""
    tree: Tree
    branches: list[Branch]
    left_out: list[Branch]


def preprocess(source: Source) -> Parsed:
    """Parse as many branches as make one program: all, those that stand alone, or the defaults."""
    parser = Parser(grammar(GRAMMAR))
    directives = list(DIRECTIVE.finditer(source.data))
    code = _blank(source.data, (directive.span() for directive in directives))
    branches = list(_branches(directives, len(code)))

    def without(left_out: list[Branch]) -> Parsed:
        data = _blank(code, ((branch.start, branch.end) for branch in left_out))
        return Parsed(data, parser.parse(data), branches, left_out)

    parsed = without([])
    others = [branch for branch in branches if not branch.is_default]
    if not (others and parsed.tree.root_node.has_error):
        return parsed
    fragments = [branch for branch in others if not _stands_alone(code[branch.start : branch.end])]
    parsed = without(fragments)
    if parsed.tree.root_node.has_error and len(fragments) < len(others):
        defaults = without(others)
        return parsed if defaults.tree.root_node.has_error else defaults
    return parsed


def _blank(data: bytes, spans: Iterable[tuple[int, int]]) -> bytes:
    blanked = bytearray(data)
    for start, end in spans:
        blanked[start:end] = NOT_NEWLINE.sub(b" ", data[start:end])
    return bytes(blanked)


def _stands_alone(text: bytes) -> bool:
    """Whether `text` looks like whole statements, members or attributes."""
    code = NOT_CODE.sub(b"", text).strip()
    is_balanced = code.count(b"{") == code.count(b"}") and code.count(b"(") == code.count(b")")
    return not code or (is_balanced and code.endswith((b";", b"}", b"]")))


def _branches(directives: list[re.Match[bytes]], end: int) -> Iterator[Branch]:
    defined = {"true"}
    open_groups: list[list[Branch]] = []
    for directive in directives:
        keyword, condition = directive[1].decode(), directive[2].decode(errors="replace").strip()
        if keyword in ("define", "undef"):
            if all(group[-1].is_default for group in open_groups):
                (defined.add if keyword == "define" else defined.discard)(condition)
            continue
        if keyword == "if":
            open_groups.append([])
        elif open_groups:
            open_groups[-1][-1].end = directive.start()
        else:
            continue
        if keyword == "endif":
            open_groups.pop()
            continue
        group = open_groups[-1]
        holds = keyword == "else" or _holds(TOKEN.findall(condition)[::-1], defined)
        group.append(Branch(directive.end(), end, holds and not any(b.is_default for b in group)))
        yield group[-1]


def _holds(tokens: list[str], defined: set[str], level: int = 0) -> bool:
    """Evaluate a condition, whose tokens come last first and are used up."""
    if level == len(OPERATORS):
        token = tokens.pop() if tokens else ""
        if token == "!":
            return not _holds(tokens, defined, level)
        if token != "(":
            return token in defined
        value = _holds(tokens, defined)
        del tokens[-1:]
        return value
    value = _holds(tokens, defined, level + 1)
    while tokens and tokens[-1] in OPERATORS[level]:
        operator, other = tokens.pop(), _holds(tokens, defined, level + 1)
        results = {"||": value or other, "&&": value and other, "==": value == other}
        value = results.get(operator, value != other)
    return value
