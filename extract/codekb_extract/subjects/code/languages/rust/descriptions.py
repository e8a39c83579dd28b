"""What a symbol shows, where its name is found, and how it ranks among its namesakes."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import comment_text
from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust import attributes
from codekb_extract.subjects.code.languages.rust.catalog import Catalog
from codekb_extract.subjects.code.languages.rust.library import (
    METHOD,
    POINTER_METHODS,
    SMART_POINTERS,
)
from codekb_extract.subjects.code.languages.rust.syntax import (
    CRATES,
    field,
    trait_of,
    type_arguments,
)
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import CALL, MACRO, TYPE, VALUE

VISIBILITIES = {"pub": "public", "pub(super)": "super", "pub(self)": "private"}
RECEIVER = re.compile(rb"[&\s]*(?:'\w+\s+)?(?:mut\s+)?\$?self\b")
MODIFIERS = {"function_modifiers", "unsafe", "static", "mutable_specifier"}


def doc_among(reader: Language, nodes: list[Node], side: str) -> str | None:
    """The `outer` (`///`) or the `inner` (`//!`) doc comments among some nodes."""
    return comment_text([reader.text(n) for n in nodes if n.is_extra and field(n, side)])


def describe(reader: Language, catalog: Catalog, item: Declaration) -> None:
    node, above, parent = item.node, attributes.preamble(item.node), item.parent or reader.file
    marked = [child for child in above if child.type == "attribute_item"]
    item.name = item.name.removeprefix("r#")
    item.start = marked[0].start_byte if marked else node.start_byte
    item.attributes = attributes.written(above, reader.data)
    item.doc = doc_among(reader, above, "outer")
    item.is_test = attributes.is_test(item.attributes)
    item.visibility = _visibility(reader, item, parent)
    words = (reader.text(child) for child in node.children if child.type in MODIFIERS)
    item.modifiers = [word for word in " ".join(words).split() if word.isalpha()]
    item.is_overloadable = False
    item.is_conditional = _is_conditional(reader, item, parent)
    item.preference = attributes.preference(item.attributes)
    # A glob import cannot bring in what is private, so that yields to any namesake.
    item.preference += item.visibility == "private" and parent.role != "block"
    if item.role == "type":
        _describe_type(reader, catalog, item)
    elif item.kind == "macro":
        _describe_macro(reader, item)
    if parent.role == "block":
        _describe_member(reader, item, parent)
    if item.kind == "method" and _follows_dot(reader, item, parent):
        item.spaces |= METHOD


def _visibility(reader: Language, item: Declaration, parent: Declaration) -> str | None:
    if (written := item.node.children[0]).type == "visibility_modifier":
        return VISIBILITIES.get(reader.text(written).replace(" ", ""), "crate")
    if parent.kind in ("trait", "enum"):
        return parent.visibility
    if trait_of(parent):
        return "public"
    return None if item.kind == "impl" else "private"


def _is_conditional(reader: Language, item: Declaration, parent: Declaration) -> bool:
    """Only traits and generic impls allow namesakes in one build. A macro may hide a `cfg`."""
    if attributes.conditions(item.attributes):
        return True
    if item.kind == "impl":
        written = field(item.node, "type") or item.node
        return not trait_of(item) and not type_arguments(reader, written)
    return parent.is_conditional if parent.kind == "impl" else parent.kind != "trait"


def _describe_type(reader: Language, catalog: Catalog, type_: Declaration) -> None:
    node = type_.node
    catalog.add_type(type_)
    if type_.kind == "type" and type_.name in SMART_POINTERS:
        # An alias that swaps the implementation of `Arc` keeps its functions.
        reader.add_base(type_, partial(reader.build.library_type, "Box"), "delegates", node)
    if type_.kind == "type" and (target := field(node, "type")) and catalog.is_pointer(target):
        # An alias of a pointer has the pointer's methods, and not those of its content.
        for method in sorted(POINTER_METHODS):
            reader.declare(method, "function", node, parent=type_).spaces = CALL | METHOD
    if type_.kind == "struct" and type_.body is None:
        type_.spaces = TYPE | VALUE | CALL
    # A derive macro need not be a trait, so it lends members and makes no edge.
    for name in attributes.derived(type_.attributes):
        reader.add_base(type_, partial(_derived, reader, catalog, name, node), "delegates", node)


def _derived(reader: Language, catalog: Catalog, name: str, node: Node) -> Type:
    if name in catalog.type_names and (name,) not in catalog.traits:
        return ()
    return reader.named_type([part or CRATES for part in name.split("::")], node)


def _describe_macro(reader: Language, macro: Declaration) -> None:
    macro.spaces, macro.label = MACRO, f"{macro.name}!"
    macro.signature = f"macro_rules! {macro.name}"
    if any(text.startswith("macro_export") for text in macro.attributes):
        macro.visibility, macro.attached_to = "public", reader.build.module("crate")


def _describe_member(reader: Language, member: Declaration, block: Declaration) -> None:
    """A type's own function comes before a trait's. `From<A>` and `From<B>` overload."""
    member.preference += block.preference
    if trait := trait_of(block):
        # References are not told apart, and `&&T` is the rare one.
        member.preference += 2 if reader.text(trait).count("&") > 1 else 1
        member.is_overloadable = member.kind == "method" and bool(type_arguments(reader, trait))
    else:
        member.is_virtual = False


def _follows_dot(reader: Language, method: Declaration, parent: Declaration) -> bool:
    """An `Index` for some arrays would lend its result to all, so the library's serves."""
    if method.name == "index" and method.is_overloadable:
        type_ = parent.node.children_by_field_name("type")[0]
        if type_.type == "array_type" or parent.name == "Vec":
            return False
    parameters = reader.children(field(method.node, "parameters"))
    return any(RECEIVER.match(reader.data, parameter.start_byte) for parameter in parameters[:2])
