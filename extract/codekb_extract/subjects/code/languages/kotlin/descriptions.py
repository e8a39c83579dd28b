"""A Kotlin declaration's modifiers, annotations, signature and KDoc."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import comment_text, one_line
from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.languages.java.descriptions import TEST_ANNOTATIONS
from codekb_extract.subjects.code.scopes import Declaration

VISIBILITIES = ("public", "internal", "protected", "private")
TEST = re.compile(rf"@(?:\w+\.)*(?:{'|'.join(TEST_ANNOTATIONS)})\b")
PRIVATE, PUBLIC, ACTUAL, FROM_COMPANION = range(4)
"""The preferences among overloads that fit equally well."""


def marks_of(node: Node) -> list[Node]:
    """The modifiers and the annotations."""
    holder = node.child(0) if node.child_count else None
    return holder.named_children if holder and holder.type == "modifiers" else []


def describe(reader: EvaluationPass, declaration: Declaration, is_script: bool) -> None:
    node, marks = declaration.node, marks_of(declaration.node)
    words = [text for m in marks if m.type.endswith("_modifier") and (text := reader.text(m))]
    declaration.visibility = next((word for word in words if word in VISIBILITIES), "public")
    declaration.modifiers = [word for word in words if word not in VISIBILITIES]
    declaration.attributes = [one_line(reader.text(m)) for m in marks if m.type == "annotation"]
    declaration.is_test = any(map(TEST.match, declaration.attributes))
    declaration.doc = _doc(reader.data, node.start_byte)
    header_end = declaration.body.start_byte if declaration.body else node.end_byte
    header = reader.data[marks[-1].end_byte if marks else node.start_byte : header_end].decode()
    header = header if declaration.role != "value" else header.strip().partition("\n")[0]
    declaration.signature = one_line(" ".join([*words, header])).rstrip(" {")

    is_private = declaration.visibility == "private"
    declaration.is_virtual &= not is_private and reader.scope.owner.role == "type"
    declaration.preference = PRIVATE if is_private else ACTUAL if "actual" in words else PUBLIC
    if (is_private or is_script) and reader.scope.owner.role == "namespace":
        declaration.placement = "private"


def _doc(data: bytes, start: int) -> str | None:
    """The grammar often puts a comment into the declaration above, so it is sought in the text."""
    end = data.rfind(b"*/", 0, start) + 2
    between = data[end:start].split(b"\n") if 1 < end > start - 400 else [b"code"]
    if any(line.strip() and not line.lstrip().startswith(b"//") for line in between):
        return None
    opening = data.rfind(b"/**", 0, end)
    is_doc = opening >= 0 and data.find(b"*/", opening + 2) == end - 2
    return comment_text([data[opening:end].decode()]) if is_doc else None
