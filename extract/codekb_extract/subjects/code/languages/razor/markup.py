"""Writes a Razor file as a C# class: its directives, its `@code`, and the code in its markup."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import Symbol
from codekb_extract.subjects.code.embedding import Program
from codekb_extract.subjects.code.languages.razor.directives import Directives
from codekb_extract.subjects.code.languages.razor.language import CLASS, RENDER, Razor

STRING = rb'''"""(?s:.*?)"""|@\$?"(?:""|[^"])*"|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])\''''
COMMENT = rb"//.*|/\*(?s:.*?)\*/"
BRACKET = re.compile(STRING + rb"|" + COMMENT + rb"|[()\[\]]")
CODE = re.compile(STRING + rb"|" + COMMENT + rb"|[{};]|@|:(?=\s*[<@])|<(?=[A-Za-z/!])")
MARKUP = re.compile(rb"@|</?[A-Za-z][\w.:-]*|<!--")
IN_TAG = re.compile(rb"""/?>|(?<=\s)(@?[\w:.-]+)\s*=\s*(["'])|@""")
WORD = re.compile(rb"[A-Za-z_]\w*")
MEMBER = re.compile(rb"[?!]?\.[A-Za-z_]\w*|<[\w.,<> ]+>(?=\()")
BLOCK = re.compile(rb"(code|functions|section\s+\w+)?\s*\{")
STATEMENT = re.compile(
    rb"(?:await\s+)?(?:if|for|foreach|while|switch|using|lock)\s*(?=\()|try\b|do\b"
)
SEQUEL = re.compile(rb"\s*(?:else(?:\s+if)?|catch|finally)\b\s*|\s*while\s*(?=\([^\n]*\);)")
CALLBACK = re.compile(rb"On[A-Z]\w*|\w+Changed")
"""A component's parameter of such a name takes a method, and no text."""
VOID_ELEMENTS = frozenset(b"area base br col embed hr img input link meta source track wbr".split())


class Scanner:
    def __init__(self, source: Source, *, is_component: bool) -> None:
        self._data, self._is_component = source.data, is_component
        self.directives = Directives(source)
        self.members, self.body = Program(source), Program(source)
        self._out = self.body

    def markup(self, position: int, end: int | None = None, *, one_element: bool = False) -> int:
        """Read up to `end`, or to the end of the element that starts here."""
        data, opened = self._data, list[bytes]()
        end = len(data) if end is None else end
        while match := MARKUP.search(data, position, end):
            token, position = match[0], match.end()
            if token == b"@":
                position = self._transition(match.start())
            elif token == b"<!--":
                position = self._after(b"-->", position)
            elif token.startswith(b"</"):
                while token[2:] in opened and opened.pop() != token[2:]:
                    pass
                position = self._after(b">", position)
            else:
                position = self._tag(token[1:], position)
                if not (token[1:] in VOID_ELEMENTS or data.endswith(b"/>", 0, position)):
                    opened.append(token[1:])
            if one_element and not opened:
                return position
        return max(position, end)

    def _after(self, text: bytes, position: int) -> int:
        found = self._data.find(text, position)
        return found + len(text) if found >= 0 else len(self._data)

    def _tag(self, name: bytes, position: int) -> int:
        is_component = self._is_component and name[:1].isupper() and b"-" not in name
        if is_component:
            self._out.write(b"new ", (position - len(name), position), b"();", at=position)
        while (match := IN_TAG.search(self._data, position)) and not match[0].endswith(b">"):
            if match[1] is None:
                position = self._transition(match.start())
                continue
            is_code = match[1].startswith(b"@") and not match[1].endswith((b":event", b":format"))
            is_code = is_code or (is_component and bool(CALLBACK.fullmatch(match[1])))
            position = self._value(match.end(), match[2], is_code=is_code)
        return match.end() if match else len(self._data)

    def _value(self, start: int, quote: bytes, *, is_code: bool) -> int:
        """An attribute's value. Code within it can have quotes of its own."""
        is_code, position = is_code and not self._data.startswith(b"@", start), start
        stops = re.compile(rb"[(%s]" % quote if is_code else rb"[@%s]" % quote)
        while (stop := stops.search(self._data, position)) and stop[0] != quote:
            position = self._closed(stop.start()) if is_code else self._transition(stop.start())
        if is_code and stop:
            self._expression(start, stop.start())
        return stop.end() if stop else len(self._data)

    def _closed(self, position: int) -> int:
        """The position after the bracket that closes the one here."""
        depth = 0
        for match in BRACKET.finditer(self._data, position):
            depth += (match[0] in (b"(", b"[")) - (match[0] in (b")", b"]"))
            if not depth:
                return match.end()
        return len(self._data)

    def _expression(self, start: int, end: int) -> None:
        if self._data[start:end].strip():
            self._out.write(b"_ = ", (start, end), b"\n;", at=start)

    def _transition(self, at: int) -> int:
        """Read what follows an `@`, and give the position after it."""
        data, start = self._data, at + 1
        if data.startswith(b"*", start):
            return self._after(b"*@", start + 1)
        if data.startswith(b"(", start):
            self._expression(start, end := self._closed(start))
            return end
        if data.startswith(b"@", start):
            return start + 1
        if data[at - 1 : at].isalnum():  # An email address.
            return start
        if (line_end := self.directives.read(at)) is not None:
            return line_end
        if block := BLOCK.match(data, start):
            return self._block(block)
        if statement := STATEMENT.match(data, start):
            return self._statement(start, statement.end())
        return self._implicit_expression(start)

    def _block(self, block: re.Match[bytes]) -> int:
        if block[1] and block[1].startswith(b"section"):
            return block.end()
        outer, self._out = self._out, self.members if block[1] else self._out
        end = self._code(block.end())
        self._out = outer
        return end

    def _statement(self, start: int, position: int) -> int:
        """`@if (...) { ... }`, with any `else`, `catch` or `finally` after it."""
        while True:
            if self._data.startswith(b"(", position):
                position = self._closed(position)
            if self._data.startswith(b";", position):
                self._out.write((start, position + 1))
                return position + 1
            position = self._after(b"{", position)
            self._out.write((start, position))
            start = self._code(position)
            self._out.write(b"}")
            if not (sequel := SEQUEL.match(self._data, start)):
                return start
            position = sequel.end()

    def _implicit_expression(self, start: int) -> int:
        data = self._data
        word = WORD.match(data, start + len(b"await ") * data.startswith(b"await ", start))
        if word is None:
            return start
        end = word.end()
        while True:
            if member := MEMBER.match(data, end):
                end = member.end()
            elif data.startswith((b"(", b"[", b"?["), end):
                end = self._closed(end)
            else:
                self._expression(start, end)
                return end

    def _code(self, position: int) -> int:
        """Copy C# up to the brace that closes it. Markup can stand where a statement can."""
        data, depth, copied, statement = self._data, 0, position, position
        while match := CODE.search(data, position):
            token, start, position = match[0], match.start(), match.end()
            is_first = not data[statement:start].strip()
            if token == b"}" and not depth:
                self._out.write((copied, start), b"\n")
                return position
            if token in (b"{", b"}", b";", b":") or (is_first and token.startswith(b"/")):
                depth, statement = depth + (token == b"{") - (token == b"}"), position
            elif token == b"@" and data.startswith(b"<", position):  # A fragment, as a value.
                self._out.write((copied, start), b"() => {")
                position = copied = self.markup(position, one_element=True)
                self._out.write(b"}")
            elif token in (b"<", b"@") and (is_first or data.startswith(b"@*", start)):
                self._out.write((copied, start))
                position = copied = self._markup_in_code(start)
                statement = position if is_first else statement
        self._out.write((copied, len(data)))
        return len(data)

    def _markup_in_code(self, start: int) -> int:
        if self._data.startswith(b"@:", start):
            return self.markup(start + 2, self._after(b"\n", start))
        if self._data.startswith(b"@", start):
            return self._transition(start)
        return self.markup(start, one_element=True)


def _read(source: Source, facts: Facts, *, is_component: bool) -> None:
    scanner, program = Scanner(source, is_component=is_component), Program(source)
    scanner.markup(0)
    scanner.directives.write_start(
        program, CLASS.encode(), b"ComponentBase" if is_component else b"RazorPage"
    )
    program.pieces += scanner.members.pieces
    program.write(b"\nasync void %s() {" % RENDER.encode())
    program.pieces += scanner.body.pieces
    program.write(b"}}", at=len(source.data))
    program.read(Razor, facts)
    namespace = scanner.directives.namespace
    facts.rows[Symbol] = [symbol._replace(namespace=namespace) for symbol in facts.rows[Symbol]]


def read_component(source: Source, facts: Facts) -> None:
    _read(source, facts, is_component=True)


def read_view(source: Source, facts: Facts) -> None:
    _read(source, facts, is_component=False)
