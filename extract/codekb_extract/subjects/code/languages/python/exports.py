"""`__all__`, which says what a star import takes from a module."""

import builtins
import re
from collections.abc import Iterator

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.languages.python.syntax import SEQUENCES
from codekb_extract.subjects.code.tables import ExportList

ALL = "__all__"
JOINERS = {*SEQUENCES, "binary_operator", "list_splat", "parenthesized_expression", "argument_list"}
COPIERS = {"list", "sorted", "tuple"}


def write_export_list(reader: EvaluationPass) -> None:
    """Where `__all__` is computed, the names count that no built-in could be taken for."""
    if ALL not in reader.scopes[0].bindings:
        return
    names: set[str] = set()
    has_imported = is_computed = False
    for verb, value in _export_edits(reader):
        items = list(_items(reader, value))
        if verb == "=" and ALL not in map(reader.text, items):
            names.clear()
        for item in items:
            text = reader.text(item)
            if item.type == "string":
                (names.discard if verb == "remove" else names.add)(text.strip("\"'"))
            elif text.endswith(f".{ALL}") or _is_imported(reader, text):
                has_imported = True
            elif text != ALL:
                is_computed = True
    has_imported |= _is_imported(reader, ALL)
    for name in reader.scopes[0].bindings if has_imported or is_computed else ():
        is_plain = not name.startswith("_") and not hasattr(builtins, name)
        if is_plain and (is_computed or _is_imported(reader, name)):
            names.add(name)
    reader.facts.add(ExportList(sorted(names), has_imported or is_computed))


def _is_imported(reader: EvaluationPass, name: str) -> bool:
    bindings = reader.scopes[0].bindings.get(name, ())
    return any(b.declaration and b.declaration.role == "alias" for b in bindings)


def _export_edits(reader: EvaluationPass) -> Iterator[tuple[str, Node | None]]:
    """Each change to `__all__`, with its operand. Only a sure assignment has the verb `=`."""
    for match in re.finditer(rb"(?<![\w.])__all__\b", reader.data):
        name = reader.file.node.descendant_for_byte_range(*match.span())
        holder = name.parent if name and name.type == "identifier" else None
        outer = holder and holder.parent
        if not holder or not outer or holder.child(0) != name:
            continue
        if holder.type in ("assignment", "augmented_assignment"):
            is_sure = holder.type == "assignment" and outer.parent == reader.file.node
            yield "=" if is_sure else "extend", holder.child_by_field_name("right")
        elif holder.type == "attribute" and outer.type == "call":
            yield reader.text(holder.children[-1]), outer.child_by_field_name("arguments")


def _items(reader: EvaluationPass, value: Node | None) -> Iterator[Node]:
    """The strings, and whatever else, that an expression joins into a list."""
    pending = [value] if value else []
    while pending:
        node = pending.pop()
        if node.type in JOINERS:
            pending += reader.children(node)
        elif node.type == "call" and reader.text(node.children[0]) in COPIERS:
            pending.append(node.children[-1])
        else:
            yield node
