"""Takes the macros out of the head of a declaration, such as `API Status CALL open`.

A head has one type and one name. Any further word must be a macro.
"""

import re
from enum import IntEnum
from typing import NamedTuple

from codekb_extract.subjects.code.languages.cpp.preprocessor.tokens import (
    BUILT_IN,
    SPECIFIERS,
    TAGS,
    Tokens,
    is_macro,
    is_word,
)

ANNOTATION = re.compile(
    r"API|EXPORT|IMPORT|EXTERN|INLINE|CONST|STATIC|CALL|DECL|ATTR|UNUSED|NODISCARD|DEPRECATED"
    r"|BEGIN|END|^__\w+__$"
)
TYPE_OPERATORS = frozenset({"decltype", "typeof", "__typeof__", "__typeof", "_Atomic"})
ATTRIBUTES = frozenset({"__attribute__", "__attribute", "__declspec", "alignas", "_Alignas"})
AFTER_PARAMETERS = frozenset({
    "const", "volatile", "noexcept", "override", "final", "try", "throw", "requires",
})  # fmt: skip
NO_HEAD = frozenset({
    "namespace", "template", "using", "typedef", "static_assert", "_Static_assert", "concept",
    "public", "protected", "private", "operator", "requires",
})  # fmt: skip
CPP_WORDS = NO_HEAD - {"typedef", "static_assert", "_Static_assert"} | {"class"}
"""In C these are plain names."""


class Kind(IntEnum):
    """Of several words that could be the type, the highest is."""

    POINTER = 0
    ANNOTATION = 1
    MACRO_CALL = 2
    MACRO = 3
    NAME = 4
    TYPE = 5


class Item(NamedTuple):
    kind: Kind
    start: int
    end: int


