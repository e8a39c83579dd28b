"""What a TypeScript symbol shows: its extent, signature, modifiers, decorators and doc comment."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.descriptions import comment_text, one_line
from codekb_extract.subjects.code.languages.typescript.syntax import (
    field,
    has_type,
    statement_of,
)
from codekb_extract.subjects.code.languages.typescript.types import CLASS, STATIC_MEMBER
from codekb_extract.subjects.code.languages.typescript.variables import TypeScriptVariables
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import TYPE, WRITE

MODIFIERS = {
    **{word: word for word in ("abstract", "accessor", "async", "declare", "default")},
    **{word: word for word in ("get", "readonly", "set", "static")},
    "override_modifier": "override",
    "*": "generator",
    "?": "optional",
}

KEYWORDS = {*MODIFIERS, "accessibility_modifier", "decorator", "export"}
DIRECTIVE = re.compile(r"@ts-|<reference|[\w-]+-(disable|ignore)|#?(end)?region|[-=/*]{3}")
FILE_COMMENT = re.compile(r"@(file|fileoverview|license|[\w-]*module|packageDocumentation)\b")
MAX_HEADER_BYTES = 2000


class TypeScriptDescriptions(TypeScriptVariables):
    def describe(self, declaration: Declaration, parts: Parts) -> None:
        """`@function` is the function that a variable or a member holds."""
        node = declaration.node
        is_member = self.scope.holds_members and self.scope.owner.role == "type"
        statement, function = (
            node if is_member else statement_of(node),
            first(parts, "function") or node,
        )
        keywords = self._keywords(
            statement, field(statement, "declaration") or node, node, function
        )
        decorators = [child for child in keywords if child.type == "decorator"]
        top = statement
        while (above := top.prev_sibling) and is_member and above.type == "decorator":
            decorators.insert(0, top := above)

        declaration.start = top.start_byte
        declaration.doc = self._doc(top) if has_type(above, "comment") else None
        declaration.attributes = [one_line(self.text(node)[1:]) for node in decorators]
        declaration.modifiers = [
            MODIFIERS[word.type] for word in keywords if word.type in MODIFIERS
        ]
        declaration.signature = self._signature(declaration, statement, decorators)
        if result := field(function, "return_type") or field(node, "type"):
            declaration.return_type = one_line(self.text(result)).lstrip(": ")
        declaration.is_overloadable = False
        if declaration.kind in ("interface", "type"):
            declaration.spaces = TYPE
        elif declaration.kind == "class":
            declaration.spaces = CLASS
        if is_member:
            self._describe_member(declaration, keywords)
        else:
            is_exported = any(word.type == "export" for word in keywords)
            self.set_exported(declaration, is_exported or self._is_ambient())
        if "unbound" in parts:
            declaration.placement = "none"

    def _doc(self, node: Node) -> str | None:
        comment = self.jsdoc(node)
        if comment is None:
            text = self.doc_comment(node, ("//",))
            return None if DIRECTIVE.match(text or "") else text
        text = self.text(comment)
        return None if FILE_COMMENT.search(text) else comment_text([text])

    @staticmethod
    def _keywords(*nodes: Node) -> list[Node]:
        """The keywords and decorators of a declaration, which may be spread over several nodes."""
        return [
            child
            for node in dict.fromkeys(nodes)
            for child in node.children
            if child.type in KEYWORDS
        ]

    def _signature(self, declaration: Declaration, statement: Node, decorators: list[Node]) -> str:
        start = statement.start_byte
        for decorator in decorators:
            start = max(start, decorator.end_byte)
        end = declaration.body.start_byte if declaration.body else declaration.end
        header = self.data[start : min(end, start + MAX_HEADER_BYTES)].strip()
        if not declaration.body and declaration.role != "function":
            header = header.partition(b"\n")[0]
        return one_line(header.decode(errors="replace")).removesuffix("=>").rstrip(" ;,{=")

    def _describe_member(self, declaration: Declaration, keywords: list[Node]) -> None:
        written = next((self.text(k) for k in keywords if k.type == "accessibility_modifier"), None)
        is_private = declaration.name.startswith("#")
        declaration.visibility = written or ("private" if is_private else "public")
        if declaration.visibility == "private" or "static" in declaration.modifiers:
            declaration.is_virtual = False
        if "set" in declaration.modifiers:
            declaration.spaces = WRITE
        elif "static" in declaration.modifiers and declaration.role != "type":
            declaration.spaces = STATIC_MEMBER

    def _is_ambient(self) -> bool:
        """Whether the scope is that of a `declare` block, which exports all that it holds."""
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
