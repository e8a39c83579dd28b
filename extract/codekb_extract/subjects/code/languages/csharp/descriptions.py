"""What a symbol shows, which names find it, and how it takes part in overriding."""

import html
import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.library import INDEXER, with_arity
from codekb_extract.subjects.code.languages.csharp.syntax import (
    child_of_type,
    field,
    statement_of,
    type_parameters_of,
)
from codekb_extract.subjects.code.scopes import Declaration, Scope
from codekb_extract.subjects.code.tables import MACRO

ACCESS = ("private", "protected", "internal", "public", "file")
TEST_ATTRIBUTE = re.compile(
    r"(?:[\w.]+\.)?(?:\w*Fact|\w*Theory|(?:Unity)?Test|(?:Data)?TestMethod|TestCase(?:Source)?"
    r"|TestFixture|TestClass)(?:Attribute)?\b(?!\.)"
)
DOC_REFERENCE = re.compile(r"""<\w+ +(?:cref|name|langword|href)=["'](?:\w:)?([^"']*)["'] */>""")
DOC_PARAMETER = re.compile(r"""<(?:param|typeparam|exception) +\w+=["']([^"']*)["'] *>""")
DOC_TAG = re.compile(r"</?\w[^<>]*>")
IMPLEMENTED = MACRO
"""The space where an explicit implementation meets the interface's member. No name looks there."""
NOT_VIRTUAL = {"static", "private", "new"}
VIRTUAL = {"virtual", "abstract", "override"}


def describe(reader: Language, declaration: Declaration, is_optional: bool) -> None:
    """`is_optional` says that it lies in a branch which the default build leaves out."""
    node, statement = declaration.node, statement_of(declaration.node)
    children = statement.children
    words = [reader.text(child) for child in children if child.type == "modifier"]
    words += [child.type for child in children if child.type in ("implicit", "explicit")]
    declaration.modifiers = [word for word in words if word not in ACCESS]
    access = " ".join(word for word in ACCESS if word in words)
    declaration.visibility = access or _default_access(reader.scope)
    declaration.attributes = [
        one_line(reader.text(attribute))
        for attributes in children
        if attributes.type == "attribute_list"
        for attribute in attributes.children
        if attribute.type == "attribute"
    ]
    declaration.is_test = any(map(TEST_ATTRIBUTE.match, declaration.attributes))
    if comment := reader.doc_comment(statement, ("///", "/**")):
        declaration.doc = _documentation(comment)
    declaration.signature = _signature(reader, declaration, statement)
    if statement != node and node.parent and node.parent.named_child_count == 2:
        declaration.start, declaration.end = statement.byte_range
    _name_in_full(reader, declaration)
    _place(reader, declaration)
    # The part with the body is the one to read, where a partial member has two.
    has_no_body = declaration.role != "type" and "partial" in words and not declaration.body
    declaration.preference = has_no_body + 2 * is_optional


def _documentation(xml: str) -> str | None:
    """The words of a doc comment, without its tags."""
    text = DOC_TAG.sub("", DOC_PARAMETER.sub(r"\1: ", DOC_REFERENCE.sub(r"\1", xml)))
    return "\n".join(filter(None, map(str.strip, html.unescape(text).split("\n")))) or None


def _default_access(scope: Scope) -> str:
    if scope.owner.kind in ("interface", "enum"):
        return "public"
    return "internal" if scope.owner.role == "namespace" and scope.holds_members else "private"


def _signature(reader: Language, declaration: Declaration, statement: Node) -> str:
    """The declaration from after its attributes up to its body. Accessors are named."""
    node, body = declaration.node, declaration.body
    start = next(c for c in statement.children if c.type != "attribute_list" and not c.is_extra)
    if statement != node and isinstance(declaration.type, Node):
        head = reader.data[start.start_byte : declaration.type.end_byte].decode(errors="replace")
        return one_line(head + " " + reader.text(node).partition("\n")[0]).rstrip(" ={")
    stop = child_of_type(node, "constructor_initializer") or body
    header = reader.data[start.start_byte : stop.start_byte if stop else node.end_byte]
    signature = one_line(header.decode(errors="replace")).rstrip(" ;")
    if body and body.type == "accessor_list":
        accessors = [
            " ".join(reader.text(c) for c in accessor.children if c.type == "modifier" or c == name)
            for accessor in body.named_children
            if (name := field(accessor, "name"))
        ]
        return f"{signature} {{ {'; '.join(accessors)}; }}"
    return signature


def _name_in_full(reader: Language, declaration: Declaration) -> None:
    """Make its name tell it from all that C# lets stand beside it."""
    node, label = declaration.node, declaration.name
    declaration.short_name = label
    if parameters := type_parameters_of(reader, node):
        label += f"<{', '.join(map(reader.text, parameters))}>"
        if declaration.role == "type":
            declaration.name = with_arity(declaration.name, len(parameters))
    if interface := child_of_type(node, "explicit_interface_specifier"):
        label = "".join(reader.text(interface).split()) + label
        declaration.spaces = IMPLEMENTED
    if declaration.role == "constructor" and "static" in declaration.modifiers:
        label, declaration.placement = f"static {label}", "none"
        declaration.role = "function"
    if "implicit" in declaration.modifiers:
        declaration.name = "implicit operator"
    declaration.label = label


def _place(reader: Language, declaration: Declaration) -> None:
    """Say which names find it, and how it takes part in overloading and overriding."""
    owner, words = reader.scope.owner, {*declaration.modifiers, declaration.visibility}
    in_interface, is_explicit = owner.kind == "interface", declaration.spaces == IMPLEMENTED
    if declaration.is_virtual and not (in_interface or is_explicit or words & VIRTUAL):
        declaration.is_virtual = not words & NOT_VIRTUAL
    if in_interface and declaration.role == "function":
        declaration.spaces |= IMPLEMENTED
    if "file" in words or (declaration.role == "function" and owner.role == "namespace"):
        declaration.placement = "private"
    if declaration.name == INDEXER:
        declaration.role, declaration.is_overloadable = "function", True
    if owner.role == "block":
        declaration.is_extension, declaration.is_virtual = declaration.role == "value", False
    if owner.kind == "enum":
        declaration.type = partial(reader.exact_type, owner)
