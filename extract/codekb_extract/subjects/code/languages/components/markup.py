"""Writes a template as code: a call for each component, and a statement for each expression."""

import re
from typing import ClassVar, NamedTuple

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.embedding import Program, Span
from codekb_extract.subjects.code.languages.components import language

VOID_ELEMENTS = frozenset(
    b"area base br col embed hr img input link meta param source track wbr".split()
)
RAW_ELEMENTS = (b"script", b"style")
NEXT = re.compile(rb"<!--|</?[A-Za-z][\w.:-]*|</?>|\{")
ATTRIBUTE = re.compile(rb"""\s*(?:(/?>|\Z)|(?=\{)|([^\s=>"'{/]+|.)(\s*=\s*)?)""", re.DOTALL)
BARE_VALUE = re.compile(rb"(?:[^\s>/]|/(?!>))*")
CODE_TOKEN = re.compile(
    rb"""//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{}`]"""
    rb"|(?<=[(,=] )/(?:\\.|[^/\\\n])+/|(?<=\()/(?:\\.|[^/\\\n])+/"
    rb"|(?:[(,?:&|]|=>|\breturn)\s*(?=<[A-Za-z>!])"
)
TEMPLATE_TOKEN = re.compile(rb"\\.|`|\$\{", re.DOTALL)
SCRIPT_TYPES = (b"", b"module", b"text/javascript", b"text/typescript", b"ts")
DIALECTS = {b"ts": language.TypeScriptComponent, b"tsx": language.TsxComponent}
DOTTED_NAME = re.compile(rb"[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*")


class Attribute(NamedTuple):
    name: Span
    value: Span | None
    """Without its quotes."""


