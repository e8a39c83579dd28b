"""Small questions about a syntax tree and the text around a node."""

import re
from collections.abc import Collection, Iterator

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import DeclarationPass


def children_of(node: Node | None, *types: str) -> list[Node]:
    return [child for child in node.named_children if child.type in types] if node else []


def child_of(node: Node | None, *types: str) -> Node | None:
    return next(iter(children_of(node, *types)), None)


def field_of(node: Node | None, name: str) -> Node | None:
    return node.child_by_field_name(name) if node else None


def parent_type(node: Node) -> str:
    return parent.type if (parent := node.parent) else ""


def within(node: Node | None, types: Collection[str]) -> Iterator[Node]:
    """The outermost nodes of some types, from `node` down, in source order."""
    waiting = [node] if node else []
    while waiting:
        node = waiting.pop()
        if node.type in types:
            yield node
        else:
            waiting += reversed(node.named_children)


def lines_above(reader: DeclarationPass, position: int, mark: re.Pattern[str]) -> str | None:
    """The comment lines right above a position, for a grammar that hangs comments elsewhere."""
    data, lines = reader.data, []
    end = data.rfind(b"\n", 0, position)
    while end > 0:
        start = data.rfind(b"\n", 0, end)
        line = reader.text_between(start + 1, end).strip()
        if not (found := mark.match(line)):
            break
        lines.append(line[found.end() :])
        end = start
    return "\n".join(reversed(lines)).strip() or None
