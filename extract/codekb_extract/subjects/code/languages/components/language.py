"""TypeScript and JavaScript as a component's file has them: the whole is its default export."""

import re
from typing import ClassVar

from tree_sitter import Node

from codekb_extract.api.symbols import FILE_NAME
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.languages.typescript.exports import add_export
from codekb_extract.subjects.code.languages.typescript.language import JavaScript, Tsx, TypeScript
from codekb_extract.subjects.code.scopes import LazyValue, Parts
from codekb_extract.subjects.code.tables import INSTANCE, VALUE

OPTIONS = b"/*options*/"
"""Stands before the object or the class whose members a template can name."""
TEMPLATE = b"\n;{/*template*/"
"""Opens the block that holds a template's code."""
STORE = re.compile(r"\$(?!(?:bindable|derived|effect|host|inspect|props|state)$)[A-Za-z]\w*")


class TypeScriptComponent(TypeScript):
    queries: ClassVar[tuple[str, ...]] = ("../typescript/typescript.scm",)

    def begin(self) -> None:
        super().begin()
        found = self.data.find(TEMPLATE)
        self._template_start = found + TEMPLATE.index(b"{") if found >= 0 else len(self.data)
        component = self.declare(FILE_NAME, "function", self.file.node, "component")
        component.start, component.end = 0, len(self.data)
        component.placement, component.visibility = "none", "public"
        component.signature = "export default component"
        add_export(self, "default", self.path_to(component), self.file.node, self.file)

    def finish(self) -> None:
        template = self.scope_at(self._template_start)
        if (position := self.data.find(OPTIONS)) >= 0 and template is not self.file.scope:
            holders = (d for d in self.declarations if d.role == "type" and d.end > position)
            holder = next(holders, None)
            for member in self.declarations:
                if holder and member.parent is holder and member.kind:
                    self.bind(member.name, template.start, scope=template).declaration = member
        super().finish()

    def _unwrapped(self, node: Node, value: Value) -> Value:
        """A template reads a ref's value by the ref's name."""
        if node.start_byte < self._template_start or node.type != "identifier":
            return value
        return self.build.union([value, self.build.member(value, "$value", VALUE | INSTANCE)])

    def receiver_value(self, node: Node) -> Value:
        return self._unwrapped(node, self.value_of(node))

    def element_of(self, items: LazyValue, variant: str = "") -> Value:
        if isinstance(node := items, Node):
            return super().element_of(lambda: self.receiver_value(node), variant)
        return super().element_of(items, variant)

    def read_reference(self, node: Node, parts: Parts, variant: str) -> None:
        """Svelte's `$cart` subscribes to the store `cart`."""
        name, top = self.text(node)[1:], self.scopes[0]
        is_store = STORE.fullmatch(self.text(node)) and (
            name in top.bindings or name in top.members
        )
        if is_store and (path := self.path([name], node, VALUE)) is not None:
            self.mention(self.build.named(name, path, VALUE), name, node)
        super().read_reference(node, parts, variant)


class TsxComponent(TypeScriptComponent):
    grammar, queries = Tsx.grammar, tuple(f"../typescript/{name}" for name in Tsx.queries)


class JavaScriptComponent(TsxComponent):
    is_typed, overloads = JavaScript.is_typed, JavaScript.overloads
