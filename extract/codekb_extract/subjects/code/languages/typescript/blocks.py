"""Blocks, each of which opens a scope unless it is the body of a declaration."""

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Parts


class Blocks:
    def __init__(self, reader: Language) -> None:
        self._reader = reader
        self._bodies: set[int] = set()

    def share_scope(self, body: Node) -> None:
        """The body of a function or a namespace opens no scope beside that of its owner."""
        self._bodies.add(body.id)

    def declare_block(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self._bodies:
            self._reader.open_scope(node)
