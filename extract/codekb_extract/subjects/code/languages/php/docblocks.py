"""PHPDoc comments: what each stands above, and its tags."""

import re
from collections import defaultdict
from typing import NamedTuple

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import DeclarationPass
from codekb_extract.subjects.code.descriptions import comment_text
from codekb_extract.subjects.code.scopes import Parts

SPACE = re.compile(rb"\s*")
TAG = re.compile(r"(?<![\w{])@(psalm-|phpstan-)?([a-zA-Z][\w-]*)[ \t]*")
TYPE_PIECE = re.compile(r"\s*[|&]\s*(?![$.\s])|\):\s*|[<({\[]|[>)}\]]|\s+|[^\s|&<>(){}\[\]]+")
SYNONYMS = {
    **{f"template-{word}": word for word in ("extends", "implements", "use")},
    **dict.fromkeys(("template-covariant", "template-contravariant"), "template"),
    **dict.fromkeys(("property-read", "property-write"), "property"),
}
VARIABLE = re.compile(r"[\s&.]*(\$\w+)")
MAX_TAG_CHARACTERS = 2000


def split_type(text: str) -> tuple[str, str]:
    """The type that a tag's text starts with, which may have spaces in it, and the rest."""
    depth = end = 0
    while piece := TYPE_PIECE.match(text, end):
        mark = piece[0][0]
        if depth <= 0 and piece[0].isspace():
            break
        depth += (mark in "<({[") - (mark in ">)}]")
        end = piece.end()
    return text[:end], text[end:]


class Docblock(NamedTuple):
    text: str
    tags: dict[str, list[str]]
    """The text after each tag. That of an analyser's own tag comes first, as it says more."""

    def all(self, tag: str) -> list[str]:
        return self.tags.get(tag, [])

    def type(self, tag: str, variable: str = "") -> str:
        """The type that a tag gives, where it names that variable or none."""
        for text in self.all(tag):
            written, rest = split_type(text)
            named = VARIABLE.match(rest) if variable else None
            if named[1] == variable if named else tag != "param":
                return written
        return ""


NO_DOCBLOCK = Docblock("", {})


class Docblocks:
    def __init__(self, reader: DeclarationPass) -> None:
        self._reader = reader
        self._by_position: dict[int, Docblock] = {}

    def declare_docblock(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        text = comment_text([reader.text(node)]) or ""
        tags: dict[str, list[str]] = defaultdict(list)
        pieces = TAG.split(text)
        for tool, name, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            texts = tags[SYNONYMS.get(name, name)]
            texts.insert(
                0 if tool and name != "template" else len(texts), rest[:MAX_TAG_CHARACTERS]
            )
        gap = SPACE.match(reader.data, node.end_byte)
        self._by_position[node.start_byte] = docblock = Docblock(text, tags)
        self._by_position[gap.end() if gap else node.end_byte] = docblock

    def of(self, node: Node) -> Docblock:
        """The comment right above a node, or the one that it is."""
        return self._by_position.get(node.start_byte, NO_DOCBLOCK)
