"""Cut a script into statements, so that one that cannot be parsed costs no other.

A SQL parser cannot do this: client commands such as GO, DELIMITER and COPY's data are not SQL.
"""

import re
from collections.abc import Iterator

COMMENT = rb"--[^\n]*|/\*.*?(?:\*/|\Z)"
STRING = rb"(?<!\w)[eE]'(?>(?:[^'\\]++|\\.|'')*)'|'[^']*+'"
MYSQL_COMMENT = COMMENT + rb"|\#[^\n]*"
MYSQL_STRING = rb"'(?>(?:[^'\\]++|\\.)*)'"
QUOTED_NAME = rb"\"[^\"\n]*\"|`[^`\n]*`"
CLIENT_COMMAND = rb"^\\[^\n]*"
COPY_DATA = rb"(?<=[sS][tT][dD][iI][nN];)\n.*?(?:^\\\.|\Z)"
BATCH_END = re.compile(rb"^[ \t]*(?:go|/)[ \t]*;?[ \t]*$", re.I | re.M)
BOUNDARY = re.compile(
    rb"(?P<quoted>" + QUOTED_NAME + rb"|(?<!\w)(?P<tag>\$\w*\$)(?s:.*?)(?:(?P=tag)|\Z))"
    rb"|(?P<semicolon>;)|(?P<batch_end>" + BATCH_END.pattern + rb")|(?P<create>^(?=create\s))"
    rb"|^delimiter[ \t]+(?P<delimiter>\S+)"
    rb"|\b(?:(?P<opens>begin(?!\s+(?:tran|transaction)\b)|case)"
    rb"|(?P<closes>end(?!\s+(?:if|loop|while|repeat)\b)(?:\s+case)?))\b",
    re.I | re.M,
)
ROUTINE = re.compile(rb"\s*create\s[^(;]{0,100}?\b(?:function|proc|procedure|trigger)\b", re.I)
NOT_LINE_END = bytes(byte if byte == 10 else 32 for byte in range(256))


def blank(text: bytes) -> bytes:
    """Spaces of the same length, on the same lines, so that every offset still holds."""
    return text.translate(NOT_LINE_END)


def without_prose(script: bytes, *, is_mysql: bool) -> bytes:
    """`script` with no comments, no client commands and nothing inside its strings."""

    def replace(match: re.Match[bytes]) -> bytes:
        if match.lastgroup == "body":
            # A routine's body is code, but a stray quote in it must not reach beyond it.
            return match["tag"] + re.sub(pattern, replace, match["body"]) + match["tag"]
        if match["string"]:
            return b"'" + blank(match[0][2:]) + b"'"
        return match[0] if match["name"] else blank(match[0])

    comment, string = (MYSQL_COMMENT, MYSQL_STRING) if is_mysql else (COMMENT, STRING)
    body = b"" if is_mysql else rb"|(?P<tag>\$\w*\$)(?P<body>.+?)(?P=tag)"
    parts = (comment, CLIENT_COMMAND, COPY_DATA, QUOTED_NAME, string, body)
    pattern = re.compile(b"%s|%s|%s|(?P<name>%s)|(?P<string>%s)%s" % parts, re.S | re.M)
    return pattern.sub(replace, script)


def statements(code: bytes) -> Iterator[tuple[int, int]]:
    """The start and end of each statement in a script that is `without_prose`."""
    for start, end in _stretches(code):
        if code[start:end].strip(b"; \t\n"):
            yield trimmed(code, start, end)


def _stretches(code: bytes) -> Iterator[tuple[int, int]]:
    has_batches = BATCH_END.search(code) is not None
    start = position = depth = 0
    while match := BOUNDARY.search(code, position):
        kind, position = match.lastgroup, max(match.end(), match.start() + 1)
        if kind in ("opens", "closes"):
            depth += 1 if kind == "opens" else -1
            continue
        # A routine's body holds statements of its own.
        in_body = (depth > 0 or has_batches) and ROUTINE.match(code, start, match.start())
        if kind == "quoted" or (in_body and kind in ("semicolon", "create")):
            continue
        yield start, match.end() if kind == "semicolon" else match.start()
        start, depth = match.end(), 0
        if kind == "delimiter" and match[kind] != b";":
            reset = re.compile(rb"^delimiter\b|\Z", re.I | re.M).search(code, start)
            position = reset.start() if reset else len(code)
            for piece in code[start:position].split(match[kind]):
                yield start, start + len(piece)
                start += len(piece) + len(match[kind])
            start = position
    yield start, len(code)


def closing_bracket(code: bytes, opening: int, end: int) -> int | None:
    """The offset just past the bracket that closes the one at `opening`."""
    depth = 0
    for bracket in re.compile(rb"[()]").finditer(code, opening, end):
        depth += 1 if bracket[0] == b"(" else -1
        if depth == 0:
            return bracket.end()
    return None


def trimmed(code: bytes, start: int, end: int) -> tuple[int, int]:
    text = code[start:end].lstrip()
    return end - len(text), end - len(text) + len(text.rstrip())
