"""The signatures by which a type is matched with an interface."""

import re
from collections.abc import Iterator, Mapping

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.languages.go.tables import Alias, Method
from codekb_extract.subjects.code.languages.go.types import parameter_types
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import TYPE

Piece = str | int
"""Text, or the path of a type's name."""
NAMES = ("type_identifier", "qualified_type")
READ, WRITE = "Read([]byte,)(int,error,)", "Write([]byte,)(int,error,)"
CLOSE, SEEK = "Close()(error,)", "Seek(int64,int,)(int64,error,)"
STANDARD_INTERFACES = {
    "any": [],
    "comparable": [],
    "error": ["Error()(string,)"],
    "encoding.TextMarshaler": ["MarshalText()([]byte,error,)"],
    "encoding.TextUnmarshaler": ["UnmarshalText([]byte,)(error,)"],
    "encoding/json.Marshaler": ["MarshalJSON()([]byte,error,)"],
    "encoding/json.Unmarshaler": ["UnmarshalJSON([]byte,)(error,)"],
    "fmt.Stringer": ["String()(string,)"],
    "io.Closer": [CLOSE],
    "io.ReadCloser": [READ, CLOSE],
    "io.ReadSeeker": [READ, SEEK],
    "io.ReadWriteCloser": [READ, WRITE, CLOSE],
    "io.ReadWriter": [READ, WRITE],
    "io.Reader": [READ],
    "io.Seeker": [SEEK],
    "io.WriteCloser": [WRITE, CLOSE],
    "io.Writer": [WRITE],
    "net/http.CloseNotifier": ["CloseNotify()(<-chanbool,)"],
    "net/http.Flusher": ["Flush()()"],
    "net/http.Handler": ["ServeHTTP(net/http.ResponseWriter,*net/http.Request,)()"],
    "net/http.Hijacker": ["Hijack()(net.Conn,*bufio.ReadWriter,error,)"],
    "net/http.ResponseWriter": ["Header()(net/http.Header,)", WRITE, "WriteHeader(int,)()"],
    "sort.Interface": ["Len()(int,)", "Less(int,int,)(bool,)", "Swap(int,int,)()"],
    "sync.Locker": ["Lock()()", "Unlock()()"],
}
"""The methods of those that other interfaces often embed."""


class Signatures:
    def __init__(self, reader: EvaluationPass, import_paths: Mapping[str, str]) -> None:
        self._reader, self._import_paths = reader, import_paths

    def write_method(self, method: Declaration) -> None:
        words, paths = self._cut(self._signature(method.node))
        self._reader.facts.add(Method(method.number, "declared", method.name, words, paths))

    def write_alias(self, alias: Declaration, target: Node) -> None:
        self._reader.facts.add(Alias(alias.number, *self._cut(self._pieces(target))))

    def write_embedded(self, owner: Declaration, type_: Node) -> None:
        """The methods of an outside type are unknown, but for some of the standard library."""
        head = type_.child_by_field_name("type") if type_.type == "generic_type" else type_
        if head is None or head.type not in NAMES or isinstance(path := self._named(head), str):
            return
        written = self._reader.build.paths[path]
        name = ".".join(filter(None, [written.specifier, *written.names]))
        for method in STANDARD_INTERFACES.get(name, ()):
            method_name, signature = re.split(r"(?=\()", method, maxsplit=1)
            self._reader.facts.add(Method(owner.number, "standard", method_name, [signature], []))
        if name not in STANDARD_INTERFACES:
            self._reader.facts.add(Method(owner.number, "embedded", name, ["", ""], [path]))

    @staticmethod
    def _cut(pieces: Iterator[Piece]) -> tuple[list[str], list[int]]:
        words, paths = [""], []
        for piece in pieces:
            if isinstance(piece, str):
                words[-1] += piece
            else:
                words.append("")
                paths.append(piece)
        return words, paths

    def _signature(self, function: Node) -> Iterator[Piece]:
        for field in ("parameters", "result"):
            listed = function.child_by_field_name(field)
            is_list = listed is None or listed.type == "parameter_list"
            yield "("
            for type_ in filter(
                None, parameter_types(self._reader, listed) if is_list else [listed]
            ):
                if (parameter := type_.parent) and parameter.type.startswith("variadic"):
                    yield "..."
                yield from self._pieces(type_)
                yield ","
            yield ")"

    def _pieces(self, node: Node) -> Iterator[Piece]:
        if node.type in NAMES:
            yield self._named(node)
        elif node.type in ("function_type", "method_elem"):
            yield self._reader.text(node.children[0])
            yield from self._signature(node)
        elif node.type == "interface_type" and not self._reader.children(node):
            yield "any"
        elif not node.child_count:
            yield self._reader.text(node).strip(";\n")
        else:
            for child in (
                self._reader.children(node) if node.type == "parenthesized_type" else node.children
            ):
                if not child.is_extra:
                    yield from self._pieces(child)

    def _named(self, node: Node) -> Piece:
        """A type parameter is known by its position."""
        names = [self._reader.text(name) for name in self._reader.children(node) or [node]]
        found = self._reader.find(names[0], node.start_byte, TYPE)
        if isinstance(found, list) and found[0].slot:
            return f"${found[0].slot}"
        if len(names) == 2 and names[0] in self._import_paths:
            return self._reader.build.module(self._import_paths[names[0]], names[1])
        path = self._reader.path(names, node, TYPE)
        return self._reader.text(node) if path is None else path
