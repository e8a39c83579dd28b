"""A Svelte file: scripts, and markup with blocks such as `{#each}` that declare variables."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.embedding import Span
from codekb_extract.subjects.code.languages.components.markup import Attribute, Markup

KEYWORD = re.compile(rb"\{\s*(?:([#:@])(else if|\w+)|/(\w+)(?=\s*\}))")
EACH = re.compile(
    rb"(.*)\sas\s+(\{.*?\}|\[.*?\]|[\w$]+)\s*(?:,\s*([\w$]+))?\s*(?:\((.*)\))?\s*\Z", re.DOTALL
)
AWAIT = re.compile(rb"(.*?)(?:\s(?:then|catch)\b(.*))?\Z", re.DOTALL)
DIRECTIVE = re.compile(rb"(use|transition|in|out|animate|bind|class|style|let):([\w$.]+)(?![\w-])")
FUNCTION_DIRECTIVES = (b"use", b"transition", b"in", b"out", b"animate")


class Svelte(Markup):
    def brace(self, start: int) -> int:
        keyword = KEYWORD.match(self.data, start)
        if keyword is None:
            return self.code(start)
        rest = keyword.end(), self.code_end(keyword.end())
        mark, word, closed = keyword.groups()
        if closed:
            self.close(b"#" + closed)
        elif mark == b"#":
            self.open.append((b"#" + word, b"}"))
            self._open_block(word, rest)
        elif mark == b":":
            self._next_branch(word, rest)
        elif word == b"const":
            self.template.write(b"const ", rest, b"\n;", at=start)
        else:
            self.expression(rest)
        return rest[1] + 1

    def code(self, brace: int) -> int:
        """`{@attach f}` stands among an element's attributes."""
        return self.brace(brace) if KEYWORD.match(self.data, brace) else super().code(brace)

    def _open_block(self, word: bytes, rest: Span) -> None:
        if word == b"each" and (each := EACH.match(self.data, *rest)):
            self.template.write(b"for (const ", each.span(2), b" of ", each.span(1), b") {")
            self._declare(each.span(3))
            self.expression(each.span(4) if each[4] else (rest[1], rest[1]))
        elif word == b"snippet":
            self.template.write(b"function ", rest, b" {", at=rest[0])
        elif word == b"await" and (awaited := AWAIT.match(self.data, *rest)):
            self.expression(awaited.span(1))
            self.template.write(b"{")
            self._declare(awaited.span(2))
        else:
            self.expression(rest)
            self.template.write(b"{")

    def _next_branch(self, word: bytes, rest: Span) -> None:
        blocks = [depth for depth, (name, _) in enumerate(self.open) if name.startswith(b"#")]
        if blocks:
            self.close_to(blocks[-1] + 1)
            self.template.write(b"} {", at=rest[0])
        if word in (b"then", b"catch"):
            self._declare(rest)
        else:
            self.expression(rest)

    def _declare(self, pattern: Span) -> None:
        if self.text(pattern).strip():
            self.template.write(b"let ", pattern, b" = void 0;")

    def start_tag(self, name: Span, attributes: list[Attribute]) -> bytes:
        super().start_tag(name, attributes)
        variables = []
        for attribute in attributes:
            directive = DIRECTIVE.match(self.data, *attribute.name)
            if directive and directive[1] == b"let":
                start, end = attribute.value or (directive.start(2) - 1, directive.end(2) + 1)
                variables.append((start + 1, end - 1))
            elif directive and (directive[1] in FUNCTION_DIRECTIVES or not attribute.value):
                self.expression(directive.span(2))
        if variables:
            self.template.write(b"{")
        for variable in variables:
            self._declare(variable)
        return b"}" if variables else b""

    def has_code(self, attribute: Attribute) -> bool:
        return not self.text(attribute.name).startswith(b"let:")


def read(source: Source, facts: Facts) -> None:
    Svelte(source, facts).read()
