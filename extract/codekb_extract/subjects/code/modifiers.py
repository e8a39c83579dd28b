"""What the keywords and annotations in a declaration's head say of it."""

from collections.abc import Iterable

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import DeclarationPass
from codekb_extract.subjects.code.descriptions import MAX_SIGNATURE_CHARACTERS, one_line
from codekb_extract.subjects.code.scopes import Declaration

ANNOTATIONS = ("annotation", "attribute")
"""The node types of an annotation."""
VISIBILITIES = ("public", "open", "external", "package", "internal", "protected", "private")
MODIFIERS = frozenset(
    """abstract async case const convenience export extern factory final immutable implicit inline
    late lazy mutating override payable pure required sealed static view virtual""".split()  # noqa: SIM905
)


def describe_head(
    reader: DeclarationPass,
    declaration: Declaration,
    marks: Iterable[Node],
    default: str = "public",
) -> None:
    """Set its visibility, modifiers and attributes from `marks`, and a signature without those."""
    annotations, words = [], []
    for mark in marks:
        if mark.type in ANNOTATIONS:
            annotations.append(mark)
        elif mark.end_byte - mark.start_byte < MAX_SIGNATURE_CHARACTERS:
            # Swift's `private(set)` says nothing of who can read, and `private[shop]` is private.
            word = reader.text(mark).partition("[")[0].removeprefix("file")
            words += [] if "identifier" in mark.type else [word]
    declaration.visibility = next((word for word in words if word in VISIBILITIES), default)
    declaration.modifiers = [word for word in words if word in MODIFIERS]
    declaration.attributes = [one_line(reader.text(annotation)) for annotation in annotations]
    declaration.is_virtual &= "static" not in words and declaration.visibility != "private"
    start = declaration.node.start_byte
    for annotation in annotations:
        if not reader.data[start : annotation.start_byte].strip():
            start = max(start, annotation.end_byte)
    end = declaration.body.start_byte if declaration.body else declaration.node.end_byte
    head = reader.text_between(start, min(end, start + MAX_SIGNATURE_CHARACTERS)).strip()
    if declaration.role == "value" and not declaration.body:
        head = head.partition("\n")[0]
    declaration.signature = one_line(head).rstrip(" =:;{")
    if declaration.role == "constructor":
        declaration.placement = "none"  # Its name means its type.


def marks_of(node: Node) -> list[Node]:
    """A declaration's children, with those of its `modifiers` in the place of that node."""
    return [
        mark
        for child in node.children
        for mark in (child.children or [child] if child.type == "modifiers" else [child])
    ]
