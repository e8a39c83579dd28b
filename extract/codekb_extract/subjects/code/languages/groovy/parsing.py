"""Gives the parser a plainer spelling of Groovy, since the grammar knows only a part of it."""

import re
from collections.abc import Iterator

from codekb_extract.api.syntax import Edit

NO_CODE = re.compile(
    rb"//[^\n]*+|/\*.*?\*/|'''.*?'''|\"\"\".*?\"\"\"|'(?:\\.|[^'\\\n])*+'"
    rb"|\"(?:\\.|\$\{[^}\n]*+\}|[^\"\\\n])*+\"|(?:(?<=[~(,=])|(?<=[~,=] ))/(?:\\.|[^/\\\n])++/",
    re.S,
)
KEYWORD = (
    rb"(?:abstract|as|assert|boolean|break|byte|case|catch|char|class|continue|def|default|do"
    rb"|double|else|enum|extends|final|finally|float|for|if|implements|import|in|instanceof|int"
    rb"|interface|long|new|package|private|protected|public|record|return|short|static|switch"
    rb"|synchronized|throw|throws|trait|try|var|void|while)\b"
)
MODIFIER = rb"(?:abstract|final|private|protected|public|static) +"
TYPE = (
    rb"(?:(?:[a-z]\w*\.)*[A-Z][\w.]*+(?:<[^\n=(]*>)?|boolean|char|double|float|int|long)(?:\[\])*"
)
ARGUMENTS = rb"(?:\((?:[^()]++|\([^()]*+\))*+\))?"
ANNOTATION = rb"@[A-Za-z][\w.]*+" + ARGUMENTS

# Each pattern's first group is replaced.
RESPELLINGS = [
    (re.compile(pattern, re.M), replacement)
    for pattern, replacement in (
        # The grammar wants `def` or a type in each declaration, and a value for each variable.
        (rb"^[ \t]*+(final) +\w+ *=", b"def"),
        (
            rb"^[ \t]*+(?!final +\w+ *=)(?:"
            + MODIFIER
            + rb")++()(?:\w+ *+(?:=|\r?$)|[a-z]\w* *\()",
            b"def ",
        ),
        (rb"^[ \t]*+(?:final )?" + TYPE + rb" +[a-z]\w*+() *\r?$", b"=0"),
        (rb"\bcatch *\(()\w+\)", b"E "),
        (rb"\b(void) +[\w\"']", b"def"),
        (rb"(?:^|[(,])[ \t]*+(final) +(?:def|" + TYPE + rb") +\w+ *[=,)]", b""),
        (rb"\bfor *\(((?:final +)?(?:def|" + TYPE + rb")) +\w+ *(?:in\b|:)", b""),
        (rb"\bfor *\([^:;()\n]*\w *(:)", b" in "),
        (rb"\benum \w+[^{]*+\{(?:\s*+[A-Z]\w*+ *" + ARGUMENTS + rb",?)++()\s*+[a-z@]", b";"),
        # It reads on past the end of a line.
        (rb'[\w)\]}"]\s*\n *()\[', b";"),
        # It knows none of these.
        (rb"\w(<>)", b""),
        (rb"\b(def) +<", b"public"),
        (rb"\bva(r)\b(?! +\w+ *=)", b"_"),
        (rb"\brecor(d)\b(?! +[A-Z])", b"_"),
        (rb"\b(new) [\w.]+\[", b""),
        (rb'^[ \t]*+assert\b.*(,) *"+ *\r?$', b";"),
        (rb"\b(trait) +[A-Z]", b"class"),
        (
            rb"(@(?:groovy\.transform\.)?Field +(?:" + MODIFIER + rb")*|" + ANNOTATION + rb" +_$)",
            b"",
        ),
        (rb"[(,]\s*+(" + ANNOTATION + rb")(?=\s+[\w.<>\[\], ]+ \w+ *[,)=])", b""),
    )
]
TYPE_HEAD = re.compile(
    rb"(?m)^[ \t]*+()(?:" + ANNOTATION + rb"\s++|" + MODIFIER + rb")*+"
    rb"(?:class|enum|interface|trait) +\w[^{]*+(?=\{)"
)
BRACKET = re.compile(rb"[()\[\]{}]")
CALLEE = rb"(?:(?<=\.)|\b(?!" + KEYWORD + rb"))[a-z_]\w*+"
BEFORE_CLOSURE = re.compile(CALLEE + rb" *+(?=[({])")
DECLARED_BY = re.compile(rb"(?:\w|[\w?>\]]>|\[\]) +\Z")
STARTS_VALUE = re.compile(rb"\b(?:assert|else|in|return) +\Z")
COMMAND = re.compile(
    rb"(?m)(?:^|[{;]|->| =(?= ))[ \t]*+(?!" + KEYWORD + rb")(?:\w++\??\.)*+[a-z_]\w*+( )"
    rb"(?= *+(?!(?:as|in|instanceof)\b|\w+ *=[^=]|\w+ *->)[\w\"'])"
)
STATEMENT_PART = re.compile(rb"[,+.&|?:] *\r?\n|[(\[{]|[)\]};\n]")


