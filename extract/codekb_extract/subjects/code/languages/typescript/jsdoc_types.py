"""What the text of a type in a JSDoc comment stands for."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type, generic
from codekb_extract.subjects.code.languages.typescript.types import THIS_POSITION
from codekb_extract.subjects.code.languages.typescript.values import TypeScriptValues
from codekb_extract.subjects.code.tables import TYPE

TOKEN = re.compile(
    r"""import\(["'][^"']+["']\)[\w$.]*|"[^"]*"|'[^']*'|[\w$]+(?:\.[\w$]+)*|\[\]|=>|[^\s.?!=*]"""
)
OBJECT_TYPE = re.compile(r"\{(?:[^{}]|\{[^{}]*\})*\}")
MEMBER = re.compile(r"(?s)\s*(?:readonly )?([\w$]+)\??\s*(?::(.*)|[<(])")
UNREAD = re.compile(r"\b(?:extends|function|is|new)\b")
"""Conditional types, predicates, constructors and Closure's own function types."""
KEYWORDS = {"string": "String", "number": "Number", "boolean": "Boolean"}
NO_TYPE = {
    *("any", "false", "never", "null", "object", "Object", "readonly"),
    *("true", "typeof", "undefined", "unknown", "void"),
}


class TypeScriptJsDocTypes(TypeScriptValues):
    def documented_type(self, written: str, node: Node) -> Type:
        """The type that `written` would mean at `node`."""
        written = OBJECT_TYPE.sub("object", written)
        return () if UNREAD.search(written) else self._union(TOKEN.findall(written)[::-1], node)

    def documented_members(self, written: str) -> dict[str, str]:
        """The type of each member of the object type that `written` starts with."""
        written = written.lstrip(" \t\r\n*")
        match = OBJECT_TYPE.match(written)
        if match is None or written[match.end() :].startswith("["):
            return {}
        members, depth = [""], 0
        for token in re.findall(r"=>|[^*]", match[0][1:-1]):
            depth += (token in "<([{") - (token in ">)]}")
            if depth == 0 and token in ",;":
                members.append("")
            else:
                members[-1] += token
        found = filter(None, map(MEMBER.match, members))
        return {member[1]: member[2] or "Function" for member in found}

    def _union(self, tokens: list[str], node: Node) -> Type:
        """Take one type off the end of `tokens`, which are reversed."""
        union: Type = ()
        while tokens and tokens[-1] not in (",", ">", ")", "]"):
            union += self._operand(tokens, node)
        return union

    def _operand(self, tokens: list[str], node: Node) -> Type:
        token = tokens.pop()
        if token == "keyof" and tokens:
            self._operand(tokens, node)
            return ()
        if tokens[-1:] == [":"] or token in ("|", "&", ":", "readonly"):
            # A label, or what stands before a type or between two.
            return ()
        if token == "(":
            inner = self._list(tokens, node)
            if tokens[-1:] == ["=>"] and tokens.pop():
                return self.build.function_type(inner[:THIS_POSITION], self._union(tokens, node))
            part = inner[0]
        elif token == "[":
            part = self.build.library_type("Tuple", *self._list(tokens, node))
        else:
            has_arguments = tokens[-1:] == ["<"] and tokens.pop()
            part = self._named(token, node, self._list(tokens, node) if has_arguments else [])
        while tokens and tokens[-1] in ("[]", "["):
            if tokens.pop() == "[]":
                part = self.build.library_type("Array", part)
            else:  # The type of a member, as in `Options["mode"]`.
                self._list(tokens, node)
                part = ()
        return part

    def _list(self, tokens: list[str], node: Node) -> list[Type]:
        if tokens[-2:] == [":", "this"]:
            self._union(tokens, node)
            if tokens[-1:] == [","]:
                tokens.pop()
        types = [self._union(tokens, node)]
        while tokens and tokens.pop() == ",":
            types.append(self._union(tokens, node))
        return types

    def _named(self, token: str, node: Node, arguments: list[Type]) -> Type:
        if token.startswith("import("):
            module, _, dotted = token.removeprefix("import(").rpartition(")")
            names = dotted.split(".")[1:] or ["default"]
            path = self.build.path("module", None, module[1:-1], names, TYPE)
            return generic((("", path, None),), arguments)
        if token == "this":
            return self.type_of_this_type(node)
        if token == "Object" and arguments:
            return self.build.library_type("Record", *arguments)
        if token in KEYWORDS:
            return self.build.library_type(KEYWORDS[token])
        is_name = token[0].isalpha() and token not in NO_TYPE
        return self.type_named(token.split("."), node, arguments) if is_name else ()
