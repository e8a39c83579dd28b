"""A language's two tree-sitter queries: one is run over each file, the other asked about a node."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor, QueryError

from codekb_extract.api.syntax import grammar
from codekb_extract.subjects.code.scopes import Parts

TOKEN = re.compile(r';.*|"(?:\\.|[^"\\])*"|\(\s*[#\w]*|\)|@[\w.]+')
"""A comment, a string, a parenthesis with the node type or predicate that it opens, a capture."""
PLAIN = re.compile(r";.*|\(#set![^)]*\)|\(\w+\)|@\w+\.\w+|\((?=[(\[])|[\s\[\])]")
"""The pieces of a pattern such as `([(a) (b)] @value.tuple (#set! type "tuple"))`."""
POSITION = re.compile(r"row (\d+), column (\d+)")


class Pattern(NamedTuple):
    """What a pattern's text says, which tree-sitter has no call to ask for."""

    line: int
    roots: frozenset[str]
    """The types of the nodes at which it can start."""
    captures: tuple[str, ...]
    is_plain: bool
    """Whether it asks for nothing but a node's type, so that it needs no running."""


@dataclass(slots=True)
class Rule:
    """A pattern of `rules.scm` that has matched a node."""

    name: str
    """`either` for `@value.either`."""
    node: Node
    parts: Parts
    settings: Mapping[str, str | None]


@cache
def compiled(grammar_name: str, files: tuple[Path, ...]) -> tuple[Query, list[Pattern]]:
    text = b"\n".join(file.read_bytes() for file in files)
    try:
        query = Query(grammar(grammar_name), text.decode())
    except QueryError as error:
        # tree-sitter counts rows and columns from 0, and editors count from 1.
        message = POSITION.sub(
            lambda at: f"line {int(at[1]) + 1}, column {int(at[2]) + 1}", str(error), count=1
        )
        raise ValueError(f"{files[0].name}: {message}") from error
    patterns = []
    for number in range(query.pattern_count):
        start, end = query.start_byte_for_pattern(number), query.end_byte_for_pattern(number)
        source = text[start:end].decode()
        tokens = TOKEN.findall(source)
        captures = tuple(token[1:] for token in tokens if token[0] == "@")
        line = text.count(b"\n", 0, start) + 1
        is_plain = not PLAIN.sub("", source)
        patterns.append(Pattern(line, frozenset(_roots(tokens)), captures, is_plain))
    return query, patterns


def _roots(tokens: list[str]) -> Iterator[str]:
    around: list[str] = []
    for token in tokens:
        if token[0] in '("' and not any(around) and (name := token.strip('(" \n')):
            yield name
        if token[0] == "(":
            around.append(token[1:].strip())
        elif token == ")":
            around.pop()


class Rules:
    """Finds the first pattern of a family, such as `value`, that matches at a node.

    Only the nodes that something depends on are asked about, which are few of a file's.
    """

    def __init__(self, grammar_name: str, file: Path, known: Mapping[str, frozenset[str]]) -> None:
        """`known` has the rules of each family. A language need not have the file."""
        self.node_types: dict[str, set[str]] = {family: set() for family in known}
        self._patterns: list[tuple[str, str, dict[str, str | None]]] = []
        self._plain: dict[tuple[str, str], int] = {}
        """The pattern for a family and a node type, where the first one for them is plain."""
        if not file.exists():
            return
        query, patterns = compiled(grammar_name, (file,))
        self._cursor = QueryCursor(query)
        self._cursor.set_max_start_depth(0)
        for number, pattern in enumerate(patterns):
            main = next((capture for capture in pattern.captures if "." in capture), "")
            family, _, name = main.partition(".")
            if name not in known.get(family, ()):
                rules = " ".join(f"@{f}.{n}" for f, names in known.items() for n in sorted(names))
                raise ValueError(f"{file.name}, line {pattern.line}: expected one of {rules}")
            for root in pattern.roots - self.node_types[family] if pattern.is_plain else ():
                self._plain[family, root] = number
            self.node_types[family] |= pattern.roots
            self._patterns.append((family, name, query.pattern_settings(number)))

    def match(self, family: str, node: Node) -> Rule | None:
        """A pattern that matches several times, as for each item of a list, has all their parts."""
        if (kind := node.type) not in self.node_types[family]:
            return None
        if (plain := self._plain.get((family, kind))) is not None:
            _, name, settings = self._patterns[plain]
            return Rule(name, node, {}, settings)
        best, parts = len(self._patterns), Parts()
        for number, captured in self._cursor.matches(node):
            if number == best:
                for capture, nodes in captured.items():
                    parts.setdefault(capture, []).extend(nodes)
            elif number < best and self._patterns[number][0] == family:
                best, parts = number, captured
        if not parts:
            return None
        _, name, settings = self._patterns[best]
        return Rule(name, node, parts, settings)
