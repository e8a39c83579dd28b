"""Zig, in which a file is a struct, and an import or a type is the value of a constant."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.expressions import Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.modifiers import describe_head
from codekb_extract.subjects.code.scopes import Declaration, LazyValue, Parts
from codekb_extract.subjects.code.tables import INSTANCE

KINDS = {
    **dict.fromkeys(("struct_declaration", "union_declaration", "opaque_declaration"), "struct"),
    **dict.fromkeys(("enum_declaration", "error_set_declaration"), "enum"),
}
PREFIXED = ("pointer_type", "nullable_type", "error_union_type", "slice_type", "array_type")
"""The grammar reads `*a.B` as `(*a).B`."""


MADE_TYPE = "(result)"
"""The name, within a generic function, of the type that it returns."""


def is_type_name(name: str) -> bool:
    return name[:1].isupper() and not name.isupper()


class Zig(Language):
    family = "zig"
    grammar = "tree_sitter_zig:language"
    implicit_members = True

    def describe(self, declaration: Declaration, parts: Parts) -> None:
        marks, parent = declaration.node.children, declaration.parent
        is_field = declaration.node.type in ("container_field", "identifier")
        is_public = is_field or any(mark.type == "pub" for mark in marks)
        describe_head(self, declaration, marks, "public" if is_public else "private")
        declaration.doc = self.doc_comment(declaration.node, ("///",))
        declaration.is_virtual = False
        if is_field:
            declaration.spaces = INSTANCE  # No bare name means a field.
            if parent and parent.kind == "enum":
                declaration.kind, declaration.type = "constant", partial(self.exact_type, parent)

    def declare_variable(self, node: Node, parts: Parts, variant: str) -> None:
        name, type_ = self.text(parts["name"][0]), node.child_by_field_name("type")
        is_single = sum(child.type in ("const", "var") for child in node.children) == 1
        has_value = is_single and any(child.type == "=" for child in node.children)
        value = self.children(node)[-1] if has_value else None
        if value and value.type in KINDS:
            body = next((child for child in value.children if child.type == "{"), value)
            self.define(KINDS[value.type], name, node, {"body": [body]})
        elif value and not type_ and self._is_alias(name, value):
            self.add_alias(name, partial(self._path_of, value), node, shared=True)
        elif value and value.type == "call_expression" and is_type_name(name):
            self.add_base(self.define("type", name, node, {}), value, "delegates", value)
            self.scope.body_start = node.end_byte
        elif self.scope.holds_members:
            kind = "constant" if any(c.type == "const" for c in node.children) else "variable"
            found = {"type": [type_] if type_ else [], "value": [value] if value else []}
            self.define(kind, name, node, found)
        else:
            self.bind(name, node.end_byte, value, type_)

    def _is_alias(self, name: str, value: Node) -> bool:
        """Whether a constant is another name for a declaration. In a function, most are not."""
        start, _ = self._dotted(value)
        if start.type == "builtin_function":
            return self.text(start).startswith(("@import(", "@This("))
        is_path = start.type == "identifier"
        return is_path and (self.scope.holds_members or is_type_name(name))

    def _dotted(self, node: Node) -> tuple[Node, list[str]]:
        """What `a.b.c` starts from, and the names after that."""
        names: list[str] = []
        while node.type == "field_expression" and (holder := node.child_by_field_name("object")):
            names.insert(0, self.text(node.children[-1]))
            node = holder
        return node, names

    def _path_of(self, node: Node) -> int | None:
        start, names = self._dotted(node)
        text = self.text(start)
        if start.type == "identifier":
            return self.path([text, *names], start)
        if text.startswith("@This("):
            return self.path_to(self.enclosing_type(start) or self.file, names)
        if text.startswith('@import("'):
            return self.build.module(self._specifier(text.split('"')[1]), *names)
        return None

    @staticmethod
    def _specifier(written: str) -> str:
        """A name with no extension is that of a module, which only the build script knows."""
        return f"./{written.removeprefix('./')}" if written.endswith((".zig", ".zon")) else written

    def declare_import(self, node: Node, parts: Parts, variant: str) -> None:
        module = self.build.module(self._specifier(self.text(parts["module"][0])))
        self.add_import(module, node)
        if node.parent and node.parent.type == "using_namespace_declaration":
            self.add_star_import(module, shared=True)

    def declare_container(self, node: Node, parts: Parts, variant: str) -> None:
        """One with no name, such as the struct that a generic function returns."""
        if self.scope.node != node.parent or self.scope.owner.role != "type":
            container = self.declare_nameless(node)
            container.is_searched = True
            if node.parent and node.parent.type == "return_expression":
                self.declare(MADE_TYPE, "alias", node).target = partial(self.path_to, container)
            self.open_scope(node, container)
            self.set_value(node, self.instance_of(partial(self.exact_type, container)))

    def declare_test(self, node: Node, parts: Parts, variant: str) -> None:
        title = self.text_between(node.start_byte, parts["body"][0].start_byte).strip()
        test = self.define("function", title, node, parts)
        test.placement, test.is_test = "none", True

    def declare_parameter(self, node: Node, parts: Parts, variant: str) -> None:
        holder = node.parent and node.parent.parent
        if holder == self.scope.node:  # The parameters of a function's type declare nothing.
            self.add_parameter(self.text(parts["name"][0]), first(parts, "type"))

    def declare_payload(self, node: Node, parts: Parts, variant: str) -> None:
        """`if (a) |x|` gives the content of an optional, and `for (a) |x|` an element."""
        holder = node.parent or node
        before = node.prev_sibling
        is_given = before and before.type == ")" and holder.type != "switch_case"
        given = [c for c in self.children(holder) if is_given and c.end_byte <= node.start_byte]
        for position, name in enumerate(self.children(node)):
            value: LazyValue = given[position] if position < len(given) else None
            if holder.type.startswith("for_"):
                value = partial(self.element_of, value)
            self.ignored.add(name.id)
            self.bind(self.text(name), node.end_byte, value)

    def element_of(self, items: LazyValue, variant: str = "") -> Value:
        return self.build.part(self.value_of(items), "0")

    def type_of_builtin_function(self, node: Node) -> Type:
        path = self._path_of(node)
        return () if path is None else (("", path, None),)

    def type_of_call_expression(self, node: Node) -> Type:
        start, names = self._dotted(node.children[0])
        is_named = start.type == "identifier"
        path = self.path([self.text(start), *names, MADE_TYPE], start) if is_named else None
        return () if path is None else (("", path, None),)

    def type_of_field_expression(self, node: Node) -> Type:
        start, names = self._dotted(node)
        slices = 0
        while start.type in PREFIXED:
            slices += start.type in ("slice_type", "array_type")
            start, further = self._dotted(self.children(start)[-1])
            names = further + names
        if start.type != "identifier":
            return self.type_of_builtin_function(node)
        type_ = self.named_type([self.text(start), *names], node)
        for _ in range(slices):
            type_ = self.build.library_type("Slice", type_)
        return type_

    def value_of_builtin_function(self, node: Node, spaces: int) -> Value:
        path = self._path_of(node)
        return None if path is None else self.build.named("@", path)

    def value_of_field_expression(self, node: Node, spaces: int) -> Value:
        return self.default_value(node, spaces | INSTANCE)

    def call_site(self, node: Node, parts: Parts, variant: str) -> Site:
        head = parts["callee"][0]
        if head.type != "field_expression" or head.id in self.members:
            return self.written_call(head, None)
        # In `const a: T = .init()`, the function is one of the declared type.
        holder, name = node.parent, head.children[-1]
        holder = holder.parent if holder and holder.type == "try_expression" else holder
        is_declared = holder is not None and holder.type == "variable_declaration"
        type_ = holder.child_by_field_name("type") if holder and is_declared else None
        callee = self.build.member(self.instance_of(type_), self.text(name))
        return self.add_call(callee, self.text(name), name)
