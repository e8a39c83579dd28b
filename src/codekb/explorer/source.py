"""Source text as lines of highlighted pieces, in which each resolved name is a link."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygments.lexers import find_lexer_class_for_filename
from pygments.lexers.special import TextLexer
from pygments.token import Comment, Generic, Keyword, Name, Number, String

from codekb.explorer.rendering import Row

STYLES = {
    Comment: "comment",
    String: "string",
    Number: "number",
    Keyword: "keyword",
    Name.Tag: "keyword",
    Generic.Heading: "keyword",
    Generic.Subheading: "keyword",
    Name.Attribute: "attribute",
    Name.Decorator: "attribute",
}
MOST_LINE_CHARACTERS = 2000


class Piece(NamedTuple):
    text: str
    style: str
    target: Row | None = None


class Line(NamedTuple):
    number: int
    pieces: list[Piece]
    aliased: list[Row]
    """What the line names in other words, such as through an alias."""


def highlight(lines: Sequence[str], first: int, file_name: str, names: Sequence[Row]) -> list[Line]:
    """`names` are rows of the table function `names_in`, and `first` is the first line's number."""
    lexer = (find_lexer_class_for_filename(file_name) or TextLexer)(stripnl=False, startinline=True)
    cut = (line[:MOST_LINE_CHARACTERS] + "…" * (len(line) > MOST_LINE_CHARACTERS) for line in lines)
    tokens: list[list[Piece]] = [[]]
    for kind, text in lexer.get_tokens("".join(f"{line.replace(chr(13), '')}\n" for line in cut)):
        style = next((style for family, style in STYLES.items() if kind in family), "")
        head, *later = text.split("\n")
        tokens[-1].append(Piece(head, style))
        tokens += [[Piece(part, style)] for part in later]

    targets: dict[int, dict[str, Row]] = defaultdict(dict)
    for name in filter(lambda name: name["first_line"] and name["word"], names):
        span = range(max(name["first_line"], first), min(name["last_line"] + 1, first + len(lines)))
        # A declaration's name, or a base's, is the first such word in its range.
        holding = (n for n in span if re.search(_any_of([name["word"]]), lines[n - first]))
        for number in span if name["is_placed"] else filter(None, [next(holding, None)]):
            targets[number].setdefault(name["word"], name)
    return [_linked(n, pieces, targets[n]) for n, pieces in enumerate(tokens[: len(lines)], first)]


def _linked(number: int, tokens: list[Piece], targets: dict[str, Row]) -> Line:
    pieces = [piece for token in tokens if token.text for piece in _split(token, targets)]
    found = {piece.text for piece in pieces if piece.target}
    return Line(
        number,
        pieces,
        [row for word, row in targets.items() if word not in found and row["is_placed"]],
    )


def _split(token: Piece, targets: dict[str, Row]) -> Iterator[Piece]:
    is_searched = targets and token.style != "comment"
    parts = re.split(_any_of(list(targets)), token.text) if is_searched else [token.text]
    for place, text in enumerate(parts):
        if text:
            yield Piece(text, token.style, targets[text] if place % 2 else None)


def _any_of(words: list[str]) -> str:
    return rf"(?<!\w)({'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})(?!\w)"
