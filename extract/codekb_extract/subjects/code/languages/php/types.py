"""The types that PHP and PHPDoc spell. Strings and numbers have no members, and so no type."""

import re
from collections.abc import Callable
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.expressions import Type, generic
from codekb_extract.subjects.code.languages.php.names import Names
from codekb_extract.subjects.code.scopes import Declaration, LazyType
from codekb_extract.subjects.code.tables import TYPE

TOKEN = re.compile(r"""'[^']*'|"[^"]*"|\.\.\.|[$\w\\-]+(?:::[\w*]+)?|\S""")
MAY_NAME_A_CLASS = re.compile(r"[A-Z\\]|static|self|\$this")
CLASS_NAME = re.compile(r"\\?[^\W\d][\w\\]*")
BUILT_IN = re.compile(
    r"(?i)bool(ean)?|int(eger)?|float|double|string|void|null|never|true|false|mixed|object"
    r"|resource|scalar|numeric|number|callback"
)
ARRAYS = re.compile(r"(?i)(non-empty-)?(array|list)|iterable")
KEYED = {
    "Traversable",
    "Iterator",
    "IteratorAggregate",
    "Generator",
    "ArrayIterator",
    "ArrayObject",
}
KEYED_IN_LIBRARIES = {"Collection", "ArrayCollection", "LazyCollection"}
"""With one argument, these leave out the type of their keys."""
VAGUE = re.compile(
    r"\??\\?(array|iterable|mixed|object|callable|Closure|Traversable|Iterator|Generator"
    r"|(Has|BelongsTo|Morph)(One|Many|To|ToMany)?(Through)?)(\|null)?"
)
"""Declared types that say less than the value does."""


def item_name(key: str) -> str:
    """The hidden member that `$value['key']` reads, where a shape gives it a type."""
    return "_item_" + key.strip("\"'")


class Types:
    def __init__(self, reader: EvaluationPass, names: Names) -> None:
        self.reader, self.names = reader, names

    def type_of_name(self, node: Node) -> Type:
        return self.named(self.reader.text(node), node)

    type_of_qualified_name = type_of_relative_name = type_of_relative_scope = type_of_name

    def named(self, written: str, at: Node, *, is_use: bool = True) -> Type:
        reader, word = self.reader, written.lower()
        if word in ("static", "$this"):
            return reader.self_type(reader.enclosing_type(at))
        if word == "self":
            return reader.exact_type(reader.enclosing_type(at))
        if word == "parent":
            return reader.type_of(parent_of(reader.enclosing_type(at)))
        path, name = self.names.path(written, at.start_byte), written.rpartition("\\")[2]
        if is_use:
            reader.mention(reader.build.step("name", None, name, path), name, at)
        return (("", path, None),)

    def documented(self, written: str, at: Node) -> Type:
        """The type that a PHPDoc tag spells. What cannot be read is unknown."""
        if not MAY_NAME_A_CLASS.search(written):
            return ()
        try:
            return _Parser(self, written, at).union()
        except _UnreadError:
            return ()

    def declared(self, native: Node | None, documented: str, at: Node) -> LazyType:
        """A tag refines the type in the code. None where neither can name a class."""
        if native and (native.type == "primitive_type" or self.is_vague(native)):
            native = None
        if not MAY_NAME_A_CLASS.search(documented):
            return native
        return partial(self._refined, native, documented, at)

    def _refined(self, native: Node | None, documented: str, at: Node) -> Type:
        written = self.reader.type_of(native)
        return self.documented(documented, at) or written

    def is_vague(self, native: Node | None) -> bool:
        return native is None or bool(VAGUE.fullmatch(self.reader.text(native)))


def parent_of(class_: Declaration | None) -> Node | None:
    node = class_ and class_.node
    holder = node.parent if node and node.type == "declaration_list" else node
    clause = next((c for c in holder.children if c.type == "base_clause"), None) if holder else None
    return clause.named_child(0) if clause and clause.named_child_count else None


