"""Reads a `.proto` file. A type's name is sought from the innermost message and package out."""

from collections.abc import Iterator
from typing import Any

from antlr4 import CommonTokenStream, InputStream
from antlr4.error.ErrorListener import ErrorListener
from antlr4.ListTokenSource import ListTokenSource
from proto_schema_parser.antlr.ProtobufLexer import ProtobufLexer
from proto_schema_parser.antlr.ProtobufParser import ProtobufParser

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.schemas import FILE, Owner, Schema
from codekb_extract.subjects.code.tables import TYPE, VALUE, Import

KINDS = {
    "messageName": "struct",
    "enumName": "enum",
    "enumValueName": "constant",
    "fieldName": "field",
    "serviceName": "interface",
    "methodName": "method",
}
"""The kind of a declaration, by the rule of its name."""
SCALARS = frozenset(
    """bool bytes double fixed32 fixed64 float int32 int64 sfixed32 sfixed64 sint32 sint64 string
    uint32 uint64""".split()  # noqa: SIM905
)
Node = Any
"""A node of the parser's."""


class Errors(ErrorListener):  # type: ignore[misc]
    def __init__(self) -> None:
        self.lines: list[int] = []

    def syntaxError(self, recognizer: object, token: object, line: int, *_: object) -> None:
        self.lines.append(line)


def _rules(node: Node) -> Iterator[tuple[str, Node]]:
    """Each child that is no token, with the name of its rule."""
    for child in node.children or ():
        if hasattr(child, "getRuleIndex") and child.children:
            yield ProtobufParser.ruleNames[child.getRuleIndex()], child


class Protobuf:
    family = "protobuf"

    @classmethod
    def read(cls, source: Source, facts: Facts) -> None:
        errors, lexer = Errors(), ProtobufLexer(InputStream(source.text))
        lexer.removeErrorListeners()
        lexer.addErrorListener(errors)
        # The grammar allows comments only in some places.
        tokens = [t for t in lexer.getAllTokens() if not t.text.startswith(("//", "/*"))]
        reader = cls(Schema(source, facts, cls.family))
        if tokens:
            parser = ProtobufParser(CommonTokenStream(ListTokenSource(tokens)))
            parser.removeErrorListeners()
            parser.addErrorListener(errors)
            reader.add_file(parser.file_())
        if errors.lines:
            facts.problem("syntax error; the symbols that could be read were kept", errors.lines[0])

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._root = schema.open_namespace("", FILE)

    def add_file(self, file: Node) -> None:
        package = self._root
        for element in file.fileElement():
            if (declared := element.packageDecl()) and declared.packageName():
                for name in declared.packageName().getText().split("."):
                    package = self._schema.open_namespace(name, package)
        self._visit(file, package, package)

    def _visit(self, node: Node, owner: Owner, scope: Owner) -> None:
        """`owner` is the symbol around `node`, and `scope` the message or the package."""
        schema, children = self._schema, [*_rules(node)]
        for rule, child in children:
            if rule in KINDS and child.getText().isidentifier():
                is_group = ProtobufParser.ruleNames[node.getRuleIndex()].endswith("roupDecl")
                kind = "struct" if is_group else KINDS[rule]
                owner = schema.define(
                    kind, child.getText(), (node.start.start, node.stop.stop + 1), owner
                )
                scope = owner if kind == "struct" else scope
        for rule, child in children:
            if rule == "importedFileName":
                module = schema.build.module(child.getText().strip("\"'"))
                schema.facts.add(Import(module, child.start.line, False))
            elif rule.lower().endswith("typename"):
                self._use(
                    child, owner, scope, is_option=ProtobufParser.OptionNameContext is type(node)
                )
            elif rule not in KINDS and rule != "optionValue":
                self._visit(child, owner, scope)

    def _use(self, node: Node, user: Owner, scope: Owner, *, is_option: bool) -> None:
        """An option's name means a field that extends the options, and any other name a type."""
        if (written := node.getText()) not in SCALARS:
            start = self._root if written.startswith(".") else scope
            path = self._schema.path(
                written.strip(".").split("."), start, VALUE if is_option else TYPE
            )
            self._schema.use(path, node.start.start, user)
