"""The line of a name within a construct that may span several."""

from codekb_extract.api.source import Source


def line_of_name(source: Source, name: str, start: int, end: int) -> int:
    """The first line between two offsets that has `name` as a word, or else the first of all."""
    data, word = source.data, name.encode(errors="replace")
    at = data.find(word, start, end) if word else -1
    while at >= 0 and (_is_in_word(data, at - 1) or _is_in_word(data, at + len(word))):
        at = data.find(word, at + 1, end)
    return source.line_of(max(at, start))


def _is_in_word(data: bytes, offset: int) -> bool:
    character = data[offset : offset + 1]
    return character.isalnum() or character in (b"_", b".")
