"""A Java declaration's modifiers, annotations, signature and Javadoc."""

from functools import partial

from codekb_extract.subjects.code.descriptions import doc_comment, one_line
from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.languages.java.types import dotted, variable_type
from codekb_extract.subjects.code.scopes import Declaration, Parts

VISIBILITIES = ("public", "protected", "private")
TEST_ANNOTATIONS = ("Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate")


def describe(reader: EvaluationPass, declaration: Declaration, parts: Parts) -> None:
    node, owner = declaration.node, declaration.parent
    holder = node.children[0] if node.children and node.children[0].type == "modifiers" else None
    marks = holder.children if holder else []
    words = [reader.text(mark) for mark in marks if not mark.is_named]
    annotations = [mark for mark in marks if mark.type.endswith("annotation")]
    is_public = node.type == "enum_constant" or (owner and owner.kind == "interface")
    default = "public" if is_public else "package"
    declaration.visibility = next((word for word in words if word in VISIBILITIES), default)
    declaration.modifiers = [word for word in words if word not in VISIBILITIES]
    declaration.attributes = [one_line(reader.text(annotation)) for annotation in annotations]
    declaration.is_test = any(dotted(reader, a)[-1] in TEST_ANNOTATIONS for a in annotations)
    declaration.doc = doc_comment(reader, node, ("/**",))
    declaration.is_virtual &= not {"static", "private"} & set(words)
    header_end = declaration.body.start_byte if declaration.body else node.end_byte
    header = reader.data[holder.end_byte if holder else node.start_byte : header_end].decode()
    header = header if declaration.role != "value" else header.strip().partition("\n")[0]
    declaration.signature = one_line(" ".join([*words, header])).rstrip(" ;{")
    if node.type == "enum_constant":
        declaration.type = partial(reader.exact_type, owner)
    elif declaration.role == "value":
        declaration.kind = "constant" if {"static", "final"} <= set(words) else declaration.kind
        declaration.type = variable_type(reader, parts["type"][0], parts["name"][0])
