"""The types that JavaScript declares in its comments."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.code.expressions import Type, generic
from codekb_extract.code.languages.typescript.syntax import statement_of
from codekb_extract.code.languages.typescript.values import TypeScriptValues
from codekb_extract.code.scopes import LazyType
from codekb_extract.code.tables import TYPE

BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
TAG = re.compile(rf"@(param|returns?|type)\s*{BRACED}(?: +\[?([\w$.]+))?")
TYPEDEF = re.compile(rb"""@typedef\s*\{\s*import\(["']([^"']+)["']\)\.([\w$.]+)\s*\}\s*([\w$]+)""")
IMPORT = re.compile(rb"""@import\s*\{([^{}]*)\}\s*from\s*["']([^"']+)["']""")
TOKEN = re.compile(
    r"""import\(["'][^"']+["']\)[\w$.]*|"[^"]*"|'[^']*'|[\w$]+(?:\.[\w$]+)*|\[\]|[^\s.?!=]"""
)
KEYWORDS = {"string": "String", "number": "Number", "boolean": "Boolean"}
NO_TYPE = {"any", "false", "null", "object", "Object", "true", "undefined", "unknown", "void"}


class TypeScriptJsDoc(TypeScriptValues):
    def jsdoc(self, node: Node) -> Node | None:
        """The `/** */` comment above a node, past any directives to linters."""
        above = node.prev_sibling
        while above and above.type == "comment":
            if self.data.startswith(b"/**", above.start_byte):
                return above
            above = above.prev_sibling
        return None

    def documented(self, node: Node) -> dict[str, LazyType]:
        """The types that a declaration's comment gives: by parameter, `@returns` and `@type`."""
        comment = None if self.is_typed else self.jsdoc(statement_of(node))
        types: dict[str, LazyType] = {}
        for tag, written, name in TAG.findall(self.text(comment)) if comment else ():
            key = {"param": name, "type": "@type"}.get(tag, "@returns")
            if written.strip() not in NO_TYPE:
                types[key] = partial(self._documented_type, written, node)
        return types

    def documented_imports(self) -> list[tuple[str, int]]:
        """The names that `@typedef` and `@import` take from other modules, with their paths."""
        found = [
            (name.decode(), self.build.module(module.decode(), *names.decode().split(".")))
            for module, names, name in TYPEDEF.findall(self.data)
        ]
        for items, module in IMPORT.findall(self.data):
            for item in items.decode().split(","):
                if words := item.replace("*", " ").split():
                    found.append((words[-1], self.build.module(module.decode(), words[0])))
        return found

    def _documented_type(self, written: str, node: Node) -> Type:
        if any(mark in written for mark in ("{", "=>", "function")):
            return ()
        return self._union(TOKEN.findall(written)[::-1], node)

    def _union(self, tokens: list[str], node: Node) -> Type:
        """Take one type off the end of `tokens`, which are reversed."""
        union: Type = ()
        while tokens and tokens[-1] not in (",", ">", ")", "]"):
            token = tokens.pop()
            if token in ("(", "["):
                inner = self._list(tokens, node)
                part = inner[0] if token == "(" else self.build.library_type("Tuple", *inner)
            else:
                has_arguments = tokens[-1:] == ["<"] and tokens.pop()
                part = self._named(token, node, self._list(tokens, node) if has_arguments else [])
            while tokens[-1:] == ["[]"] and tokens.pop():
                part = self.build.library_type("Array", part)
            union += part
        return union

    def _list(self, tokens: list[str], node: Node) -> list[Type]:
        types = [self._union(tokens, node)]
        while tokens and tokens.pop() == ",":
            types.append(self._union(tokens, node))
        return types

    def _named(self, token: str, node: Node, arguments: list[Type]) -> Type:
        if token.startswith("import("):
            module, _, names = token.removeprefix("import(").rpartition(")")
            path = self.build.path("module", None, module[1:-1], names.split(".")[1:], TYPE)
            return generic((("", path, None),), arguments)
        if token == "this":
            return self.type_of_this_type(node)
        if token == "Object" and arguments:
            return self.build.library_type("Record", *arguments)
        if token in KEYWORDS:
            return self.build.library_type(KEYWORDS[token])
        is_name = token[0].isalpha() and token not in NO_TYPE and token != "typeof"
        return self.type_named(token.split("."), node, arguments) if is_name else ()
