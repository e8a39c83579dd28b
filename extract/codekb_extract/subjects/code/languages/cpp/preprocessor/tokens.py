"""A file's code as tokens, and the edits that make it fit to parse."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

TOKEN = re.compile(r'("`*"|[\w$\x80-\xff]+|::|->|\.\.\.|<<|[<>=!]=|&&|\S)')
MACRO = re.compile(r"_*[A-Z][A-Z0-9_]{2,}|[A-Z]+_[A-Z0-9_]*[a-z]?|__\w+|_[A-Z]\w*")
CLOSERS = {"(": ")", "[": "]", "{": "}"}
BRACKETS = frozenset("()[]{}")
END = "\0"
"""The token beyond either end of the file."""
MAX_TEMPLATE_TOKENS = 2000

BUILT_IN = frozenset({
    "void", "bool", "_Bool", "char", "short", "int", "long", "float", "double", "signed",
    "unsigned", "auto", "wchar_t", "char8_t", "char16_t", "char32_t",
})  # fmt: skip
SPECIFIERS = frozenset({
    "const", "volatile", "static", "extern", "inline", "virtual", "explicit", "constexpr",
    "consteval", "constinit", "mutable", "register", "restrict", "thread_local", "typename",
    "friend",
})  # fmt: skip
TAGS = frozenset({"class", "struct", "union", "enum"})
STATEMENT_WORDS = frozenset({
    "if", "else", "for", "while", "do", "switch", "case", "default", "return", "break", "continue",
    "goto", "try", "catch", "throw", "new", "delete", "sizeof", "co_return", "co_await", "co_yield",
    "using", "typedef", "static_assert", "asm", "__asm__", "__asm", "not", "and", "or",
})  # fmt: skip


@lru_cache(maxsize=1 << 16)
def is_macro(token: str) -> bool:
    """Whether a name is spelled as macros are. That only counts where the code makes no sense."""
    return MACRO.fullmatch(token) is not None


def is_word(token: str) -> bool:
    return token.isidentifier() or token[0] == "$"


class Tokens:
    def __init__(self, code: str, data: bytearray) -> None:
        pieces = TOKEN.split(code)
        offsets = list(accumulate(map(len, pieces)))
        self.code, self.data = code, data
        """`data` is what the parser reads."""
        self.words = pieces[1::2]
        self.count = len(self.words)
        self.words += [END] * 4
        self.starts = offsets[::2] + [len(code)] * 3
        self.closers = self._pair()
        self.annotations: list[tuple[int, int]] = []
        """The stretch of each macro's name that was taken out of a declaration."""
        self.invocations: list[tuple[int, int]] = []
        """The stretch of each macro with arguments that was taken out as a whole statement."""
        self.bodies: list[tuple[int, int]] = []
        """The stretch of each function's body."""
        self.made: dict[int, tuple[int, int]] = {}
        """By the offset of a function's name, the stretch of the macro that makes its head."""

    def _pair(self) -> dict[int, int]:
        """The closing bracket of each opening one. A stray one does not shift the others."""
        words, closers = self.words, {}
        opened: list[int] = []
        for index in [index for index, word in enumerate(words) if word in BRACKETS]:
            word = words[index]
            if word in CLOSERS:
                opened.append(index)
                continue
            while word == "}" and opened and words[opened[-1]] != "{":
                opened.pop()
            if opened and CLOSERS[words[opened[-1]]] == word:
                closers[opened.pop()] = index
        return closers

    def after(self, index: int) -> int:
        """The token after this one, or after the brackets that it opens."""
        return self.closers.get(index, index) + 1

    def after_call(self, index: int) -> int:
        """The token after a name, and after its arguments if it has any."""
        return self.after(index + 1) if self.words[index + 1] == "(" else index + 1

    def find(self, index: int, wanted: tuple[str, ...], end: int) -> int:
        """The first of some tokens outside brackets, or else `end`."""
        words, closers = self.words, self.closers
        while index < end and words[index] not in wanted:
            index = closers.get(index, index) + 1
        return min(index, end)

    def after_angles(self, index: int) -> int:
        """The token after the template arguments that start here, or `index` if there are none."""
        words, depth, at = self.words, 0, index
        while words[index] == "<" and at < index + MAX_TEMPLATE_TOKENS:
            word = words[at]
            if word == "<" and (at == index or is_word(words[at - 1])):
                depth += 1
            elif word == ">":
                depth -= 1
                if not depth:
                    return at + 1
            elif word in (";", ")", "}", END) or (word == "{" and words[at + 1] != "}"):
                break
            at = self.after(at)
        return index

    def after_name(self, index: int) -> int:
        """The token after a name such as `::a::B<int>::c`, which may stop at `operator` or `~`."""
        words = self.words
        index += words[index] == "::"
        while is_word(words[index]) and words[index] != "operator":
            name, index = index, self.after_angles(index + 1)
            if words[index] != "::" or (is_macro(words[name]) and not self.touches(index)):
                break
            index += 2 if words[index + 1] == "template" else 1
        return index

    def items(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The stretches between the commas of a list."""
        index = start
        while index < end:
            if self.words[index] == ",":
                yield start, index
                start = index + 1
            index = max(self.after_angles(index), self.after(index))
        if start < end:
            yield start, end

    def touches(self, index: int) -> bool:
        """Whether no space comes before a token."""
        return self.end_of(index - 1) == self.starts[index]

    def starts_line(self, index: int) -> bool:
        return "\n" in self.code[self.end_of(index - 1) : self.starts[index]]

    def end_of(self, index: int) -> int:
        return self.starts[index] + len(self.words[index])

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.starts[start], min(self.end_of(end - 1), len(self.data))

    def overwrite(self, start: int, end: int, text: bytes = b"") -> None:
        """Put `text` and blanks in the place of some tokens, if there is room."""
        first, last = self.span(start, end)
        if start < end and len(text) <= last - first:
            self.data[first:last] = text.ljust(last - first)

    def drop_annotation(self, start: int, end: int) -> None:
        self.annotations.append(self.span(start, start + 1))
        self.overwrite(start, end)

    def drop_invocation(self, start: int, end: int) -> None:
        self.invocations.append(self.span(start, end))
        self.overwrite(start, end)

    def end_statement(self, index: int) -> bool:
        """Put a semicolon before a token, if there is room."""
        offset = self.end_of(index - 1)
        has_room = self.data[offset : offset + 1].isspace()
        if has_room:
            self.data[offset] = ord(";")
        return has_room
