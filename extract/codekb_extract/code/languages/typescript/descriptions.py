"""What a TypeScript symbol shows: its extent, signature, modifiers, decorators and doc comment."""

from tree_sitter import Node

from codekb_extract.code.descriptions import one_line
from codekb_extract.code.languages.typescript.syntax import (
    FUNCTIONS,
    field,
    inner,
    statement_of,
    unwrap,
)
from codekb_extract.code.languages.typescript.variables import TypeScriptVariables
from codekb_extract.code.scopes import Declaration, Parts
from codekb_extract.code.tables import TYPE

MODIFIERS = {
    **{word: word for word in ("abstract", "accessor", "async", "declare", "default")},
    **{word: word for word in ("get", "readonly", "set", "static")},
    "override_modifier": "override",
    "*": "generator",
    "?": "optional",
}


class TypeScriptDescriptions(TypeScriptVariables):
    def describe(self, declaration: Declaration, parts: Parts) -> None:
        node, is_member = declaration.node, self.scope.owner.role == "type"
        statement = node if is_member and self.scope.holds_members else statement_of(node)
        function = parts.get("function", [node])[0]
        keywords = [*self._keywords(statement, node), *self._keywords(node, node)]
        if function != node:
            keywords += self._keywords(function, function)
        decorators = [child for child in keywords if child.type == "decorator"]
        first = statement
        while is_member and (above := first.prev_named_sibling) and above.type == "decorator":
            decorators.insert(0, first := above)

        declaration.start = first.start_byte
        declaration.doc = self.doc_comment(first, ("/**", "// "))
        declaration.attributes = [
            one_line(self.text(inner(d) or d)) for d in dict.fromkeys(decorators)
        ]
        declaration.modifiers = list(
            dict.fromkeys(MODIFIERS[word.type] for word in keywords if word.type in MODIFIERS)
        )
        declaration.signature = self._signature(declaration, statement, decorators)
        if declaration.type is None and (result := parts.get("shown_type")):
            declaration.return_type = one_line(self.text(result[0])).lstrip(": ")
        declaration.is_overloadable = False
        if declaration.kind in ("interface", "type"):
            declaration.spaces = TYPE
        if is_member and self.scope.holds_members:
            self._describe_member(declaration, keywords)
        else:
            self.set_exported(declaration, self.is_exported(declaration))

    def _keywords(self, outer: Node, node: Node) -> list[Node]:
        """The children of `outer` that come before the name and the parameters of `node`."""
        stop = field(node, "parameters") or field(node, "body") or field(node, "value")
        found = [c for c in outer.children if stop is None or c.start_byte < stop.start_byte]
        return [c for c in found if c.type == "decorator" or c.child_count < 2]

    def _signature(self, declaration: Declaration, statement: Node, decorators: list[Node]) -> str:
        start = max([statement.start_byte, *(decorator.end_byte for decorator in decorators)])
        end = declaration.body.start_byte if declaration.body else declaration.end
        header = self.data[start : min(end, start + 2000)].strip()
        if not declaration.body and declaration.role != "function":
            header = header.partition(b"\n")[0]
        return one_line(header.decode(errors="replace")).removesuffix("=>").rstrip(" ;,{=")

    def _describe_member(self, declaration: Declaration, keywords: list[Node]) -> None:
        written = next((self.text(k) for k in keywords if k.type == "accessibility_modifier"), None)
        is_private = declaration.name.startswith("#")
        declaration.visibility = written or ("private" if is_private else "public")
        if declaration.visibility == "private" or "static" in declaration.modifiers:
            declaration.is_virtual = False
        # An instance's member is meant more often than a static one or a setter of its name.
        declaration.preference = int(
            "static" in declaration.modifiers or "set" in declaration.modifiers
        )

    def is_exported(self, declaration: Declaration) -> bool:
        """Whether `export` precedes it, or it lies in a `declare` block, which exports all."""
        node = declaration.node.parent
        while node and node.type.endswith("_declaration"):
            node = node.parent
        if node and node.type == "export_statement":
            return True
        owner: Declaration | None = self.scope.owner
        while owner and owner.role == "module" and "declare" not in owner.modifiers:
            owner = owner.parent
        return owner is not None and owner.role == "module"

    @staticmethod
    def set_exported(declaration: Declaration, is_exported: bool) -> None:
        """A default export is public, but not under its own name."""
        declaration.visibility = "public" if is_exported else "private"
        is_named = is_exported and "default" not in declaration.modifiers
        declaration.placement = "shared" if is_named else "private"

    @staticmethod
    def function_in(value: Node | None) -> Node | None:
        function = unwrap(value)
        return function if function and function.type in FUNCTIONS else None
