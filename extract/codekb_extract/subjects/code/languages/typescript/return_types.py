"""`ReturnType<typeof make>`, where this file shows what `make` returns."""

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.typescript.names import Names, local
from codekb_extract.subjects.code.languages.typescript.shapes import Shapes
from codekb_extract.subjects.code.languages.typescript.syntax import field, inner
from codekb_extract.subjects.code.languages.typescript.types import applied_type
from codekb_extract.subjects.code.scopes import Declaration, LazyValue


class ReturnTypes:
    def __init__(self, reader: Language, names: Names, shapes: Shapes) -> None:
        self._reader, self._names, self._shapes = reader, names, shapes

    def type_of_generic_type(self, node: Node) -> Type:
        if not self._reader.data.startswith(b"ReturnType<", node.start_byte):
            return applied_type(self._reader, node.children[0], field(node, "type_arguments"))
        name = inner(node.children[-1])
        while name and name.type in ("type_query", "instantiation_expression"):
            name = inner(name)
        found = self._names.declarations_of(name) if name and name.type == "identifier" else []
        results = (part for d in found if d.role == "function" for part in self._result(d))
        # Nothing here fills the function's own type parameters.
        return tuple((at, path, None) for at, path, _ in results)

    def _result(self, function: Declaration) -> Type:
        if function.type or function.scope is None:
            return self._reader.type_of(function.type)
        return tuple(part for value in function.scope.returns for part in self._created(value))

    def _created(self, value: LazyValue) -> Type:
        """The type of an object literal or a `new`, or of a local variable that starts as one."""
        reader, node = self._reader, value if isinstance(value, Node) else None
        while node and node.type == "parenthesized_expression":
            node = inner(node)
        if node and node.type == "identifier":
            variable = local(reader, reader.text(node), node)
            if variable and variable.type:
                return reader.type_of(variable.type)
            node = variable.value if variable and isinstance(variable.value, Node) else None
        if node and node.type == "new_expression" and (class_ := field(node, "constructor")):
            return applied_type(reader, class_, field(node, "type_arguments"))
        shape = self._shapes.of(node) if node else None
        return reader.exact_type(shape) if shape else ()
