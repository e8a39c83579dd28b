"""Dart's declarations, whose types, names and bodies the grammar leaves side by side."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.modifiers import describe_head
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import WRITE

TYPES = ("type_identifier", "function_type")
HOLDERS = ("method_signature", "declaration", "lambda_expression")
"""The nodes that hold a signature together with its modifiers."""
BEFORE_NAME = (*TYPES, "type_arguments", "nullable_type", ".", "final_builtin", "const_builtin")


def dotted(node: Node) -> list[Node]:
    """The names of `a.b.c`, given the first."""
    names = [node]
    while (dot := names[-1].next_sibling) and dot.type == "." and (name := dot.next_sibling):
        names.append(name)
    return names


def type_before(node: Node) -> Node | None:
    """The first node of the type that stands before a name."""
    start, before = None, node.prev_sibling
    while before and before.type in (*BEFORE_NAME, "get"):
        start = before if before.type in TYPES else start
        before = before.prev_sibling
    return start


def end_of(node: Node) -> int:
    """Where a declaration ends, with the body that follows a function's signature."""
    body = node.next_named_sibling
    while body and body.is_extra:
        body = body.next_named_sibling
    return (body if body and body.type == "function_body" else node).end_byte


class Definitions:
    def __init__(self, reader: Language) -> None:
        self._reader = reader

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        reader, node, parent = self._reader, declaration.node, declaration.parent
        annotations: list[Node] = []
        before = node.prev_sibling
        while before and before.type in ("annotation", "comment", *BEFORE_NAME):
            annotations[:0] = [] if before.is_extra else [before]
            before = before.prev_sibling
        above = annotations[0] if annotations else node
        declaration.start = above.start_byte
        inner = [mark for signature in parts.get("signature", ()) for mark in signature.children]
        default = "private" if declaration.name.startswith("_") else "public"
        describe_head(reader, declaration, [*annotations, *node.children, *inner], default)
        declaration.doc = reader.doc_comment(above, ("///", "/**"))
        declaration.is_virtual |= declaration.kind == "field"
        if node.type == "enum_constant":
            declaration.type = partial(reader.exact_type, parent)
        elif declaration.role == "constructor" and parent and declaration.name != parent.name:
            # A named constructor is called as a static method is.
            declaration.role, declaration.placement = "function", "shared"
            declaration.type = partial(reader.exact_type, parent)
        elif any(mark.type == "set" for mark in inner):
            declaration.spaces, declaration.label = WRITE, f"{declaration.name}="
        if parent and parent.role == "block":
            declaration.preference = 1

    def declare_function(self, node: Node, parts: Parts, variant: str) -> None:
        reader, holder = self._reader, node.parent
        holder = holder if holder and holder.type in HOLDERS else node
        names = [child for child in node.children if child.type == "identifier"]
        reader.ignored.update(name.id for name in names)
        is_accessor = node.type in ("getter_signature", "setter_signature")
        kind = variant or ("property" if is_accessor else "function")
        operator = next((c for c in node.children if c.type == "operator"), None)
        name = operator.next_sibling if operator else names[-1] if names else None
        if name is None:
            return
        found = {"name": [name], "signature": [node]}
        if not variant and (type_ := type_before(operator or name)):
            found["type"] = [type_]
        if holder.type == "lambda_expression":
            found["body"] = holder.children[-1:]
        reader.define(kind, reader.text(name), holder, found).end = end_of(holder)

    def declare_extension(self, node: Node, parts: Parts, variant: str) -> None:
        reader, extended = self._reader, parts["extended"][0]
        names = [*map(reader.text, dotted(extended))]
        if name := node.child_by_field_name("name"):
            reader.ignored.add(name.id)
        block = reader.define("impl", reader.text(name) if name else f"on {names[-1]}", node, parts)
        block.attached_to, block.is_searched = partial(reader.path, names, extended), True
        reader.add_star_import(block.attached_to, shared=False)

    def declare_typedef(self, node: Node, parts: Parts, variant: str) -> None:
        reader, children = self._reader, node.children
        ends = (n for n, c in enumerate(children) if c.type in ("=", "formal_parameter_list"))
        end = next(ends, 0)
        if names := [child for child in children[:end] if child.type == "type_identifier"]:
            reader.ignored.add(names[-1].id)
            alias = reader.define("type", reader.text(names[-1]), node, {})
            if children[end].type == "=" and (aliased := children[end].next_sibling):
                reader.add_base(alias, aliased, "delegates", aliased)

    def declare_bases(self, node: Node, parts: Parts, variant: str) -> None:
        """A member is sought in the mixins from the last, then in the class that is extended."""
        reader, relation = self._reader, "extends"
        mixins = [m for c in node.children if c.type == "mixins" for m in reversed(c.children)]
        for base in (mixin for mixin in mixins if self._starts_type(mixin)):
            reader.add_base(reader.scope.owner, base, "implements", base)
        for child in node.children:
            relation = {"on": "extends", "implements": "implements"}.get(child.type, relation)
            if self._starts_type(child):
                reader.add_base(reader.scope.owner, child, relation, child)

    @staticmethod
    def _starts_type(node: Node) -> bool:
        before = node.prev_sibling
        return node.type == "type_identifier" and not (before and before.type == ".")

    def declare_parameter(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        name = next((child for child in node.children if child.type == "identifier"), None)
        inner = reader.children(node)[-1:]
        if name:
            reader.ignored.add(name.id)
            if reader.scope.is_function:
                reader.add_parameter(reader.text(name), type_before(name))
        elif inner and inner[0].type == "super_formal_parameter":
            reader.ignore_within(node)

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        """The last node of a value stands for the whole chain, as in `a.b().c`."""
        reader, name, listed = self._reader, parts["name"][0], node.parent or node
        rest = [c for c in reader.children(node) if c.start_byte > name.start_byte]
        values = [c for c in rest if c.type != "initialized_identifier"][-1:]
        if not listed.type.endswith("_list"):
            is_further = node.type == "initialized_identifier"
            type_ = type_before(listed.child_by_field_name("name") or name if is_further else name)
            value = values[0] if values else None
            is_loop = node.type == "for_loop_parts"
            given = partial(reader.element_of, value) if is_loop else value
            reader.bind(reader.text(name), (value or name).end_byte, given, type_)
            return
        type_, holder = type_before(listed), listed.parent
        is_field = holder is not None and holder.type == "declaration"
        found = {"name": [name], "value": values, "type": [type_] if type_ else []}
        is_alone = len(reader.children(listed)) == 1
        whole = (holder if is_field else listed) if is_alone else node
        reader.declare_definition(whole or node, found, "field" if is_field else "variable")

    def declare_pattern(self, node: Node, parts: Parts, variant: str) -> None:
        """In a declaration, the grammar takes the new names of a pattern for constants."""
        reader, inner = self._reader, self._reader.inner(node)
        if node.type == "constant_pattern" and inner and inner.type == "identifier":
            reader.ignored.add(inner.id)
            reader.bind(reader.text(inner), node.end_byte)
        elif node.type.endswith("_pattern"):
            for child in reader.children(node):
                self.declare_pattern(child, parts, variant)
