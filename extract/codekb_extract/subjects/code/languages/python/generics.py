"""Python's type parameters, `TypeVar`s and type aliases."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.calls import CallPass
from codekb_extract.subjects.code.languages.python.syntax import CLASS_NAME, WORD
from codekb_extract.subjects.code.scopes import Declaration, Parts

# Only these conventions tell an assignment of a type from one of any other value.
GENERIC = re.compile(rf"(\w+\.)*({CLASS_NAME.pattern}|dict|list|set|tuple|type)")
TYPE_UNION = re.compile(rf"(?s)(\w+\.)*{CLASS_NAME.pattern}\s*[|[].*")


class Generics:
    def __init__(self, reader: CallPass) -> None:
        self._reader = reader
        self._type_variables: dict[str, Node | None] = {}
        """The bound of each `TypeVar` so far."""

    def note_type_variable(self, name: str, value: Node) -> None:
        reader = self._reader
        if value.type == "call" and reader.text(value.children[0]).endswith("TypeVar"):
            arguments = dict(map(reader.argument, reader.children(value.children[-1])))
            bound = arguments.get("bound")
            self._type_variables[name] = bound if isinstance(bound, Node) else None

    def declare_definition(self, node: Node, parts: Parts, variant: str) -> None:
        self._reader.declare_definition(node, parts, variant)
        if self._type_variables and self._reader.scope.node == node:
            self._adopt_type_variables(node, parts["body"][0])

    def _adopt_type_variables(self, node: Node, body: Node) -> None:
        """A `TypeVar` in a header is a parameter of it, unless it is one of the class around."""
        header = self._reader.data[node.start_byte : body.start_byte].decode(errors="replace")
        # `Generic[...]`, where it is written, gives their order.
        words = WORD.findall(header.partition("Generic[")[2]) + WORD.findall(header)
        outer = self._reader.scope.outer
        taken = {binding.name for binding in outer.type_parameters} if outer else set()
        for name in dict.fromkeys(words):
            if name in self._type_variables and name not in taken:
                parameter = self._reader.add_type_parameter(name, node)
                if bound := self._type_variables[name]:
                    self._stand_for(parameter, bound)

    def declare_generic(self, node: Node, parts: Parts, variant: str) -> None:
        if name := WORD.search(self._reader.text(node)):
            parameter = self._reader.add_type_parameter(name[0], node)
            if (inner := self._reader.inner(node)) and inner.type == "constrained_type":
                self._stand_for(parameter, inner.children[-1])

    def declare_type_alias(self, node: Node, parts: Parts, variant: str) -> None:
        if name := WORD.match(self._reader.text(parts["name"][0])):
            self.define_alias(name[0], node, parts["value"][0])

    def is_alias(self, name: str, value: Node, type_: Node | None) -> bool:
        """Whether `name: type_ = value` gives a type a name."""
        text = self._reader.text
        if type_:
            return text(type_).endswith("TypeAlias")
        if self._reader.scope.owner is not self._reader.file or not CLASS_NAME.fullmatch(name):
            return False
        if value.type == "binary_operator":
            return value.children[1].type == "|" and bool(TYPE_UNION.fullmatch(text(value)))
        return value.type == "subscript" and bool(GENERIC.fullmatch(text(value.children[0])))

    def define_alias(self, name: str, node: Node, target: Node) -> None:
        self._stand_for(self._reader.define("type", name, node, {}), target)

    def _stand_for(self, declaration: Declaration, type_: Node) -> None:
        """Give an alias or a type variable the members of a type, or of each type of a union."""
        declaration.base_lookup = "each"
        self._reader.add_base(declaration, type_, "delegates", type_)
