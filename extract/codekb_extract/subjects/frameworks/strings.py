"""String literals and templates, as text with terms where values are filled in."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.frameworks.terms import UNKNOWN, Term, joined

MAX_CHARACTERS = 20_000
"""A longer literal is data, and no address, name or query."""
HOLES = ("interpolation", "template_substitution")
ESCAPE = re.compile(r"""\\([\\"'`/nrt\n])""")
ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\n": ""}
RAW_START = re.compile(r"""[a-zA-Z]?[rR]|\$?@|\$*\"\"\"(?=\s)""")
PLACEHOLDER = re.compile(r"(\{\{|\}\}|%%)|%(?:\((\w+)\))?[\d.]*[sdvfq]|\{(\w*)[^{}]*\}")


def string(reader: Language, node: Node, term_of: Callable[[Node | None], Term]) -> Term:
    if node.end_byte - node.start_byte > MAX_CHARACTERS:
        return Term(UNKNOWN)
    if node.type == "concatenated_string":
        return joined(map(term_of, reader.children(node)))
    return joined(_pieces(reader, node, term_of))


def _pieces(reader: Language, node: Node, term_of: Callable[[Node | None], Term]) -> Iterator[Term]:
    written = reader.text(node)
    if node.type == "verbatim_string_literal":
        yield Term("text", written[2:-1].replace('""', '"'))
    has_escapes = "\\" in written and not (node.type.startswith("raw") or RAW_START.match(written))
    doubles_braces = "{{" in written and written.lstrip("rR@")[:1] in "fF$"
    for child in node.named_children:
        kind = child.type
        if kind in HOLES:
            yield term_of(next((c for c in child.named_children if "brace" not in c.type), None))
        elif kind.endswith(("content", "fragment", "escape_sequence")):
            text = reader.text(child)
            if has_escapes:
                text = ESCAPE.sub(lambda escape: ESCAPED.get(escape[1], escape[1]), text)
            if doubles_braces:
                text = text.replace("{{", "{").replace("}}", "}")
            yield Term("text", text)
        elif node.type == "encapsed_string":  # PHP has no node around what it fills in.
            yield term_of(child)


def formatted(template: Term, values: Sequence[Term], named: Mapping[str, Term]) -> Term:
    """A template in the manner of `%s` or of `{}`, with its placeholders filled."""
    pieces, following = [], iter(values)
    for part in template.parts if template.kind == "joined" else (template,):
        if part.kind != "text":
            pieces.append(part)
            continue
        text, end = part.text or "", 0
        for match in PLACEHOLDER.finditer(text):
            pieces.append(Term("text", text[end : match.start()]))
            name, end = match[2] or match[3], match.end()
            if match[1]:
                pieces.append(Term("text", match[1][0]))
            elif name and name.isdecimal() and int(name) < len(values):
                pieces.append(values[int(name)])
            else:
                pieces.append((named.get(name) if name else next(following, None)) or Term(UNKNOWN))
        pieces.append(Term("text", text[end:]))
    return joined(piece for piece in pieces if piece.text != "")