class _UnreadError(Exception):
    pass


class _Parser:
    def __init__(self, types: Types, written: str, at: Node) -> None:
        self._types, self._reader, self._at = types, types.reader, at
        self._tokens: list[str] = ["", "", "", *reversed(TOKEN.findall(written))]

    def _take(self, *tokens: str) -> bool:
        return self._tokens[-1] in tokens and bool(self._tokens.pop())

    def _next(self) -> str:
        if not self._tokens[-1]:
            raise _UnreadError
        return self._tokens.pop()

    def _listed(self, read: Callable[[], Type], closer: str) -> list[Type]:
        items = []
        while not self._take(closer):
            items.append(read())
            if not self._take(",") and self._tokens[-1] != closer:
                raise _UnreadError
        return items

    def union(self) -> Type:
        type_ = self._postfix()
        while self._take("|", "&"):
            type_ += self._postfix()
        return type_

    def _postfix(self) -> Type:
        self._take("?", "covariant", "contravariant")
        type_ = self._listed(self.union, ")")[0] if self._is_group() else self._applied()
        while self._take("["):
            if not self._take("]"):
                raise _UnreadError
            type_ = self._array(type_)
        return type_

    def _is_group(self) -> bool:
        return self._tokens[-2] != ")" and self._take("(")

    def _array(self, item: Type) -> Type:
        return self._reader.build.library_type("Array", item) if item else ()

    def _applied(self) -> Type:
        name, build = self._next(), self._reader.build
        if self._take("{"):
            return self._shape()
        if self._take("("):
            parameters = self._listed(self._parameter, ")")
            return build.function_type(parameters, self._postfix() if self._take(":") else ())
        arguments = self._listed(self.union, ">") if self._take("<") else []
        if ARRAYS.fullmatch(name):
            return self._array(arguments[-1] if arguments else ())
        if name == "class-string":
            return build.library_type("ClassString", *arguments)
        if name != "$this" and (not CLASS_NAME.fullmatch(name) or BUILT_IN.fullmatch(name)):
            return ()
        found = self._reader.find(name, self._at.start_byte, TYPE)
        if isinstance(found, list) and (own := found[0].declaration) and not own.kind:
            return (("", self._reader.path_to(own), found[0].slot),)
        return self._class(name, arguments)

    def _class(self, written: str, arguments: list[Type]) -> Type:
        names, position = self._types.names, self._at.start_byte
        full = names.full_name(written, position)
        if len(arguments) == 1 and (
            full[-1] in KEYED
            or (full[-1] in KEYED_IN_LIBRARIES and full[0] in ("Illuminate", "Doctrine"))
        ):
            arguments = [(), *arguments]
        # Any other word may be an analyser's own, which is not to be reported as missing.
        is_use = "\\" in written or names.is_imported(written, position)
        return generic(self._types.named(written, self._at, is_use=is_use), arguments)

    def _parameter(self) -> Type:
        type_ = self.union()
        while self._take("...", "=") or (self._tokens[-1][:1] == "$" and self._next()):
            pass
        return type_

    def _shape(self) -> Type:
        """`array{cart: Cart, 1: Item}` is a type with a hidden member for each key."""
        keys: list[str] = []

        def entry() -> Type:
            has_key = self._tokens[-2] == ":" or self._tokens[-3:-1] == [":", "?"]
            keys.append(self._next() if has_key else str(len(keys)))
            self._take("?")
            self._take(":")
            return self.union()

        entries = self._listed(entry, "}")
        if not any(entries):
            return ()
        reader = self._reader
        shape = reader.declare_nameless(self._at, reader.scope_at(self._at.start_byte).owner)
        for key, type_ in zip(keys, entries, strict=True):
            member = reader.declare(item_name(key), "value", self._at, parent=shape)
            member.type = partial(tuple, type_)
        return reader.exact_type(shape)
