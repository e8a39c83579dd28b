"""Type parameters."""

from tree_sitter import Node

from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.syntax import field, inner, operands
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import TYPE


def add_type_parameters(reader: Language, node: Node) -> None:
    """Give the current scope the type parameters that a declaration lists."""
    for parameter in reader.children(field(node, "type_parameters")):
        if name := field(parameter, "name"):
            reader.ignored.add(name.id)
            add_bounded(reader, reader.text(name), parameter)


def add_bounded(reader: Language, name: str, parameter: Node) -> None:
    """Add one type parameter, which has the members of its constraint."""
    declaration = reader.add_type_parameter(name, parameter)
    if bound := field(parameter, "constraint"):
        if operands(inner(bound) or bound)[0] == "union_type":
            declaration.base_lookup = "each"
        reader.add_base(declaration, bound, "delegates", bound)


class Generics:
    def __init__(self, reader: Language) -> None:
        self._reader = reader

    def declare_opaque_type(self, node: Node, parts: Parts, variant: str) -> None:
        """A type variable that nothing fills in. It only hides other types of its name."""
        for name in parts["name"]:
            self._reader.bind(self._reader.text(name), self._reader.scope.start).spaces = TYPE

    def declare_generic_type(self, node: Node, parts: Parts, variant: str) -> None:
        """A function type such as `<T>(item: T) => T`."""
        self._reader.open_scope(node)
        for parameter in self._reader.children(field(node, "type_parameters")):
            self.declare_opaque_type(node, {"name": parameter.named_children[:1]}, variant)

    def declare_call_signature(self, node: Node, parts: Parts, variant: str) -> None:
        """It makes the type around it callable."""
        self._reader.add_base(self._reader.scope.owner, node, "delegates", node)
        self.declare_generic_type(node, parts, variant)
