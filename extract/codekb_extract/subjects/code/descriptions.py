"""Turns declarations into symbols: qualified names, signatures, doc comments and notes."""

import re
from operator import attrgetter

from tree_sitter import Node

from codekb_extract.api.symbols import Symbol, add_symbol
from codekb_extract.subjects.code.declarations import CALLABLE_ROLES, DeclarationPass
from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.scopes import Binding, Declaration

MAX_SIGNATURE_CHARACTERS = 1000
NOTE = re.compile(rb"(?m)(?:^[\W_]*|[#/] *)(TODO|FIXME)\b.*")
NOTE_WORD = re.compile(rb"TODO|FIXME")
COMMENT_MARKS = re.compile(r"(?m)\A/\*+!? ?|[ \t]*\*+/\Z|^[ \t]*(?://[/!]?|\*(?!/)|#:?) ?")
PADDING = re.compile(r"(?<=[(\[]) |,? (?=[)\]])")


def one_line(text: str) -> str:
    line = " ".join(text.split())
    return PADDING.sub("", line) if "\n" in text else line


def comment_text(comments: list[str], marks: str | None = None) -> str | None:
    """The words of some comments, without the marks that make them comments."""
    pattern = re.compile(marks) if marks else COMMENT_MARKS
    return "\n".join(pattern.sub("", c.rstrip()) for c in comments).strip() or None


def doc_comment(reader: DeclarationPass, node: Node, marks: tuple[str, ...] = ("",)) -> str | None:
    """The comments right above `node` that start with one of `marks`."""
    comments: list[str] = []
    while (above := node.prev_sibling) and "comment" in above.type:
        start, text = above.start_byte, reader.text(above)
        gap = reader.data.count(b"\n", above.end_byte - 1, node.start_byte)
        trails_code = reader.data[reader.data.rfind(b"\n", 0, start) + 1 : start].strip()
        if gap > 1 or trails_code or not text.startswith(marks):
            break
        comments.insert(0, text)
        node = above
    return comment_text(comments, reader.comment_marks) if comments else None


class Symbols:
    def __init__(self, reader: EvaluationPass) -> None:
        self.reader = reader
        self._open: list[tuple[Symbol, str]] = []
        """The symbols around the one in hand, each with what qualifies its members' names."""

    def write(self, comments: list[Node]) -> None:
        """Write all symbols in source order, so that their numbers give that order."""
        declared = [d for d in self.reader.declarations if d.kind]
        notes = [note for comment in self._marked(comments) for note in self._notes(comment)]
        for declaration in sorted(declared + notes, key=attrgetter("start")):
            self._write(declaration)
        self.reader.symbol_ranges.advance(len(self.reader.data) + 1)

    def _marked(self, comments: list[Node]) -> list[Node]:
        """The comments that may hold a note. Plain text is sought far faster than a pattern."""
        data = self.reader.data
        if b"TODO" not in data and b"FIXME" not in data:
            return []
        return [c for c in comments if NOTE_WORD.search(data, c.start_byte, c.end_byte)]

    def _notes(self, comment: Node) -> list[Declaration]:
        offset, notes = comment.start_byte, []
        for match in NOTE.finditer(self.reader.data[offset : comment.end_byte]):
            owner = self.reader.scope_at(offset).owner
            start, end = offset + match.start(1), offset + match.end()
            text = self.reader.data[start:end].decode(errors="replace").rstrip("*/ \t")
            end = start + len(text.encode())
            note = Declaration(-1, match[1].decode(), "", "comment", comment, owner, start, end)
            note.signature = text
            notes.append(note)
        return notes

    def _write(self, declaration: Declaration) -> None:
        reader = self.reader
        while self._open and not self._holds(self._open[-1][0], declaration):
            self._open.pop()
        around = self._open[:-1] if declaration.is_hoisted else self._open
        parent, prefix = around[-1] if around else (None, "")
        label = declaration.label or declaration.name
        type_ = declaration.type
        symbol = add_symbol(
            reader.source,
            reader.facts,
            name=prefix + label + self._parameter_list(declaration),
            short_name=declaration.short_name or declaration.name,
            kind=declaration.kind or "",
            start=declaration.start,
            end=declaration.end,
            parent=parent,
            namespace=self._namespace(declaration),
            signature=(declaration.signature or self._header(declaration))[
                :MAX_SIGNATURE_CHARACTERS
            ],
            visibility=declaration.visibility,
            modifiers=declaration.modifiers,
            return_type=declaration.return_type
            or (self._type_text(type_) if isinstance(type_, Node) else None),
            attributes=declaration.attributes,
            doc=declaration.doc,
            is_test=declaration.is_test or bool(parent and parent.is_test),
        )
        if declaration.kind != "comment":
            declaration.symbol = symbol.symbol
            reader.symbol_ranges.add(declaration.start, declaration.end, symbol.symbol)
            inner = prefix + declaration.prefix if declaration.prefix else symbol.name
            self._open.append((symbol, f"{inner}."))

    @staticmethod
    def _holds(symbol: Symbol, declaration: Declaration) -> bool:
        if declaration.end != symbol.text_end:
            return declaration.end < symbol.text_end
        # In `a = b = 1`, b lies within a's statement and is still its sibling.
        is_chained = declaration.kind == symbol.kind and declaration.role == "value"
        return declaration.start != symbol.text_start and not is_chained

    @staticmethod
    def _namespace(declaration: Declaration) -> str | None:
        outer = declaration.parent
        while outer and outer.role != "namespace":
            outer = outer.parent
        return (outer and outer.namespace) or None

    def _header(self, declaration: Declaration) -> str:
        """The declaration up to its body, or else its first line."""
        start, data = declaration.node.start_byte, self.reader.data
        if declaration.body:
            header = data[start : declaration.body.start_byte]
        else:
            header = data[start : min(declaration.end, start + MAX_SIGNATURE_CHARACTERS)]
            if declaration.role not in CALLABLE_ROLES:
                header = header.partition(b"\n")[0]
        return one_line(header.decode(errors="replace")).rstrip(" :;{")

    def _type_text(self, node: Node) -> str:
        return one_line(self.reader.text(node)).lstrip(": ")

    def _parameter_list(self, declaration: Declaration) -> str:
        """Every overloadable name has one, so that a new overload renames no other."""
        if not (declaration.is_overloadable and declaration.scope):
            return ""
        return f"({', '.join(map(self._parameter, declaration.scope.parameters))})"

    def _parameter(self, parameter: Binding) -> str:
        if parameter.label:
            return parameter.label
        text = self._type_text(parameter.type) if isinstance(parameter.type, Node) else "_"
        return f"{text}..." if parameter.is_variadic else text
