"""C#'s types and their members."""

import html
import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.languages.csharp.headers import CSharpHeaders
from codekb_extract.subjects.code.languages.csharp.types import child_of_type, with_arity
from codekb_extract.subjects.code.languages.csharp.values import INDEXER
from codekb_extract.subjects.code.scopes import Declaration, Parts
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


def documentation(xml: str) -> str | None:
    """The words of a doc comment, without its tags."""
    text = DOC_TAG.sub("", DOC_PARAMETER.sub(r"\1: ", DOC_REFERENCE.sub(r"\1", xml)))
    return "\n".join(filter(None, map(str.strip, html.unescape(text).split("\n")))) or None


class CSharpDefinitions(CSharpHeaders):
    def declare_definition(self, node: Node, parts: Parts, variant: str) -> None:
        name = self.declared_name(node)
        if not name:
            return
        parts["body"] = [*filter(None, [self._body(node)])]
        if variant == "field" and self.has_modifier(self._statement(node), "const"):
            variant = "constant"
        declaration = self.define(variant, name, node, parts)
        if declaration.scope:
            self.add_header(declaration)

    @staticmethod
    def _body(node: Node) -> Node | None:
        return node.child_by_field_name("body") or child_of_type(
            node, "accessor_list", "arrow_expression_clause"
        )

    @staticmethod
    def _statement(node: Node) -> Node:
        """The node that bears the modifiers, which the fields of one declaration share."""
        holder = node.parent if node.type == "variable_declarator" else None
        return (holder and holder.parent) or node

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        node, statement = declaration.node, self._statement(declaration.node)
        children = statement.children
        words = [self.text(child) for child in children if child.type == "modifier"]
        words += [child.type for child in children if child.type in ("implicit", "explicit")]
        declaration.modifiers = [word for word in words if word not in ACCESS]
        declaration.visibility = " ".join(w for w in ACCESS if w in words) or self._default_access()
        declaration.attributes = [
            one_line(self.text(attribute))
            for attributes in children
            if attributes.type == "attribute_list"
            for attribute in attributes.children
            if attribute.type == "attribute"
        ]
        declaration.is_test = any(map(TEST_ATTRIBUTE.match, declaration.attributes))
        if comment := self.doc_comment(statement, ("///", "/**")):
            declaration.doc = documentation(comment)
        declaration.signature = self._signature(declaration, statement)
        if statement != node and node.parent and node.parent.named_child_count == 2:
            declaration.start, declaration.end = statement.byte_range
        self._name_in_full(declaration)
        self._place(declaration)

    def _default_access(self) -> str:
        owner = self.scope.owner
        if owner.kind in ("interface", "enum"):
            return "public"
        return "internal" if owner.role == "namespace" and self.scope.holds_members else "private"

    def _signature(self, declaration: Declaration, statement: Node) -> str:
        """The declaration from after its attributes up to its body. Accessors are named."""
        node, body = declaration.node, declaration.body
        start = next(c for c in statement.children if c.type != "attribute_list" and not c.is_extra)
        if statement != node and isinstance(declaration.type, Node):
            head = self.data[start.start_byte : declaration.type.end_byte].decode(errors="replace")
            return one_line(head + " " + self.text(node).partition("\n")[0]).rstrip(" ={")
        stop = child_of_type(node, "constructor_initializer") or body
        header = self.data[start.start_byte : stop.start_byte if stop else node.end_byte]
        signature = one_line(header.decode(errors="replace")).rstrip(" ;")
        if body and body.type == "accessor_list":
            accessors = [
                " ".join(
                    self.text(c) for c in accessor.children if c.type == "modifier" or c == name
                )
                for accessor in body.named_children
                if (name := accessor.child_by_field_name("name"))
            ]
            return f"{signature} {{ {'; '.join(accessors)}; }}"
        return signature

    def _name_in_full(self, declaration: Declaration) -> None:
        """Make its name tell it from all that C# lets stand beside it."""
        node, label = declaration.node, declaration.name
        declaration.short_name = label
        if parameters := self.type_parameters_of(node):
            label += f"<{', '.join(map(self.text, parameters))}>"
            if declaration.role == "type":
                declaration.name = with_arity(declaration.name, len(parameters))
        if interface := child_of_type(node, "explicit_interface_specifier"):
            label = "".join(self.text(interface).split()) + label
            declaration.spaces = IMPLEMENTED
        if declaration.role == "constructor" and "static" in declaration.modifiers:
            label, declaration.placement = f"static {label}", "none"
            declaration.role = "function"
        if "implicit" in declaration.modifiers:
            declaration.name = "implicit operator"
        declaration.label = label

    def _place(self, declaration: Declaration) -> None:
        """Say which names find it, and how it takes part in overloading and overriding."""
        owner, words = self.scope.owner, {*declaration.modifiers, declaration.visibility}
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
            declaration.type = partial(self.own_type, owner)
        # The part with the body is the one to read, where a partial member has two.
        has_no_body = declaration.role != "type" and "partial" in words and not declaration.body
        declaration.preference = has_no_body + 2 * self.is_optional(declaration.node)

    def is_optional(self, node: Node) -> bool:
        """Hook: whether `node` is only compiled when a build defines some symbol."""
        return False