class Markup:
    """Reads HTML loosely, as a framework's compiler does. A subclass knows where the code is."""

    braces_are_code: ClassVar[bool] = True
    code_has_markup: ClassVar[bool] = False

    def __init__(self, source: Source, facts: Facts) -> None:
        self.data, self.facts = source.data, facts
        self.scripts, self.template = Program(source), Program(source)
        self.dialect: type[language.TypeScriptComponent] = language.JavaScriptComponent
        self.open: list[tuple[bytes, bytes]] = []
        """Each element or block that is open, with the code that closes its scope."""

    def text(self, span: Span) -> bytes:
        return self.data[span[0] : span[1]]

    def read(self, start: int = 0) -> None:
        self.content(start)
        self.close_to(0)
        program = Program(self.scripts.file)
        program.write(b"export {};\n", at=0)
        program.pieces += self.scripts.pieces
        program.write(language.TEMPLATE)
        program.pieces += self.template.pieces
        program.write(b"\n}\n", at=len(self.data))
        program.read(self.dialect, self.facts)

    def content(self, position: int, depth: int | None = None) -> int:
        """Read on to the end, or until only `depth` elements are open."""
        while match := NEXT.search(self.data, position):
            token, position = match[0], match.end()
            if token == b"<!--":
                position = self._after(b"-->", position)
            elif token == b"{":
                position = self.brace(match.start())
            elif token.startswith(b"</"):
                self.close(token[2:].rstrip(b">"))
                position = self._after(b">", position - 1)
            else:
                position = self._element((match.start() + 1, position - token.endswith(b">")))
            if depth is not None and len(self.open) <= depth:
                return position
        return len(self.data)

    def _after(self, text: bytes, position: int) -> int:
        found = self.data.find(text, position)
        return found + len(text) if found >= 0 else len(self.data)

    def close(self, name: bytes) -> None:
        """An end tag also ends what was left open within its element."""
        for depth in reversed(range(len(self.open))):
            if self.open[depth][0] == name:
                self.close_to(depth)
                return

    def close_to(self, depth: int) -> None:
        while len(self.open) > depth:
            self.template.write(self.open.pop()[1])

    def _element(self, name: Span) -> int:
        tag, attributes, position = self.text(name), [], name[1]
        while (match := ATTRIBUTE.match(self.data, position)) and match[1] is None:
            position, value = match.end(), None
            if match[3] or not match[2]:
                value, position = self._value(position)
            attributes.append(Attribute(match.span(2) if match[2] else (0, 0), value))
        position = match.end() if match else len(self.data)
        is_empty = tag in VOID_ELEMENTS or self.data.endswith(b"/>", 0, position)
        if self.is_raw(tag, attributes):
            end = position if is_empty else self.data.find(b"</" + tag, position)
            end = len(self.data) if end < 0 else end
            self.raw(tag, self.named(attributes), (position, end))
            return position if is_empty else self._after(b">", end)
        self.open.append((tag, self.start_tag(name, attributes)))
        if is_empty:
            self.close_to(len(self.open) - 1)
        return position

    def _value(self, start: int) -> tuple[Span, int]:
        """An attribute's value, and the position after it."""
        quote = self.data[start : start + 1]
        if quote == b"{":
            end = self.code_end(start + 1) + 1
            return (start, end), end
        if quote not in (b'"', b"'", b"`"):
            end = start + len(BARE_VALUE.findall(self.data[start : start + 1000])[0])
            return (start, end), end
        end = self._after(quote, start + 1)
        brace = self.data.find(b"{", start, end)
        while brace >= 0 and self.braces_are_code and not self.code_has_markup:
            position = self.code_end(brace + 1)
            end = self._after(quote, position)
            brace = self.data.find(b"{", position, end)
        return (start + 1, end - 1), end

    def named(self, attributes: list[Attribute]) -> dict[bytes, bytes]:
        return {self.text(a.name): self.text(a.value) if a.value else b"" for a in attributes}

    def code_end(self, position: int, *, writes: bool = False) -> int:
        """The offset of the brace that ends some code. With `writes`, the code is written too."""
        depth, copied = 0, position
        while match := CODE_TOKEN.search(self.data, position):
            token, position = match[0], match.end()
            if token == b"`":
                position = self._template_end(position)
            elif token == b"}" and not depth:
                break
            elif token in (b"{", b"}"):
                depth += 1 if token == b"{" else -1
            elif self.code_has_markup and token[:1] not in b"/\"'":
                if writes:
                    self.template.write((copied, position))
                position = copied = self._markup_in_code(position, writes)
        end = match.start() if match else len(self.data)
        if writes:
            self.template.write((copied, end))
        return end

    def _template_end(self, position: int) -> int:
        while (match := TEMPLATE_TOKEN.search(self.data, position)) and match[0] != b"`":
            position = self.code_end(match.end()) if match[0] == b"${" else match.end()
        return match.end() if match else len(self.data)

    def _markup_in_code(self, position: int, writes: bool) -> int:
        """Elements that stand for a value, as in JSX, become a function that holds their code."""
        count = len(self.template.pieces)
        self.template.write(b"(() => {")
        while self.data[position : position + 1000].lstrip().startswith(b"<"):
            position = self.content(position, len(self.open))
        self.template.write(b"})")
        if not writes:
            del self.template.pieces[count:]
        return position

    def expression(self, span: Span) -> None:
        self.template.write(b"[", span, b"\n];", at=span[0])

    def call(self, name: bytes, at: int) -> None:
        if DOTTED_NAME.fullmatch(name):
            self.template.write(name + b"();", at=at)

    # What a subclass may change

    def is_raw(self, tag: bytes, attributes: list[Attribute]) -> bool:
        return tag in RAW_ELEMENTS

    def raw(self, tag: bytes, attributes: dict[bytes, bytes], content: Span) -> None:
        if tag == b"script" and attributes.get(b"type", b"") in SCRIPT_TYPES:
            self.dialect = DIALECTS.get(attributes.get(b"lang", b""), self.dialect)
            self.script(content)
            if (module := attributes.get(b"src", b"")).startswith(b"."):
                self.scripts.write(b'import "' + module + b'";\n', at=content[0])

    def script(self, content: Span) -> None:
        self.scripts.write(content, b"\n;")

    def start_tag(self, name: Span, attributes: list[Attribute]) -> bytes:
        """Write an element's code. Gives what closes the scope of its children."""
        tag = self.text(name)
        if tag[:1].isupper() or b"." in tag:
            self.call(tag, name[0])
        for attribute in attributes:
            if attribute.value and self.has_code(attribute):
                start = self.data.find(b"{", *attribute.value)
                while start >= 0:
                    start = self.data.find(b"{", self.code(start), attribute.value[1])
        return b""

    def has_code(self, attribute: Attribute) -> bool:
        return True

    def brace(self, start: int) -> int:
        """Read what starts with a brace in the text, and give the position after it."""
        return self.code(start)

    def code(self, brace: int) -> int:
        self.template.write(b"[", at=brace)
        end = self.code_end(brace + 1, writes=True)
        self.template.write(b"\n];")
        return end + 1
