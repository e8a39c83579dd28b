"""The types that `rules.scm` cannot spell, and the keys of a literal, which depend on its type."""

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import VALUE

CONTAINERS = {"slice_type", "array_type", "implicit_length_array_type", "map_type", "channel_type"}
KEY_DEPTH = 4
"""How far above a key its literal is: element, keyed element, list of elements, literal."""


def parameter_types(reader: EvaluationPass, parameters: Node | None) -> list[Node | None]:
    """One type for each parameter, also where several names share it."""
    return [
        parameter.child_by_field_name("type")
        for parameter in reader.children(parameters)
        for _ in parameter.children_by_field_name("name") or [parameter]
    ]


class Types:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader = reader
        self._anonymous: dict[int, Declaration] = {}

    def declare_anonymous(self, node: Node, parts: Parts, variant: str) -> None:
        """A struct or an interface that is written out in place is a type, and no symbol."""
        if (parent := node.parent) and parent.type != "type_spec":
            type_ = self._anonymous[node.id] = self._reader.declare_nameless(node)
            self._reader.open_scope(node, type_)

    def type_of_struct_type(self, node: Node) -> Type:
        return self._reader.exact_type(self._anonymous.get(node.id))

    type_of_interface_type = type_of_struct_type

    def type_of_function_type(self, node: Node) -> Type:
        result = self._reader.type_of(node.child_by_field_name("result"))
        parameters = self._listed(node.child_by_field_name("parameters"))
        return self._reader.build.function_type(parameters, result)

    type_of_func_literal = type_of_function_type

    def type_of_parameter_list(self, node: Node) -> Type:
        """A function's results."""
        types = self._listed(node)
        return types[0] if len(types) == 1 else self._reader.build.library_type("Tuple", *types)

    def _listed(self, parameters: Node | None) -> list[Type]:
        return [*map(self._reader.type_of, parameter_types(self._reader, parameters))]

    def read_type_name(self, node: Node, parts: Parts, variant: str) -> None:
        is_used = node.id not in self._reader.ignored
        if is_used and (parent := node.parent) and parent.type != "qualified_type":
            self._reader.type_of(node)

    def read_key(self, node: Node, parts: Parts, variant: str) -> None:
        """In a struct's literal a key is a field, and only in a map's is it an expression."""
        reader, name = self._reader, self._reader.text(node)
        literal: Node | None = node
        for _ in range(KEY_DEPTH):
            literal = literal and literal.parent
        type_ = literal and literal.child_by_field_name("type")
        if type_ and type_.type in CONTAINERS:
            reader.mention(reader.value_of(node), name, node)
        elif type_:
            reader.mention(reader.build.member(reader.instance_of(type_), name, VALUE), name, node)
