"""What written types stand for."""

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import CLASS_MARK, Type, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.names import is_global
from codekb_extract.subjects.code.languages.typescript.syntax import (
    alternatives,
    dotted_name,
    field,
    has_type,
    inner,
    specifier,
)
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import TYPE

# Built-in types that have, at most, the members of their first argument.
SAME_MEMBERS = {
    *("Exclude", "InstanceType", "NoInfer", "NonNullable", "Omit"),
    *("Partial", "Pick", "Readonly", "Required"),
}
KEYWORDS = {"string": "String", "number": "Number", "boolean": "Boolean", "symbol": "Symbol"}
LITERALS = {
    "string": "String",
    "template_string": "String",
    "number": "Number",
    "true": "Boolean",
    "false": "Boolean",
    "regex": "RegExp",
}
TUPLE_ITEMS = 4
"""How many positions of a tuple the library stub tells apart."""
THIS_POSITION = 7
"""Where a function type keeps its `this` parameter, behind the others."""


def applied_type(reader: Language, head: Node, arguments: Node | None = None) -> Type:
    """The type that `head<arguments>` means."""
    types = [reader.type_of(argument) for argument in reader.children(arguments)]
    return type_named(reader, dotted_name(reader, head), head, types)


def type_named(reader: Language, names: list[str], node: Node, arguments: list[Type]) -> Type:
    if not names:
        return ()
    if arguments and names[0] in SAME_MEMBERS and is_global(names[0], reader.file):
        return arguments[0]
    return reader.named_type(names, node, arguments)


def first_argument(type_: Type) -> Type:
    return tuple((at[1:], path, slot) for at, path, slot in type_ if at[:1] == "0")


class Types:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build

    def read_type_name(self, node: Node, parts: Parts, variant: str) -> None:
        if node.id not in self._reader.ignored and (names := dotted_name(self._reader, node)):
            self._reader.named_type(names, node)

    def type_of_type_identifier(self, node: Node) -> Type:
        return type_named(self._reader, dotted_name(self._reader, node), node, [])

    type_of_identifier = type_of_nested_type_identifier = type_of_type_identifier

    def type_of_member_expression(self, node: Node) -> Type:
        """`import("m").Name`, or a dotted name."""
        reader = self._reader
        if module := specifier(reader, node.children[0], b"import"):
            path = reader.build.path("module", None, module, [reader.text(node.children[-1])], TYPE)
            return (("", path, None),)
        return applied_type(reader, node)

    def type_of_predefined_type(self, node: Node) -> Type:
        name = KEYWORDS.get(self._reader.text(node))
        return self._build.library_type(name) if name else ()

    def type_of_literal_type(self, node: Node) -> Type:
        name = LITERALS.get(node.children[0].type)
        return self._build.library_type(name) if name else ()

    def type_of_type_query(self, node: Node) -> Type:
        """`typeof Name`, which is the class itself and no instance."""
        named = self._reader.type_of(inner(node))
        return named + tuple((CLASS_MARK, path, None) for at, path, _ in named if not at)

    def type_of_union_type(self, node: Node) -> Type:
        types = map(self._reader.type_of, alternatives(node))
        return tuple(dict.fromkeys(part for type_ in types for part in type_))

    type_of_intersection_type = type_of_union_type

    def type_of_conditional_type(self, node: Node) -> Type:
        """Its condition is not evaluated, so it is only known where one branch is possible."""
        branches = [field(node, "consequence"), field(node, "alternative")]
        possible = [b for b in branches if b and self._reader.text(b) != "never"]
        types = [*map(self._reader.type_of, possible)]
        heads = {frozenset(part for part in type_ if not part[0]) for type_ in types}
        return sum(types, ()) if len(heads) == 1 else ()

    def type_of_required_parameter(self, node: Node) -> Type:
        """For a rest parameter, the type of one argument."""
        written = self._reader.type_of(field(node, "type"))
        is_rest = has_type(field(node, "pattern") or field(node, "name"), "rest_pattern")
        return first_argument(written) if is_rest else written

    type_of_optional_parameter = type_of_required_parameter

    def type_of_rest_type(self, node: Node) -> Type:
        return first_argument(self._reader.type_of(inner(node)))

    def type_of_function_type(self, node: Node) -> Type:
        reader = self._reader
        parameters = reader.children(field(node, "parameters"))
        this: Type = ()
        if parameters and has_type(field(parameters[0], "pattern"), "this"):
            this = reader.type_of(parameters.pop(0))
        result = reader.type_of(field(node, "return_type") or field(node, "type"))
        taken = map(reader.type_of, parameters[:THIS_POSITION])
        function = self._build.function_type(taken, result)
        return function + tuple((place(THIS_POSITION) + at, path, slot) for at, path, slot in this)

    type_of_call_signature = type_of_construct_signature = type_of_function_type

    def type_of_constructor_type(self, node: Node) -> Type:
        """A class and its instances are one value, so a class fills the T of `new () => T`."""
        created = self._reader.type_of(field(node, "type"))
        parameters = tuple((at, path, slot) for at, path, slot in created if slot and not at)
        return self.type_of_function_type(node) + parameters
