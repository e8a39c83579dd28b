"""Parses Kotlin that its grammar rejects or misreads, by giving the parser a plainer spelling."""

import re
from collections.abc import Iterator

from codekb_extract.api.syntax import Edit

NESTED_PARENTHESES = rb"\((?:[^()]++|\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\))*+\)"
ANNOTATION = rb"@(?!file:)[\w.:]++(?:<[^>\n]*>)?(?:" + NESTED_PARENTHESES + rb")?"
GAP = rb"(?:\s|//[^\n]*+)++"
SOFT_MODIFIER = rb"(?:actual|annotation|const|data|enum|expect|inner|operator|value)"
DECLARATION = rb"(?:(?:class|interface|object|typealias|val|var) +[\w`<]|fun +[\w`<])"

# Each pattern's first group is replaced. Text that lands in a comment or a string does no harm.
RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # The grammar can take `@Name class A` for an expression, unless a keyword comes first.
        (
            rb"\n[ \t]*+()(?:" + ANNOTATION + rb"|" + SOFT_MODIFIER + rb"\b)"
            rb"(?:" + GAP + rb"(?:" + ANNOTATION + rb"|(?![gs]et)[a-z]++))*?" + GAP + DECLARATION,
            b"final ",
        ),
        # It takes `make<Item>(a)` for two comparisons, unless the type is no expression.
        (rb"<(?<=\w<)[\w.]++(?:, ?[\w.]++)*+()> ?[({]", b"?"),
        # It does not see `"$name"` as a template.
        (rb"\$(?<![\\$]\$)()[A-Za-z_]", b"{"),
        (rb"\$(?<![\\$]\$)[A-Za-z_]\w*+()", b"}"),
        (rb'(\$\$++)"', b""),
        # It takes these names for keywords, and `get("/")` below a variable for its getter.
        (
            rb"\b(?:open|dynamic|final|inline|internal|override|sealed|suspend)()(?:\(|\.| \{| = )",
            b"_",
        ),
        (rb"\n[ \t]*+g()et(?:\([^)]|[.<?\[]| [^\s/])", b"_"),
        (rb"\n[ \t]*+s()et(?!\((?:\w+ )?\w+(?::[^)\n]+)?\) *[{=])(?:[(.<?\[]| [^\s/])", b"_"),
        (rb"\n[ \t]*+i()n[\d_]", b"_"),
        # It misreads jumps with labels, and takes two for names. Where they go does not matter.
        (rb"\b((?:break|continue)\b(?![(`])(?:@\w+)?|return@\w+)", b"return"),
        # It knows neither the guard of a `when` branch, nor context parameters.
        (rb"\n[ \t]*+is [\w.<>*, ]+?( if) [^\n]*->", b","),
        (rb"\n[ \t]*+(context\([\w.:<>*?, ]++\))\s++(?=[a-z@ ]*\b(?:fun|val|var) )", b""),
        # It knows no annotation of a statement.
        (rb"\n[ \t]*+(" + ANNOTATION + rb")" + GAP + rb"(?:for|while|do|\(\w+\))[ ({]", b""),
        # It ends a loop or a property at these line breaks.
        (rb"\n[ \t]*+for " + NESTED_PARENTHESES + rb"(\n)", b" "),
        (rb"(\n)[ \t]*+(?:" + ANNOTATION + rb" )++(?:\w+ )?[gs]et\b", b" "),
    )
]
PRIMARY_CONSTRUCTOR = re.compile(
    rb"class \w++(?:<[^>\n]*>)?(?:"
    + GAP
    + rb"(?:"
    + ANNOTATION
    + rb"|p[a-z]++|internal|actual))*+"
    + GAP
    + rb"constructor\b"
)
LINE_BREAK = re.compile(rb"(?:(?<=\s)//.*)?\n")
ONE_LINE_TYPE = re.compile(
    rb"(?:\b(?:class|object|interface)\b[^\n{]*+|\n[ \t]*+[A-Z][A-Z\d_]*+(?:\(.*?\))? )"
    rb"\{(?=[^\n]*\b(?:fun|val|var|init)\b)"
    rb"(?:[^\n{}]++|\{(?:[^\n{}]++|\{[^\n{}]*+\})*+\})*+(?=\})"
)
GENERIC_TYPE = re.compile(rb"\b(?:class|interface) \w+<[^>]*\Z")


def respellings(data: bytes) -> Iterator[Edit]:
    # A line break stands before the first line too, as the patterns expect.
    for pattern, replacement in RESPELLINGS:
        for match in pattern.finditer(b"\n" + data):
            start, end = match.start(1) - 1, match.end(1) - 1
            if replacement != b"?" or not GENERIC_TYPE.search(data, max(start - 200, 0), start):
                yield Edit(start, end, replacement)
    for match in PRIMARY_CONSTRUCTOR.finditer(data):
        yield Edit(*match.span(), LINE_BREAK.sub(lambda gap: b" " * len(gap[0]), match[0]))
    for match in ONE_LINE_TYPE.finditer(data):
        yield Edit(match.end(), match.end(), b";")
