"""Loops over a literal table, as in `routes.forEach((r) => app.use(r.path, r.router))`."""

from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.frameworks.terms import UNKNOWN, Term
from codekb_extract.subjects.frameworks.values import Values

LOOPS = ("for_statement", "for_in_statement")
MAX_ROUNDS = 200


def rounds(reader: Language, values: Values, call: Node) -> list[dict[str, Term]]:
    """What the variables of the loop around a call hold in each round, if that is known."""
    target, items = _loop_around(reader, call)
    table = values.local_value(values.of(items)) if items else None
    if table and table.kind == "either":
        table = table.parts[0]  # The others are its declared type.
    if target is None or table is None or table.kind != "list" or len(table.parts) > MAX_ROUNDS:
        return []
    return [dict(_unpacked(reader, target, item)) for item in table.parts]


def _loop_around(reader: Language, call: Node) -> tuple[Node | None, Node | None]:
    """The target and the collection."""
    node = call.parent
    while node and node.type not in LOOPS and node.id not in reader.functions:
        node = node.parent
    if node is None:
        return None, None
    if node.type in LOOPS:
        return node.child_by_field_name("left"), node.child_by_field_name("right")
    taker = node.parent and node.parent.parent
    callee = taker and taker.child_by_field_name("function")
    if not callee or not reader.text(callee).endswith(".forEach"):
        return None, None
    target = node.child_by_field_name("parameter")
    if listed := reader.children(node.child_by_field_name("parameters")):
        target = listed[0].child_by_field_name("pattern") or listed[0]
    return target, callee.child(0)


def _unpacked(reader: Language, target: Node, item: Term) -> Iterator[tuple[str, Term]]:
    pieces = reader.children(target)
    if not pieces:
        yield reader.text(target), item
    elif target.type == "object_pattern":
        fields = dict(zip(item.keys, item.parts, strict=False))
        for name in map(reader.text, pieces):
            yield name, fields.get(name) or Term(UNKNOWN)
    elif item.kind == "list":
        for piece, part in zip(pieces, item.parts, strict=False):
            yield from _unpacked(reader, piece, part)
