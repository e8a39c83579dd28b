"""Takes the macros out of what stands before a template's declaration."""

from codekb_extract.subjects.code.languages.cpp.preprocessor.tokens import Tokens, is_macro


def after_header(tokens: Tokens, index: int) -> int:
    """Tidy `template <...>`, and give the token after it."""
    words = tokens.words
    end = tokens.after_angles(index + 1)
    if end == index + 1:  # An explicit instantiation declares nothing.
        end = tokens.find(index, (";", "{"), tokens.count)
        if words[end] == ";" and words[index + 1] != "<":
            tokens.overwrite(index - (words[index - 1] == "extern"), end + 1)
            return end
        return index + 1
    for start, stop in tokens.items(index + 2, end - 1):
        if words[start + 1] == "(" and is_macro(words[start]):
            tokens.overwrite(start, stop, b"class")
    return end


def after_constraint(tokens: Tokens, index: int) -> int:
    """The `requires` after a template's parameters."""
    words = tokens.words
    while True:
        index += 1 + (words[index + 1] == "!")
        if words[index] == "requires":
            index = tokens.after(tokens.after_call(index))
        else:
            index = tokens.after(index) if words[index] == "(" else tokens.after_name(index)
        if words[index] not in ("&&", "|"):
            return index
        index += words[index] == "|"
