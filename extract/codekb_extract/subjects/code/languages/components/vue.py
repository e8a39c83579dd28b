"""A Vue file: scripts, and a template whose code is in `{{ }}` and in directives."""

import re
from functools import cached_property

from tree_sitter import Node, Parser

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.syntax import grammar
from codekb_extract.subjects.code.embedding import Span
from codekb_extract.subjects.code.languages.components.language import OPTIONS
from codekb_extract.subjects.code.languages.components.markup import Attribute, Markup

LOOP = re.compile(
    rb"\s*\(?\s*(\{.*?\}|\[.*?\]|[\w$]+)\s*(?:,([^)]*?))?\)?\s+(?:in|of)\s+(.*)", re.DOTALL
)
IS_SLOT = re.compile(rb"#|v-slot\b|slot-scope$")
IS_EVENT = re.compile(rb"@|v-on:")
IS_BINDING = re.compile(rb"[:.]|v-")
SHORT_BINDING = re.compile(rb"(?::|v-bind:)([\w$]+)$")
NAME = re.compile(rb"[A-Z][\w$]*")
HTML_ELEMENTS = frozenset(
    b"""a address article aside audio body button canvas caption circle code component data details
    dialog div figure filter footer form header image img input label legend line link main map mark
    marker menu meter nav object option output path pattern picture progress search section select
    slot source span summary switch symbol table template text textarea time title track video view
    """.split()
)
"""The elements whose names a component might have too."""
GROUPS = (b"methods", b"computed")
"""The options whose members are the component's own."""


class Vue(Markup):
    braces_are_code = False

    def is_raw(self, tag: bytes, attributes: list[Attribute]) -> bool:
        named = self.named(attributes)
        if self.open:
            return super().is_raw(tag, attributes) or b"v-pre" in named
        return tag != b"template" or named.get(b"lang", b"html") != b"html"

    def raw(self, tag: bytes, attributes: dict[bytes, bytes], content: Span) -> None:
        if tag == b"template" and not self.open:
            line = self.scripts.file.line_of(content[0])
            self.facts.problem("a template in another language than HTML was not read", line)
        elif not self.open:
            super().raw(tag, attributes, content)

    def script(self, content: Span) -> None:
        """The component is the default export, so its options stand by themselves, as one list."""
        position = content[0]
        for start, end, text in self._option_edits(content):
            self.scripts.write((position, content[0] + start), text)
            position = content[0] + end
        super().script((position, content[1]))

    def _option_edits(self, content: Span) -> list[tuple[int, int, bytes]]:
        if b"export default" not in (code := self.text(content)):
            return []
        for statement in Parser(grammar(self.dialect.grammar)).parse(code).root_node.children:
            keywords = [part for part in statement.children if part.type in ("export", "default")]
            if statement.type == "export_statement" and len(keywords) == 2:
                value = statement.child_by_field_name("value")
                start = (b";void " if value else b"") + OPTIONS
                edits = [(keywords[0].start_byte, keywords[1].end_byte, start)]
                for pair, group in _groups(value):
                    edits.append((pair.start_byte, group.start_byte + 1, b""))
                    edits.append((group.end_byte - 1, group.end_byte, b""))
                return edits
        return []

    def brace(self, start: int) -> int:
        end = self.data.find(b"}}", start) if self.data.startswith(b"{{", start) else -1
        if end < 0:
            return start + 1
        self.expression((start + 2, end))
        return end + 2

    def start_tag(self, name: Span, attributes: list[Attribute]) -> bytes:
        values = [(self.text(a.name), a.value) for a in attributes if a.value]
        closing = b""
        for key, value in values:
            if key == b"v-for" and (loop := LOOP.match(self.data, *value)):
                self.template.write(b"for (const ", loop.span(1), b" of ", loop.span(3), b") {")
                if loop[2]:
                    self.template.write(b"let ", loop.span(2), b";")
                closing = b"}"
        self._call_component(name)
        for attribute in attributes:
            if not attribute.value and (short := SHORT_BINDING.match(self.data, *attribute.name)):
                self.expression(short.span(1))
        for key, value in values:
            if IS_EVENT.match(key):
                self.template.write(b"{", value, b"\n}", at=value[0])
            elif IS_BINDING.match(key) and key != b"v-for" and not IS_SLOT.match(key):
                self.expression(value)
        for key, value in values:
            if IS_SLOT.match(key):
                self.template.write(b"((", value, b") => {", at=value[0])
                closing = b"});" + closing
        return closing

    def _call_component(self, name: Span) -> None:
        """`<price-tag>` means `PriceTag`. One word in lower case does only if the file has it."""
        tag = self.text(name)
        spelled = b"".join(word[:1].upper() + word[1:] for word in tag.split(b"-"))
        if tag[:1].isupper() or b"-" in tag:
            self.call(spelled, name[0])
        elif b"." in tag:
            self.call(tag, name[0])
        elif tag not in HTML_ELEMENTS and spelled in self._names:
            self.call(spelled, name[0])

    @cached_property
    def _names(self) -> set[bytes]:
        return set(NAME.findall(self.data))


def _groups(value: Node | None) -> list[tuple[Node, Node]]:
    """Each of `GROUPS` in the options, which may be given to `defineComponent`, with its object."""
    arguments = value.child_by_field_name("arguments") if value else None
    options = arguments.named_child(0) if arguments and arguments.named_child_count else value
    pairs = [pair for pair in options.named_children if pair.type == "pair"] if options else []
    return [
        (pair, pair.children[-1])
        for pair in pairs
        if pair.children[0].text in GROUPS and pair.children[-1].type == "object"
    ]


def read(source: Source, facts: Facts) -> None:
    Vue(source, facts).read()
