"""The captures of the first pass that each add one thing to the scope in hand."""

from collections.abc import Sequence

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import DeclarationPass, first
from codekb_extract.subjects.code.scopes import Parts


class Captures:
    def __init__(self, reader: DeclarationPass) -> None:
        self._reader = reader

    def declare_scope(self, node: Node, parts: Parts, variant: str) -> None:
        self._reader.open_scope(node)

    def declare_parameter(self, node: Node, parts: Parts, variant: str) -> None:
        names: Sequence[str] = [self._reader.text(name) for name in parts.get("name", ())] or [""]
        for name in names:
            binding = self._reader.add_parameter(name, first(parts, "type"))
            binding.is_optional = variant == "optional" or "value" in parts
            binding.is_variadic = variant == "variadic"

    def declare_type_parameter(self, node: Node, parts: Parts, variant: str) -> None:
        declaration = self._reader.add_type_parameter(self._reader.text(parts["name"][0]), node)
        for bound in parts.get("type", ()):
            self._reader.add_base(declaration, bound, "delegates", bound)

    def declare_base(self, node: Node, parts: Parts, variant: str) -> None:
        self._reader.add_base(self._reader.scope.owner, node, variant or "inherits", node)

    def declare_return(self, node: Node, parts: Parts, variant: str) -> None:
        if function := self._reader.scope.function():
            function.returns.append(node)

    def declare_ignore(self, node: Node, parts: Parts, variant: str) -> None:
        self._reader.ignored.add(node.id)
