"""Rewrites the sound code that the grammars lack into code that makes the same calls."""

from codekb_extract.subjects.code.languages.cpp.preprocessor.tokens import (
    STATEMENT_WORDS,
    Tokens,
    is_macro,
    is_word,
)

NOTEWORTHY = frozenset({"decltype", "typename", "operator", "new", "delete", "*"})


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
        elif word == "decltype":
            closing = tokens.after_call(index) - 1
            if tokens.find(index + 2, (",",), closing) < closing:
                tokens.overwrite(index + 2, closing, b"0")
        elif word == "typename":
            after = tokens.after_name(index + 1)
            is_value = words[after] in ("(", "{") and before in ("=", "(", ",", *STATEMENT_WORDS)
            if is_value or before == "using":
                tokens.overwrite(index, index + 1)
        elif word == "operator" and before in (".", "->"):
            stop = tokens.find(index + 2 + (words[index + 1] == "("), ("(", ";"), tokens.count)
            start, end = tokens.span(index, stop)
            tokens.overwrite(index, stop, b"_" * (end - start))
        elif word == "new":
            after = tokens.after_name(index + 1)
            if words[after : after + 2] == ["*", "["]:
                tokens.overwrite(after, after + 1)
        elif word == "delete" and before == "=" and words[index + 1] == ";":
            tokens.overwrite(index - 1, index + 1)
