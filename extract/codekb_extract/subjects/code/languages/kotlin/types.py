"""What Kotlin's type syntax spells, in the names of Java's library."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.expressions import RECEIVER, SELF, Type, function_slot, place
from codekb_extract.subjects.code.languages.java.types import arity, function_type
from codekb_extract.subjects.code.languages.kotlin.syntax import (
    TYPES,
    after,
    bare,
    child,
    child_among,
    receiver_type,
)

PRIMITIVES = ("Boolean", "Byte", "Char", "Double", "Float", "Int", "Long", "Short")
COLLECTIONS = ("Collection", "Iterable", "Iterator", "List", "ListIterator", "Map", "Set")
JAVA_NAMES = {
    "Any": "Object",
    **{name: f"${name.lower()}" for name in PRIMITIVES},
    **{f"Mutable{name}": name for name in COLLECTIONS},
}
WRAPPERS = {name: name for name in PRIMITIVES} | {"Int": "Integer", "Char": "Character"}
ARRAYS = {f"{name}Array": JAVA_NAMES[name] for name in PRIMITIVES}
MAX_BOUNDS = 4
"""How many type parameters in a row can each be bounded by the next."""
NO_VALUES = ("Unit", "Nothing")


def names_and_arguments(reader: EvaluationPass, type_: Node) -> tuple[list[str], list[Node]]:
    """The names in `a.B<T>`, and the arguments after the last."""
    names: list[str] = []
    arguments: list[Node] = []
    for part in type_.named_children:
        if part.type == "identifier":
            names.append(reader.text(part))
        elif part.type == "type_arguments":
            arguments = reader.children(part)
    return names or [""], arguments


class Types:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader, self._build = reader, reader.build

    def type_of_user_type(self, node: Node) -> Type:
        reader, build = self._reader, self._build
        names, written = names_and_arguments(reader, node)
        arguments = [*map(reader.type_of, written)]
        if len(names) > 1 and names[-1] == "Companion":  # A class stands for its companion.
            names.pop()
        if len(names) == 1:
            name = names[0]
            if name in JAVA_NAMES:
                return build.library_type(JAVA_NAMES[name], *arguments)
            if name in ARRAYS:
                return build.library_type("Array", build.library_type(ARRAYS[name]))
            if name in NO_VALUES:
                return ()
        return reader.named_type(names, node, arguments)

    def type_of_nullable_type(self, node: Node) -> Type:
        return self._reader.type_of(child_among(node, TYPES))

    type_of_parenthesized_type = type_of_non_nullable_type = type_of_nullable_type
    type_of_type_projection = type_of_parameter = type_of_nullable_type

    def type_of_function_type(self, node: Node) -> Type:
        reader = self._reader
        written = reader.children(child(node, "function_type_parameters"))
        result, receiver = reader.type_of(after(node, "->")), reader.type_of(receiver_type(node))
        shape = function_type(self._build, [*map(reader.type_of, written)], result)
        if receiver:  # An `A.() -> B` is also an `(A) -> B`.
            shape += arity(self._build, len(written) + 1)
        return shape + tuple((RECEIVER + at, path, slot) for at, path, slot in receiver)

    def accepted(self, node: Node) -> Type:
        """What a parameter takes. An `Int?` takes null too, as Java's wrapper does."""
        name = self._reader.text(node)[:-1] if node.type == "nullable_type" else ""
        if name in WRAPPERS:
            return self._build.library_type(WRAPPERS[name])
        return self._reader.type_of(node)

    def add_parameters_of(self, declaration: Node, extended: Node | None = None) -> None:
        """Declare the type parameters. Those in an extended type are filled from the receiver."""
        reader, declared = self._reader, {}
        slots = self._places(extended) if extended else {}
        clauses = reader.children(child(declaration, "type_parameters"))
        for position, clause in enumerate(clauses):
            name = reader.text(child(clause, "identifier") or clause)
            own_slot = function_slot(position) if reader.scope.is_function else place(position)
            declared[name] = reader.add_type_parameter(name, clause, slots.get(name, own_slot))
        if clauses:
            clauses += reader.children(child(declaration, "type_constraints"))
        for clause in clauses:
            parameter = declared.get(reader.text(child(clause, "identifier") or clause))
            if parameter and (bound := child_among(clause, TYPES)):
                reader.add_base(parameter, bound, "delegates", bound)

    def _places(self, type_: Node, at: str = "") -> dict[str, str]:
        """The place at which a type first spells each bare name."""
        if (type_ := bare(type_)).type != "user_type":
            return {}
        names, arguments = names_and_arguments(self._reader, type_)
        found = {} if arguments else {".".join(names): at or SELF}
        for position, argument in reversed([*enumerate(arguments)]):
            if inner := child_among(argument, TYPES):
                found |= self._places(inner, at + place(position))
        return found

    def extended(self, type_: Node) -> partial[int | None]:
        """The path of the type that an extension is for."""
        return partial(self._extended, bare(type_))

    def _extended(self, type_: Node) -> int | None:
        reader = self._reader
        head = reader.type_of(type_)
        for _ in range(MAX_BOUNDS):  # A type parameter stands for its bound.
            if not head or head[0][2] is None:
                break
            parameter = reader.build.paths[head[0][1]].start
            bounds = (base for of, base, _, _ in reader.bases if of.number == parameter)
            head = reader.type_of(next(bounds, None)) or self._build.library_type("Object")
        return head[0][1] if head else None
