"""Reads GraphQL with its reference parser. All the files of a repository share their names."""

from typing import Any

from graphql import GraphQLSyntaxError, parse

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.schemas import FILE, Owner, Schema
from codekb_extract.subjects.code.tables import CALL, VALUE, Base

KINDS = {
    "object_type_definition": "class",
    "interface_type_definition": "interface",
    "input_object_type_definition": "struct",
    "enum_type_definition": "enum",
    "union_type_definition": "type",
    "scalar_type_definition": "type",
    "directive_definition": "function",
    "fragment_definition": "function",
    "operation_definition": "function",
}
BUILT_IN = ("Boolean", "Float", "ID", "Int", "String", "@deprecated", "@include", "@skip")
Node = Any
"""A node of the parser's, whose attributes depend on its `kind`."""


def _listed(node: Node, *attributes: str) -> list[Node]:
    return [item for attribute in attributes for item in getattr(node, attribute, None) or ()]


class GraphQL:
    family = "graphql"

    @classmethod
    def read(cls, source: Source, facts: Facts) -> None:
        reader = cls(Schema(source, facts, cls.family))
        try:
            definitions = parse(source.text).definitions
        except GraphQLSyntaxError as error:
            line = error.locations[0].line if error.locations else None
            facts.problem("syntax error; no symbols were read", line)
            return
        for definition in definitions:
            reader.add_definition(definition)

    def __init__(self, schema: Schema) -> None:
        self._schema, self._build = schema, schema.build

    def add_definition(self, node: Node) -> None:
        name = node.name.value if getattr(node, "name", None) else None
        owner = FILE
        if name and node.kind in KINDS:
            name = f"@{name}" if node.kind == "directive_definition" else name
            owner = self._define(KINDS[node.kind], name, node, FILE)
        elif name:
            extended = self._schema.path([name], FILE)
            owner = self._define("impl", name, node, FILE, extended=extended)
            self._schema.use(extended, node.name.loc.start, owner)
        for position, base in enumerate(_listed(node, "interfaces")):
            type_ = self._build.type_number((("", self._type_path(base), None),)) or 0
            line = self._schema.line_of(base.loc.start)
            self._schema.facts.add(
                Base(owner.number, position, type_, "inherits", "depth_first", line)
            )
        self._use_types(node, owner)
        for field in _listed(node, "fields"):
            type_path = self._type_path(field.type)
            self._use_types(
                field, self._define("field", field.name.value, field, owner, type_path=type_path)
            )
        for value in _listed(node, "values"):
            self._use_types(value, self._define("constant", value.name.value, value, owner))
        if node.kind == "operation_definition":
            root = self._schema.path([node.operation.value.title()], FILE)
            self._select(node, self._instance(root), owner)
        elif node.kind == "fragment_definition":
            self._select(node, None, owner)

    def _define(self, kind: str, name: str, node: Node, owner: Owner, **paths: int | None) -> Owner:
        description = getattr(node, "description", None)
        start = description.loc.end_token.next.start if description else node.loc.start
        doc = description.value if description else None
        return self._schema.define(kind, name, (start, node.loc.end), owner, doc=doc, **paths)

    @staticmethod
    def _named_type(node: Node) -> Node:
        """The type within `[T!]`, or within the declaration of an argument or a variable."""
        while node.kind != "named_type":
            node = node.type
        return node

    def _type_path(self, node: Node) -> int:
        return self._schema.path([self._named_type(node).name.value], FILE)

    def _instance(self, path: int) -> Value:
        return self._build.typed((("", path, None),))

    def _use_types(self, node: Node, user: Owner) -> None:
        typed = _listed(node, "types", "arguments", "variable_definitions", "operation_types")
        for holder in [*typed, node] if hasattr(node, "type") else typed:
            if (named := self._named_type(holder)).name.value not in BUILT_IN:
                self._schema.use(self._type_path(named), named.loc.start, user)
        self._use_directives(node, user)

    def _use_directives(self, node: Node, user: Owner) -> None:
        for directive in _listed(node, "directives"):
            if (name := f"@{directive.name.value}") not in BUILT_IN:
                self._schema.use(self._schema.path([name], FILE, CALL), directive.loc.start, user)

    def _select(self, node: Node, value: Value, user: Owner) -> None:
        """Refer to each field that is selected from `value`, and to each fragment."""
        schema = self._schema
        if condition := getattr(node, "type_condition", None):
            schema.use(self._type_path(condition), condition.loc.start, user)
            value = self._instance(self._type_path(condition))
        for selection in node.selection_set.selections if node.selection_set else ():
            self._use_directives(selection, user)
            if selection.kind == "inline_fragment":
                self._select(selection, value, user)
            elif selection.kind == "fragment_spread":
                schema.use(
                    schema.path([selection.name.value], FILE, CALL), selection.loc.start, user
                )
            elif not (name := selection.name.value).startswith("__"):
                field = self._build.member(value, name, VALUE)
                schema.mention(field, name, selection.loc.start, user)
                self._select(selection, field, user)
