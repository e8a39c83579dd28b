"""Rewrites the sound code that the grammars lack into code that makes the same calls."""

import re

from codekb_extract.subjects.code.languages.cpp.preprocessor.tokens import (
    STATEMENT_WORDS,
    Tokens,
    is_macro,
    is_word,
)

NOTEWORTHY = frozenset({"decltype", "typename", "new", "delete", "*"})
WRAPPER = re.compile(
    r"(?<!return)(?<=[\w)])\s+(OF|Z_ARG|_+P?|P_|PARAMS|_?ARGS|_ANSI_ARGS_|\w*PROTO)\s*\(\("
)
MAY_HAVE_WRAPPER = re.compile(r"[FGPSO_] ?\(\(")
BRACKET = re.compile(r"[()]")


def unwrap_parameters(code: str, data: bytearray) -> str:
    """Macros hid parameters from old compilers, as in `int f OF((int a));`."""
    if not MAY_HAVE_WRAPPER.search(code):
        return code
    shown = bytearray(code, "latin-1")
    for wrapper in WRAPPER.finditer(code):
        start, opening, depth = wrapper.start(1), wrapper.end() - 1, 1
        for bracket in BRACKET.finditer(code, opening):
            depth += 1 if bracket[0] == "(" else -1
            if not depth:
                for text in (shown, data):
                    text[start:opening], text[bracket.start()] = b" " * (opening - start), ord(" ")
                break
    return shown.decode("latin-1")


def join_strings(tokens: Tokens) -> None:
    """`"%" PRIu64 "\\n"`"""
    words = tokens.words
    for index in [index for index, word in enumerate(words) if word[0] == '"']:
        if words[index - 1] == "extern":
            continue
        for step in (-1, 1):
            other = index + step
            while is_macro(words[other]) or words[other].startswith(("PRI", "SCN")):
                tokens.drop_annotation(other, tokens.after_call(other))
                other += step


def mend_cpp(tokens: Tokens) -> None:
    words = tokens.words
    for index in [index for index, word in enumerate(words) if word in NOTEWORTHY]:
        word, before = words[index], words[index - 1]
        if word == "*":
            if before in (".", "->"):  # A pointer to a member is applied.
                tokens.overwrite(index - 1, index + 1, b"+")
            elif before == "::" and is_word(words[index - 2]):  # One is declared.
                tokens.overwrite(index - 2, index)
            elif words[index + 1] == "=" and not tokens.touches(index + 1):  # `T* = nullptr`
                tokens.overwrite(index, index + 1)
        elif word == "decltype":
            closing = tokens.after_call(index) - 1
            if tokens.find(index + 2, (",",), closing) < closing:
                tokens.overwrite(index + 2, closing, b"0")
        elif word == "typename":
            after = tokens.after_name(index + 1)
            is_value = words[after] in ("(", "{") and before in (
                "=",
                "(",
                "{",
                ",",
                *STATEMENT_WORDS,
            )
            if is_value or before == "using":
                tokens.overwrite(index, index + 1)
        elif word == "new":
            after = tokens.after_name(index + 1)
            if words[after : after + 2] == ["*", "["]:
                tokens.overwrite(after, after + 1)
        elif word == "delete" and before == "=" and words[index + 1] == ";":
            tokens.overwrite(index - 1, index + 1)
