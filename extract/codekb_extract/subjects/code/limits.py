"""What makes a file unfit to be read whole. The limits lie above what people write."""

from tree_sitter import Node

from codekb_extract.api.source import Source

MAX_DEPTH = 1500
"""Levels of the syntax tree. A chain of calls takes two for each call."""
MINIFIED_LINE_BYTES = 5000
MINIFIED_STATEMENTS_PER_LINE = 50


def is_minified(source: Source) -> bool:
    """Whether most of the file is very long lines of code. Long lines of data are fine."""
    if len(source.data) < MINIFIED_LINE_BYTES * 2:
        return False
    packed = sum(
        len(line)
        for line in source.data.split(b"\n")
        if len(line) > MINIFIED_LINE_BYTES
        and line.count(b";") + line.count(b"){") > MINIFIED_STATEMENTS_PER_LINE
        and line.count(b"(") > MINIFIED_STATEMENTS_PER_LINE
    )
    return packed > len(source.data) / 2


def too_deep(root: Node) -> Node | None:
    """A node below `MAX_DEPTH`, if there is one. Only large subtrees can hold it."""
    pending = [(root, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > MAX_DEPTH:
            return node
        room = MAX_DEPTH - depth
        pending.extend((c, depth + 1) for c in node.children if c.descendant_count > room)
    return None


def first_error(root: Node) -> Node:
    """The innermost node at the first syntax error."""
    node = root
    while child := next((child for child in node.children if child.has_error), None):
        node = child
    return node