class Heads:
    def __init__(self, tokens: Tokens, *, is_cpp: bool) -> None:
        self._tokens, self._words = tokens, tokens.words
        self.keywords = NO_HEAD | TAGS if is_cpp else (NO_HEAD | TAGS) - CPP_WORDS
        """The words at which `scan` stops."""

    def scan(self, index: int, items: list[Item], class_name: str = "") -> int:
        """Add the words from `index` on to `items`, and give the first token that is none."""
        tokens, words = self._tokens, self._words
        while True:
            word, start = words[index], index
            if word in SPECIFIERS and (word != "explicit" or words[index + 1] != "("):
                index += 1
                continue
            if word in BUILT_IN:
                kind, index = Kind.TYPE, index + 1
            elif word in ("*", "&", "&&", "...", "^"):
                kind, index = Kind.POINTER, index + 1
            elif word in ATTRIBUTES or word == "explicit" or word == words[index + 1] == "[":
                index = tokens.after(index) if word == "[" else tokens.after_call(index)
                tokens.overwrite(start, index)
                continue
            elif word in self.keywords or not (is_word(word) or word == "::"):
                return index
            elif word in TYPE_OPERATORS:
                kind, index = Kind.TYPE, tokens.after_call(index)
                index = tokens.after_name(index) if words[index] == "::" else index
            else:
                index = max(tokens.after_name(index), index + 1)
                kind = Kind.POINTER if words[index - 1 : index + 1] == ["::", "*"] else Kind.NAME
                if index == start + 1 and words[index] == "(" and word != class_name:
                    if self._is_macro_call(start, items):
                        kind, index = Kind.MACRO_CALL, tokens.after(index)
                elif index == start + 1 and word != class_name and is_macro(word):
                    kind = Kind.ANNOTATION if ANNOTATION.search(word) else Kind.MACRO
            items.append(Item(kind, start, index))

    def scan_type(self, index: int, items: list[Item]) -> int:
        """The same where `struct Name` can only be a type, and has no body."""
        index = self.scan(index, items)
        if self._words[index] in TAGS:
            items.append(Item(Kind.TYPE, index, self._tokens.after_name(index + 1)))
            index = self.scan(items[-1].end, items)
        return index

    def _is_macro_call(self, index: int, items: list[Item]) -> bool:
        """Whether `name(...)` is something else than the function that is declared."""
        words = self._words
        if is_macro(words[index]) and self._is_complete(items) and words[index + 2] != "*":
            return True
        following = words[self._tokens.after(index + 1)]
        has_type = any(item.kind > Kind.MACRO or item.kind == Kind.POINTER for item in items)
        if following in ("(", "[") and words[index + 2] in ("*", "&"):
            return False
        if not has_type and all(item.kind != Kind.MACRO for item in items):
            is_head = following in ("{", ";", "(", ":", "=", ",", ")", "try")
            return not is_head
        is_followed = is_word(following) and following not in AFTER_PARAMETERS
        return is_macro(words[index]) and is_followed and not is_macro(following)

    @staticmethod
    def _is_complete(items: list[Item]) -> bool:
        """Whether the items end in a type and a name."""
        named = [item.kind for item in items if item.kind not in (Kind.MACRO_CALL, Kind.ANNOTATION)]
        return len(named) > 1 and named[-1] == Kind.NAME and named[-2] != Kind.MACRO

    def settle_variable(self, items: list[Item]) -> None:
        """Leave a type and a name of a variable, a field or a parameter."""
        while items and Kind.POINTER < items[-1].kind <= Kind.MACRO:
            if items[-1].kind == Kind.MACRO_CALL and len(items) > 1:
                if not self._is_complete(items):  # `int UNUSED(count)`
                    self._tokens.overwrite(items[-1].start + 1, items[-1].end)
                    break
            elif not self._is_complete([item for item in items if item.kind != Kind.MACRO]):
                break
            self.drop([items.pop()])
        has_name = len(items) > 1 and items[-1].kind not in (Kind.POINTER, Kind.TYPE)
        self.settle_type(items[:-1] if has_name else items)

    def settle_type(self, items: list[Item]) -> None:
        """Leave one type."""
        if len(items) == 1 and items[0].kind != Kind.MACRO_CALL:
            return
        kept = None
        for item in items:
            if item.kind == Kind.POINTER:
                break
            if kept is None or item.kind >= kept.kind:
                kept = item
        self.drop([item for item in items if item is not kept])
        if kept and kept.kind == Kind.MACRO_CALL:
            self._unwrap(kept)

    def _unwrap(self, call: Item) -> None:
        """`PUBLIC(char *) name()` gives its argument as the type."""
        tokens, start, end = self._tokens, call.start, call.end
        inner: list[Item] = []
        if self.scan_type(start + 2, inner) == end - 1 and inner:
            tokens.drop_annotation(start, start + 2)
            tokens.overwrite(end - 1, end)
        else:
            tokens.overwrite(start + 1, end)

    def drop(self, items: list[Item]) -> None:
        for kind, start, end in items:
            if kind == Kind.MACRO_CALL and self._is_own_line(start, end):
                self._tokens.drop_invocation(start, end)
            elif Kind.POINTER < kind < Kind.TYPE:
                self._tokens.drop_annotation(start, end)

    def _is_own_line(self, start: int, end: int) -> bool:
        tokens = self._tokens
        is_last = end >= tokens.count or tokens.starts_line(end)
        return is_last and (not start or tokens.starts_line(start))

    def parameters(self, opening: int) -> None:
        tokens, words = self._tokens, self._words
        closing = tokens.after(opening) - 1
        if not any(map(is_macro, words[opening:closing])) and "{" not in words[opening:closing]:
            return
        for start, end in tokens.items(opening + 1, closing):
            items: list[Item] = []
            index = self.scan_type(start, items)
            if words[index] == "(":
                self.settle_type(items)
                self.nested_name(index)
            else:
                self.settle_variable(items)
            if words[index : index + 2] == ["=", "{"]:  # The grammar lacks `= {}` here.
                tokens.overwrite(index + 1, end, b"0")

    def nested_name(self, opening: int) -> None:
        """The `(CALLBACK *name)` of a pointer to a function."""
        first, second = self._words[opening + 1 : opening + 3]
        if is_word(first) and (second == "*" or is_word(second)) and first not in BUILT_IN:
            self._tokens.drop_annotation(opening + 1, opening + 2)