def respellings(data: bytes) -> Iterator[Edit]:
    code = NO_CODE.sub(_blank, data)
    closers = _closers(code)
    for pattern, replacement in RESPELLINGS:
        yield from (Edit(*match.span(1), replacement) for match in pattern.finditer(code))
    yield from _nested_types(code, closers)
    yield from _trailing_closures(code, closers)
    yield from _commands(code, closers)


def _blank(match: re.Match[bytes]) -> bytes:
    """Comments become spaces, and strings a run of quotes, so that no pattern looks into them."""
    return (b" " if match[0].startswith((b"//", b"/*")) else b'"') * len(match[0])


def _closers(code: bytes) -> dict[int, int]:
    """The offset of each closing bracket, by that of the opening one."""
    closers, opened = {}, []
    for bracket in BRACKET.finditer(code):
        if bracket[0] in b"([{":
            opened.append(bracket.start())
        elif opened:
            closers[opened.pop()] = bracket.start()
    return closers


def _nested_types(code: bytes, closers: dict[int, int]) -> Iterator[Edit]:
    """The grammar allows a class within a class only inside a block."""
    outermost_end = 0
    for head in TYPE_HEAD.finditer(code):
        end = closers.get(head.end(), len(code) - 1) + 1
        if end < outermost_end:
            yield from (Edit(*head.span(1), b"static{"), Edit(end, end, b"}"))
        outermost_end = max(end, outermost_end)


def _trailing_closures(code: bytes, closers: dict[int, int]) -> Iterator[Edit]:
    """`each(1) { ... }` becomes `each(1, { ... })`."""
    for callee in BEFORE_CLOSURE.finditer(code):
        before = code[max(callee.start() - 10, 0) : callee.start()]
        start = callee.end()
        if (DECLARED_BY.search(before) and not STARTS_VALUE.search(before)) or start not in closers:
            continue
        opening = Edit(start, start, b"(")
        if code[start] == ord("("):
            end = closers[start]
            opening = Edit(end, end + 1, b"," if code[start + 1 : end].strip() else b"")
            start = end + 1 + (code[end + 1 : end + 2] == b" ")
        if code[start : start + 1] == b"{" and start in closers:
            yield from (opening, Edit(closers[start] + 1, closers[start] + 1, b")"))


def _commands(code: bytes, closers: dict[int, int]) -> Iterator[Edit]:
    """`log.info a, b` becomes `log.info(a, b)`."""
    for command in COMMAND.finditer(code):
        position = command.end()
        while (part := STATEMENT_PART.search(code, position)) and part[0] not in b")]};\n":
            position = closers.get(part.start(), part.end() - 1) + 1
        end = len(code[: part.start() if part else None].rstrip())
        yield from (Edit(*command.span(1), b"("), Edit(end, end, b")"))
