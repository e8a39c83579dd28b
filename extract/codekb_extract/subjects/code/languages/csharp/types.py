"""What C#'s types stand for.

As in .NET's metadata, a generic type's name ends in its arity: `Task` and ``Task`1`` differ.
"""

from collections.abc import Sequence

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.code.expressions import ARITY, Type, generic
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration, Scope
from codekb_extract.subjects.code.tables import TYPE

KEYWORDS = {
    "bool": "Boolean", "byte": "Byte", "sbyte": "SByte", "char": "Char", "decimal": "Decimal",
    "double": "Double", "float": "Single", "int": "Int32", "uint": "UInt32", "long": "Int64",
    "ulong": "UInt64", "short": "Int16", "ushort": "UInt16", "nint": "IntPtr", "nuint": "UIntPtr",
    "object": "Object", "string": "String", "void": "Void",
}  # fmt: skip
VALUE_TYPES = {*KEYWORDS.values(), "DateTime", "DateTimeOffset", "Guid", "TimeSpan"} - {
    "Object",
    "String",
}
"""The library's types for which `T?` is another type than `T`."""
ARRAY, POINTER, SEQUENCE = "Array`1", "Pointer`1", "IEnumerable`1"
REFERENCE = "Reference`1"
"""The type of a `ref` or `out` argument, and of the parameter that takes it."""
QUALIFIED = {"qualified_name", "member_access_expression"}


def with_arity(name: str, arity: int) -> str:
    return f"{name}`{arity}" if arity else name


def child_of_type(node: Node, *types: str) -> Node | None:
    return next((child for child in node.children if child.type in types), None)


class CSharpTypes(Language):
    def __init__(self, source: Source, facts: Facts, root: Node) -> None:
        super().__init__(source, facts, root)
        self.global_namespace = self.file
        self.spelled_aliases: dict[str, Node] = {}
        """The aliases of this file for more than a name, such as `List<int>`."""
        self.anonymous_types: dict[int, Declaration] = {}
        """The types that give names to the items of tuples and anonymous objects, by node id."""

    def written(self, name: str) -> str:
        return name.partition("`")[0]

    def name_of(self, node: Node) -> str:
        """An identifier, without the `@` that lets a keyword be one."""
        return self.text(node).removeprefix("@")

    def dotted(self, node: Node) -> tuple[list[str], list[Node]]:
        """The parts of a qualified name, and its type arguments. `global::` is an empty part."""
        kind = node.type
        if kind == "identifier":
            return [self.name_of(node)], []
        if kind == "generic_name":
            arguments = self.children(node.children[-1])
            arity = len(arguments) or self.text(node).count(",") + 1
            return [with_arity(self.name_of(node.children[0]), arity)], arguments
        if kind == "alias_qualified_name":
            names, arguments = self.dotted(node.children[-1])
            alias = self.text(node.children[0])
            return ["" if alias == "global" else alias, *names], arguments
        if kind not in QUALIFIED:
            return [], []
        outer, outer_arguments = self.dotted(node.children[0])
        names, arguments = self.dotted(node.children[-1])
        return (outer + names, arguments + outer_arguments) if outer and names else ([], [])

    def path(self, names: Sequence[str], node: Node, spaces: int = TYPE) -> int | None:
        if names[0]:
            return super().path(names, node, spaces)
        return self.path_to(self.global_namespace, names[1:], spaces)

    def type_of_identifier(self, node: Node) -> Type:
        names, arguments = self.dotted(node)
        if not names or names == ["dynamic"]:
            return ()
        if names[-1] == "Expression`1" and arguments:
            return self.type_of(arguments[0])  # It takes the same lambdas as its delegate.
        if len(names) == 1 and (aliased := self.spelled_aliases.get(names[0])):
            return self.type_of(aliased)
        written = [self.type_of(argument) for argument in arguments]
        return self.named_type(names, node, written + self._captured(names[0], node))

    type_of_generic_name = type_of_qualified_name = type_of_identifier
    type_of_alias_qualified_name = type_of_member_access_expression = type_of_identifier

    def _captured(self, name: str, node: Node) -> list[Type]:
        """The arguments that a nested type takes, unwritten, from the generic type around it."""
        scope: Scope | None = self.scope_at(node.start_byte)
        while scope and not scope.members.get(name, 0) & TYPE:
            scope = scope.outer
        return [self.named_type([p.name], node) for p in scope.type_parameters] if scope else []

    def type_of_predefined_type(self, node: Node) -> Type:
        return self.build.library_type(KEYWORDS.get(self.text(node), "Object"))

    def type_of_array_type(self, node: Node) -> Type:
        return self.build.library_type(ARRAY, self.type_of(node.children[0]))

    def type_of_pointer_type(self, node: Node) -> Type:
        return self.build.library_type(POINTER, self.type_of(node.children[0]))

    def type_of_nullable_type(self, node: Node) -> Type:
        inner = node.children[0]
        name = self.text(inner).rpartition(".")[2]
        if KEYWORDS.get(name, name) in VALUE_TYPES:
            return self.build.library_type("Nullable`1", self.type_of(inner))
        return self.type_of(inner)

    def type_of_ref_type(self, node: Node) -> Type:
        return self.type_of(node.child_by_field_name("type"))

    type_of_scoped_type = type_of_primary_constructor_base_type = type_of_ref_type

    def type_of_function_pointer_type(self, node: Node) -> Type:
        parameters = [c for c in node.children if c.type == "function_pointer_parameter"]
        return self.build.function_type(
            [self.type_of_ref_type(parameter) for parameter in parameters],
            self.type_of(node.child_by_field_name("returns")),
        )

    def type_of_tuple_type(self, node: Node) -> Type:
        items = [self.type_of_ref_type(element) for element in self.children(node)]
        if named := self.anonymous_types.get(node.id):
            return generic(self.own_type(named), items)
        return self.build.library_type(with_arity("ValueTuple", len(items)), *items)

    def function_type(self, parameters: list[Type], result: Type) -> Type:
        """Its number of parameters is a part of it, since overloads may differ in that alone."""
        arity = self.build.path("library", None, str(len(parameters)), (), TYPE)
        return (*self.build.function_type(parameters, result), (ARITY, arity, None))

    def own_type(self, declaration: Declaration, slot: str | None = None) -> Type:
        return (("", self.path_to(declaration), slot),)
