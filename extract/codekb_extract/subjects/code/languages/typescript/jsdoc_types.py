"""What the text of a type in a JSDoc comment stands for."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type, generic
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.types import THIS_POSITION, type_named
from codekb_extract.subjects.code.scopes import LazyType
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


def parse_type(reader: Language, written: str, node: Node) -> Type:
    """The type that `written` would mean at `node`."""
    written = OBJECT_TYPE.sub("object", written)
    return () if UNREAD.search(written) else TypeParser(reader, written, node).union()


def lazy_type(reader: Language, written: str, node: Node) -> LazyType:
    """The same for the first pass, or None where the text names no type."""
    is_type = written and written.strip() not in NO_TYPE
    return partial(parse_type, reader, written, node) if is_type else None


def object_members(written: str) -> dict[str, str]:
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


class TypeParser:
    """A recursive descent over the tokens of one type."""

    def __init__(self, reader: Language, written: str, node: Node) -> None:
        self._reader, self._build, self._node = reader, reader.build, node
        self._tokens: list[str] = TOKEN.findall(written)[::-1]
        """Those that are left, with the next one last."""

    def _accept(self, token: str) -> bool:
        """Take the next token if it is `token`."""
        return self._tokens[-1:] == [token] and bool(self._tokens.pop())

    def union(self) -> Type:
        union: Type = ()
        while self._tokens and self._tokens[-1] not in (",", ">", ")", "]"):
            union += self._operand()
        return union

    def _operand(self) -> Type:
        token = self._tokens.pop()
        if token == "keyof" and self._tokens:
            self._operand()
            return ()
        if self._tokens[-1:] == [":"] or token in ("|", "&", ":", "readonly"):
            # A label, or what stands before a type or between two.
            return ()
        if token == "(":
            listed = self._list()
            if self._accept("=>"):
                return self._build.function_type(listed[:THIS_POSITION], self.union())
            type_ = listed[0]
        elif token == "[":
            type_ = self._build.library_type("Tuple", *self._list())
        else:
            type_ = self._named(token, self._list() if self._accept("<") else [])
        while True:
            if self._accept("[]"):
                type_ = self._build.library_type("Array", type_)
            elif self._accept("["):  # The type of a member, as in `Options["mode"]`.
                self._list()
                type_ = ()
            else:
                return type_

    def _list(self) -> list[Type]:
        """The types up to the closing bracket, without that of a `this` parameter."""
        if self._tokens[-2:] == [":", "this"]:
            self.union()
            self._accept(",")
        types = [self.union()]
        while self._tokens and self._tokens.pop() == ",":
            types.append(self.union())
        return types

    def _named(self, token: str, arguments: list[Type]) -> Type:
        if token.startswith("import("):
            module, _, dotted = token.removeprefix("import(").rpartition(")")
            names = dotted.split(".")[1:] or ["default"]
            path = self._build.path("module", None, module[1:-1], names, TYPE)
            return generic((("", path, None),), arguments)
        if token == "this":
            return self._reader.self_type(self._reader.enclosing_type(self._node))
        if token == "Object" and arguments:
            return self._build.library_type("Record", *arguments)
        if token in KEYWORDS:
            return self._build.library_type(KEYWORDS[token])
        is_name = token[0].isalpha() and token not in NO_TYPE
        return type_named(self._reader, token.split("."), self._node, arguments) if is_name else ()
