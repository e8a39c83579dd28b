"""What Groovy and Kotlin have in common: tokens, brackets, statements and chains of calls."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

TOKEN = re.compile(
    r"(?P<skipped>[^\S\n]+|\\\n|//[^\n]*|\A#![^\n]*|/\*.*?\*/)"
    r"|(?P<end>[\n;])"
    r"|(?P<quote>\"\"\"|\"|'''|'|\$/)"
    r"|(?P<name>\d[\w.]*|\w+|`[^`\n]+`)"
    r"|(?P<open>[(\[{])|(?P<close>[)\]}])"
    r"|(?P<symbol>[?*]\.|\?:|->|::|<<|&&|\|\||!!|\+\+|--|[=!]=[=~]?|=~|[-+<>]=|.)",
    re.DOTALL,
)
SLASHY_STRING = re.compile(r"/(?>(?:\\.|[^/\\\n])+)/")
PLAIN_TEXT = {
    '"': re.compile(r'(?>(?:\\.|[^"\\$\n]|\$(?![{A-Za-z_]))*)', re.DOTALL),
    '"""': re.compile(r'(?>(?:\\\$|[^"$]|"(?!""(?!"))|\$(?![{A-Za-z_]))*)'),
    "'": re.compile(r"(?>(?:\\.|[^'\\\n])*)", re.DOTALL),
    "'''": re.compile(r"(?>(?:[^']|'(?!''))*)"),
    "$/": re.compile(r"(?>(?:[^/]|/(?!\$))*)"),
}
INTERPOLATED_NAME = {False: re.compile(r"\$\w+(\.[A-Za-z_]\w*)*"), True: re.compile(r"\$\w+")}
CLOSERS = {"(": ")", "[": "]", "{": "}", "$/": "/$"}
DOTS = (".", "?.", "*.")
CONTINUES_AFTER = {*DOTS, ",", "=", "+=", "+", "<<", "?", ":", "?:", "&&", "||"}
CONTINUES_BEFORE = {*DOTS, "?", ":", "?:", "&&", "||", "{", "else"}


class Node(NamedTuple):
    kind: str
    """`name`, `string`, `text` (within a string), `end`, an opening bracket, or the symbol."""
    text: str
    line: int
    children: Sequence["Node"] = ()

    @property
    def word(self) -> str:
        """A name's text, and the kind of any other node."""
        return self.text if self.kind == "name" else self.kind


Nodes = Sequence[Node]


class Call(NamedTuple):
    """One link of a chain such as `a.b(c) { d }`."""

    head: Node
    arguments: list[Nodes] | None = None
    block: Node | None = None

    @property
    def name(self) -> str:
        return self.head.text.strip("'\"") if self.head.kind in ("name", "string") else ""


class Parser:
    """Nests a script's tokens by their brackets. `error` is the first fault and its line."""

    def __init__(self, text: str, is_kotlin: bool) -> None:
        self._text, self._is_kotlin, self._at = text, is_kotlin, 0
        self._line_ends = [found.start() for found in re.finditer("\n", text)]
        self.error: tuple[str, int] | None = None
        self.nodes = self._nodes(None)

    def _nodes(self, opener: str | None) -> list[Node]:
        nodes: list[Node] = []
        opened = self._at - 1
        while token := TOKEN.match(self._text, self._at):
            kind, text, start, self._at = token.lastgroup, token[0], token.start(), token.end()
            if kind == "close":
                if opener and text == CLOSERS[opener]:
                    return nodes
                self._fail(f"unexpected {text}", start)
            elif kind == "open":
                nodes.append(self._node(text, start, self._nodes(text)))
            elif kind == "quote":
                nodes.append(self._node("string", start, list(self._string_parts(text))))
            elif text == "/" and self._text.startswith("*", self._at):
                self._fail("a comment is never closed", start)
                self._at = len(self._text)
            elif text == "/" and (slashy := self._slashy_string(nodes, start)):
                self._at = slashy.end()
                nodes.append(self._node("regex", start))
            elif kind == "name":
                nodes.append(Node("name", text.strip("`"), self._line(start)))
            elif kind != "skipped" and text != "!!":
                nodes.append(self._node("end" if kind == "end" else text, start))
        if opener:
            self._fail(f"{opener} is never closed", opened)
        return nodes

    def _slashy_string(self, before: Nodes, start: int) -> re.Match[str] | None:
        """After an operand a slash divides. Elsewhere it starts one of Groovy's patterns."""
        divides = before and before[-1].kind in ("name", "string", "(", "[")
        return None if divides else SLASHY_STRING.match(self._text, start)

    def _string_parts(self, quote: str) -> Iterator[Node]:
        closer = CLOSERS.get(quote, quote)
        while plain := PLAIN_TEXT[quote].match(self._text, self._at):
            start = self._at = plain.end()
            yield self._node("text", plain.start())
            if self._text.startswith("${", start):
                self._at += 2
                yield self._node("{", start + 1, self._nodes("{"))
            elif name := INTERPOLATED_NAME[self._is_kotlin].match(self._text, start):
                self._at = name.end()
                yield self._node("{", start, Parser(name[0][1:], self._is_kotlin).nodes)
            else:
                break
        if self._text.startswith(closer, self._at):
            self._at += len(closer)
        else:
            self._fail("a string is never closed", self._at)

    def _node(self, kind: str, start: int, children: Nodes = ()) -> Node:
        return Node(kind, self._text[start : self._at], self._line(start), children)

    def _line(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1

    def _fail(self, reason: str, offset: int) -> None:
        self.error = self.error or (reason, self._line(offset))


def statements(nodes: Nodes) -> Iterator[Nodes]:
    """A line's end closes a statement, unless either side of it is incomplete."""
    current: list[Node] = []
    has_ended = False
    for node in nodes:
        if node.kind == "end":
            has_ended = bool(current) and not _is_incomplete(current)
            continue
        if has_ended and node.word not in CONTINUES_BEFORE:
            yield current
            current = []
        has_ended = False
        current.append(node)
    if current:
        yield current


def _is_incomplete(nodes: Nodes) -> bool:
    last = [node.word for node in nodes[-2:]]
    return nodes[0].word != "import" and (last[-1] in CONTINUES_AFTER or last == ["if", "("])


def split(nodes: Nodes, separator: str) -> list[Nodes]:
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if node.word == separator:
            parts.append([])
        elif node.kind != "end":
            parts[-1].append(node)
    return [part for part in parts if part]


def chain(nodes: Nodes) -> tuple[list[Call], Nodes]:
    """The chain of calls at the start of `nodes`, and what follows it. `a["b"]` reads as `a.b`."""
    calls, at = [Call(nodes[0])], 1
    while at < len(nodes):
        node, last = nodes[at], calls[-1]
        if node.kind in DOTS and at + 1 < len(nodes):
            at += 1
            calls.append(Call(nodes[at]))
        elif node.kind == "(" and last.arguments is None:
            calls[-1] = last._replace(arguments=split(node.children, ","))
        elif node.kind == "{" and last.block is None:
            calls[-1] = last._replace(block=node)
        elif node.kind == "[" and [child.kind for child in node.children] == ["string"]:
            calls.append(Call(node.children[0]))
        elif node.kind == "<" and (length := _type_arguments(nodes[at : at + 20])):
            at += length - 1
        else:
            break
        at += 1
    return calls, nodes[at:]


def _type_arguments(nodes: Nodes) -> int:
    """How many nodes a leading `<T>` takes."""
    depth = 0
    for length, node in enumerate(nodes, 1):
        if node.kind not in ("<", ">", "name", ".", ",", "*", "?"):
            break
        depth += {"<": 1, ">": -1}.get(node.kind, 0)
        if not depth:
            return length
    return 0


def written(nodes: Nodes) -> str:
    """The nodes' text on one line, cut to a length that suits a message."""
    return " ".join("".join(node.text[:100] for node in nodes[:40]).split())[:100]
