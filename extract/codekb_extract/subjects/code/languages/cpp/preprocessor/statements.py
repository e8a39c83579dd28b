"""Mends the statements that only make sense once their macros are expanded."""

from collections.abc import Callable

from codekb_extract.subjects.code.languages.cpp.preprocessor.heads import (
    ATTRIBUTES,
    Heads,
    Item,
    Kind,
)
from codekb_extract.subjects.code.languages.cpp.preprocessor.tokens import (
    BUILT_IN,
    SPECIFIERS,
    STATEMENT_WORDS,
    TAGS,
    Tokens,
    is_macro,
    is_word,
)

TYPE_WORDS = BUILT_IN | TAGS | {"const", "volatile", "typename"}
KEYWORDS = TYPE_WORDS | SPECIFIERS | STATEMENT_WORDS
NOTEWORTHY = frozenset({";", "{", "}", "(", ":", "else", "operator"})
CONTROL = frozenset({"if", "while", "for", "switch"})
OPERATORS = frozenset({"+", "-", "*", "/", "%", "<", ">", "<=", ">=", "==", "!=", "&", "|", "^"})
BLANK = ord(" ")
NO_CALLS = KEYWORDS | {"decltype", "alignof", "_Alignof", "typeid", "offsetof", "_Generic"}


class Statements:
    def __init__(
        self, tokens: Tokens, heads: Heads, declaration: Callable[[int, int], int], *, is_cpp: bool
    ) -> None:
        self._tokens, self._words, self._heads = tokens, tokens.words, heads
        self._declaration, self._is_cpp = declaration, is_cpp
        self._declared_until = 0
        """The end of the last local class, which is tidied as any other declaration is."""

    def tidy(self, start: int, end: int) -> None:
        words, after = self._words, self._tokens.after
        data, starts = self._tokens.data, self._tokens.starts
        for index in [n for n, word in enumerate(words[start:end], start) if word in NOTEWORTHY]:
            if index < self._declared_until or data[starts[index]] == BLANK:
                continue
            if words[index] == ":" and not self._is_label(index):
                continue
            if words[index] == "operator":
                self._operator_call(index)
            elif words[index] != "(":
                self._statement(index + 1, end)
            elif words[index - 1] in CONTROL:
                if is_macro(words[after(index)]):
                    self._statement(after(index), end)
            elif words[index - 1] not in NO_CALLS and is_word(words[index - 1]):
                self._arguments(index)
            elif words[after(index) - 2] == "*":
                self._cast(index)

    def _operator_call(self, index: int) -> None:
        """The grammar reads `operator[](1)` only with a plain name in its place."""
        tokens, words = self._tokens, self._words
        if self._is_cpp and words[index - 1] != "::":
            stop = tokens.find(index + 2 + (words[index + 1] == "("), ("(", ";"), tokens.count)
            start, end = tokens.span(index, stop)
            tokens.overwrite(index, stop, b"_" * (end - start))

    def _cast(self, opening: int) -> None:
        """`(Byte FAR *)`"""
        items: list[Item] = []
        if self._heads.scan_type(opening + 1, items) == self._tokens.after(opening) - 1:
            self._heads.settle_type(items)

    def _is_label(self, colon: int) -> bool:
        words = self._words
        return "case" in words[max(colon - 6, 0) : colon] or words[colon - 2] in (";", "{", "}")

    def _statement(self, index: int, end: int) -> None:
        while (after := self._mend(index, end)) > index:
            index = after

    def _mend(self, index: int, end: int) -> int:
        """Give the start of the next statement if this one has no semicolon, or else `index`."""
        tokens, words = self._tokens, self._words
        word, following = words[index], words[index + 1]
        if index >= end or word in STATEMENT_WORDS or not (is_word(word) or word == "::"):
            return index
        if word in self._heads.keywords:
            opening = tokens.find(index, ("{", ";", "=", "(", ")"), end)
            if words[opening] != "{" or word in ("public", "protected", "private"):
                self._variable(index)
                return index
            self._declared_until = self._declaration(index, end)
            return self._declared_until
        if word in ATTRIBUTES:
            self._variable(index)
            return index
        if following == "(" and word not in KEYWORDS:
            return self._invocation(index, end)
        if is_macro(word) and self._is_whole_statement(index):
            tokens.drop_annotation(index, index + 1)
            return index + 1
        if is_word(following) or following in ("::", "<") or word == "::":
            self._variable(index)
        return index

    def _is_whole_statement(self, index: int) -> bool:
        """Whether a bare macro needs no semicolon, as `TRY {` and `BEGIN_THREADS` do not."""
        before, following = self._words[index - 1], self._words[index + 1]
        if following in ("{", "}"):
            return before in (";", "}") or (before == "{" and self._tokens.starts_line(index))
        is_apart = is_word(following) and self._tokens.starts_line(index + 1)
        return is_apart or following in STATEMENT_WORDS

    def _invocation(self, index: int, end: int) -> int:
        """A macro with no semicolon, such as `for_each(item, list) { ... }`."""
        tokens, words = self._tokens, self._words
        after = tokens.after(index + 1)
        following = words[after]
        is_statement = following == "{" or is_word(following)
        if following == "}":
            is_statement = words[index - 1] in (";", "}", "{", ")") and is_macro(words[index])
        if (
            not is_statement
            or after >= end
            or words[index - 1] == ":"
            or following in ("and", "or")
        ):
            return index
        is_type = following not in KEYWORDS and is_word(following) and not tokens.starts_line(after)
        if is_type and words[after + 1] in ("=", ";", ",", "["):  # `VECTOR(int) counts;`
            if words[index] not in ("decltype", "typeof", "__typeof__"):
                tokens.overwrite(index + 1, after)
            return index
        is_unclear = following == "}" or ":" in words[index:after]
        if is_unclear or self._declares(index + 1) or not tokens.end_statement(after):
            tokens.drop_invocation(index, after)
        return after

    def _declares(self, opening: int) -> bool:
        """Whether the brackets hold a parameter, and so no arguments."""
        tokens, words = self._tokens, self._words
        for start, end in tokens.items(opening + 1, tokens.after(opening) - 1):
            if words[start] in TYPE_WORDS and words[start + 1] not in ("(", "{"):
                return True
            if words[end - 1] in ("*", "&") or words[start] == "...":
                return True
            after = tokens.after_name(start)
            if after > start and words[start] not in STATEMENT_WORDS and is_word(words[after]):
                return True
        return False

    def _variable(self, index: int) -> None:
        tokens, words = self._tokens, self._words
        items: list[Item] = []
        stop = self._heads.scan_type(index, items)
        if len(items) < 2 or any(words[item.start] in STATEMENT_WORDS for item in items):
            return
        if len(items) > 2 and words[stop] in ("=", ";", ",", "[", "{"):
            self._heads.settle_variable(items)
        if words[stop] != "(" or not self._is_cpp or items[-1].kind != Kind.NAME:
            return
        # The grammar reads `Lock lock(mutex);` as a prototype, and `Lock lock{mutex};` rightly.
        after = tokens.after(stop)
        if after > stop + 2 and words[after] in (";", ",") and not self._declares(stop):
            self._heads.settle_variable(items)
            if "extern" not in words[index:stop] and words[items[-2].start] != "void":
                tokens.overwrite(stop, stop + 1, b"{")
                tokens.overwrite(after - 1, after, b"}")

    def _arguments(self, opening: int) -> None:
        """A macro may be given a type or an operator, as in `va_arg(list, char *)`."""
        tokens, words = self._tokens, self._words
        closing = tokens.closers.get(opening, opening)
        inner = words[opening + 1 : closing]
        if TYPE_WORDS.isdisjoint(inner) and OPERATORS.isdisjoint(inner):
            return
        before = words[opening - 2]
        if (is_word(before) and before not in STATEMENT_WORDS) or before == "<":
            return
        for start, end in tokens.items(opening + 1, closing):
            if end == start + 1 and words[start] in OPERATORS:
                if len(inner) > 1:
                    tokens.overwrite(start, end, b"0")
            elif (words[end - 1] in ("*", "&") or words[start] in TYPE_WORDS) and all(
                is_word(word) or word in ("*", "&", "::") for word in words[start:end]
            ):
                tokens.overwrite(start, end, b"0")
                tokens.invocations.append(tokens.span(start, end))
