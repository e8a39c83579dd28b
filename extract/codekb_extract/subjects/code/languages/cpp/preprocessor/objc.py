"""Takes the macros out of Objective-C's own declarations."""

from codekb_extract.subjects.code.languages.cpp.preprocessor.declarations import Declarations
from codekb_extract.subjects.code.languages.cpp.preprocessor.tokens import Tokens, is_macro, is_word

ENUM_MACROS = frozenset({"NS_ENUM", "NS_OPTIONS", "NS_CLOSED_ENUM", "CF_ENUM", "CF_OPTIONS"})
CLASSES = frozenset({"interface", "implementation", "protocol"})
STATEMENTS = frozenset(
    {"class", "property", "synthesize", "dynamic", "import", "compatibility_alias"}
)


def tidy(tokens: Tokens, comments: list[tuple[int, int]]) -> None:
    words, declarations = tokens.words, Declarations(tokens, is_cpp=False)
    for start, end in comments:  # The grammar trips over some of what they hold.
        if tokens.data.startswith(b"/*", start) and end - start > 4:
            tokens.data[start + 2 : end - 2] = b" " * (end - start - 4)
    for index in [index for index, word in enumerate(words) if word == "encode"]:
        if words[index - 1] == "@":
            tokens.overwrite(index - 1, tokens.after_call(index), b"0")
    index = 0
    while index < tokens.count:
        start, word = index, words[index]
        if word == "@":
            index = _directive(tokens, index)
        elif word in ("-", "+"):
            index = tokens.find(index, (";", "{"), tokens.count)
            _drop_trailing(tokens, start, index)
            index += words[index : index + 2] == [";", "{"]
            index = declarations.body(index) if words[index] == "{" else index + 1
        elif word == "typedef" and words[index + 1] in ENUM_MACROS:
            comma, index = tokens.find(index + 3, (",", ")"), tokens.count), tokens.after(index + 2)
            tokens.overwrite(start, comma + 1, b"enum")
            tokens.overwrite(index - 1, index)
            index = declarations.enumerators(index) if words[index] == "{" else index
        elif _precedes_class(tokens, index):
            index = tokens.after_call(index)
            tokens.drop_annotation(start, index)
        else:
            index = max(declarations.declaration(index, tokens.count), index + 1)


def _precedes_class(tokens: Tokens, index: int) -> bool:
    """Whether only macros lie between here and one of Objective-C's declarations."""
    start = index
    while is_macro(tokens.words[index]):
        index = tokens.after_call(index)
    return index > start and tokens.words[index] in ("@", "-", "+", "typedef")


def _directive(tokens: Tokens, index: int) -> int:
    """Give the token after what starts with `@`, or after the head of a class."""
    words, keyword = tokens.words, tokens.words[index + 1]
    if keyword in STATEMENTS or (keyword == "protocol" and words[index + 3] in (";", ",")):
        end = tokens.find(index, (";",), tokens.count)
        if keyword == "property":
            _drop_trailing(tokens, index, end)
        else:
            tokens.overwrite(index, end + 1)
        return end + 1
    index += 2
    if keyword in CLASSES:
        index += 1
        while words[index] in ("<", ":", "(", "{"):
            step = index + 2 if words[index] == ":" else tokens.after(index)
            index = max(tokens.after_angles(index), step)
    return index


def _drop_trailing(tokens: Tokens, start: int, end: int) -> None:
    """`- (void)close NS_REQUIRES_SUPER;`"""
    words, index = tokens.words, start
    while index < end:
        is_after_name = is_word(words[index - 1]) and words[index - 2] in (")", "*")
        is_after_name |= words[index - 1] == "..."
        if is_after_name and is_macro(words[index]) and words[index + 1] != ":":
            tokens.drop_annotation(index, end)
            return
        index = tokens.after(index)
