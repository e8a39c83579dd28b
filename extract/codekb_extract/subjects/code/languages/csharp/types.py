"""What written types stand for."""

from collections.abc import Mapping

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.library import KEYWORDS, NULLABLE
from codekb_extract.subjects.code.languages.csharp.syntax import dotted, field
from codekb_extract.subjects.code.scopes import Parts, Scope
from codekb_extract.subjects.code.tables import TYPE

VALUE_TYPES = {*KEYWORDS.values(), "DateTime", "DateTimeOffset", "Guid", "TimeSpan"}
VALUE_TYPES -= {"Object", "String"}
"""The library's types for which `T?` is another type than `T`."""


class Types:
    def __init__(self, reader: Language, spelled_aliases: Mapping[str, Node]) -> None:
        self._reader, self._build, self._spelled_aliases = reader, reader.build, spelled_aliases

    def type_of_identifier(self, node: Node) -> Type:
        reader, (names, arguments) = self._reader, dotted(self._reader, node)
        if not names or names == ["dynamic"]:
            return ()
        if names[-1] == "Expression`1" and arguments:
            return reader.type_of(arguments[0])  # It takes the same lambdas as its delegate.
        if len(names) == 1 and (aliased := self._spelled_aliases.get(names[0])):
            return reader.type_of(aliased)
        written = [reader.type_of(argument) for argument in arguments]
        return reader.named_type(names, node, written + self._captured(names[0], node))

    type_of_generic_name = type_of_qualified_name = type_of_identifier
    type_of_alias_qualified_name = type_of_member_access_expression = type_of_identifier

    def _captured(self, name: str, node: Node) -> list[Type]:
        """The arguments that a nested type takes, unwritten, from the generic type around it."""
        scope: Scope | None = self._reader.scope_at(node.start_byte)
        while scope and not scope.members.get(name, 0) & TYPE:
            scope = scope.outer
        parameters = scope.type_parameters if scope else ()
        return [self._reader.named_type([parameter.name], node) for parameter in parameters]

    def type_of_predefined_type(self, node: Node) -> Type:
        return self._build.library_type(KEYWORDS.get(self._reader.text(node), "Object"))

    def type_of_nullable_type(self, node: Node) -> Type:
        name = self._reader.text(node.children[0]).rpartition(".")[2]
        inner = self._reader.type_of(node.children[0])
        is_value_type = KEYWORDS.get(name, name) in VALUE_TYPES
        return self._build.library_type(NULLABLE, inner) if is_value_type else inner

    def type_of_function_pointer_type(self, node: Node) -> Type:
        parameters = [c for c in node.children if c.type == "function_pointer_parameter"]
        types = [self._reader.type_of(field(parameter, "type")) for parameter in parameters]
        return self._build.function_type(types, self._reader.type_of(field(node, "returns")))

    def read_attribute(self, node: Node, parts: Parts, variant: str) -> None:
        """`[Fact]` uses the type `FactAttribute`."""
        names, _ = dotted(self._reader, node)
        if names:
            name, mark, arity = names.pop().partition("`")
            names.append(f"{name.removesuffix('Attribute')}Attribute{mark}{arity}")
            self._reader.named_type(names, node)
