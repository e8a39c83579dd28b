"""What Java's type syntax spells."""

import re

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import DeclarationPass
from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.expressions import ARITY, FUNCTION, Expressions, Type, generic
from codekb_extract.subjects.code.scopes import LazyType, Parts
from codekb_extract.subjects.code.tables import TYPE

QUALIFIED = ("scoped_type_identifier", "scoped_identifier")
NAMES = (*QUALIFIED, "generic_type", "identifier", "type_identifier")
PLAIN_NAME = re.compile(r"\w+(?:\.\w+)+")


def dotted(reader: DeclarationPass, node: Node) -> list[str]:
    """The names in `a.b.C<T>.D`."""
    if node.type in ("identifier", "type_identifier"):
        return [reader.text(node)]
    if node.type in QUALIFIED and PLAIN_NAME.fullmatch(text := reader.text(node)):
        return text.split(".")
    return [name for c in node.named_children if c.type in NAMES for name in dotted(reader, c)]


def function_type(build: Expressions, parameters: list[Type], result: Type) -> Type:
    """Overloads are told apart by the number of a lambda's parameters, so the type holds it."""
    return build.function_type(parameters, result) + arity(build, len(parameters))


def arity(build: Expressions, count: int) -> Type:
    return ((ARITY, build.path("library", None, str(count), (), TYPE), None),)


def array_of(build: Expressions, element: Type) -> Type:
    """Overloads compare one level of arguments, so a matrix also has its cell as the second."""
    is_array = element[:1] == build.library_type("Array")
    cell = tuple(("", path, slot) for at, path, slot in element if is_array and at == "0")
    return build.library_type("Array", element, cell)


def with_dimensions(reader: DeclarationPass, element: Type, dimensions: Node | None) -> Type:
    for _ in range(reader.text(dimensions).count("[") if dimensions else 0):
        element = array_of(reader.build, element)
    return element


def variable_type(reader: EvaluationPass, type_: Node, name: Node) -> LazyType:
    """The type of a variable, whose brackets may also stand behind its name."""
    declarator = name.parent
    if brackets := declarator and declarator.child_by_field_name("dimensions"):
        return lambda: with_dimensions(reader, reader.type_of(type_), brackets)
    return type_


class Types:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader = reader

    def read_type_name(self, node: Node, parts: Parts, variant: str) -> None:
        if (parent := node.parent) and parent.type not in (*QUALIFIED, "type_parameter"):
            self._reader.type_of(node)

    def type_of_type_identifier(self, node: Node) -> Type:
        name = self._reader.text(node)
        return () if name == "var" else self._reader.named_type([name], node)

    def type_of_scoped_type_identifier(self, node: Node) -> Type:
        return self._reader.named_type(dotted(self._reader, node), node)

    type_of_scoped_identifier = type_of_scoped_type_identifier

    def type_of_generic_type(self, node: Node) -> Type:
        reader = self._reader
        head, *_, holder = reader.children(node)
        # To the resolver Void is the lack of a result, which java.lang.Void is not.
        arguments = [
            () if reader.text(argument) == "Void" else reader.type_of(argument)
            for argument in reader.children(holder)
        ]
        # java.util.function.Function is also the type of all that can be called.
        is_function = len(arguments) == 2 and dotted(reader, head)[-1:] == [FUNCTION]
        type_ = generic(reader.type_of(head), arguments, arguments[1] if is_function else ())
        return type_ + arity(reader.build, 1) if is_function and type_ else type_

    def type_of_array_type(self, node: Node) -> Type:
        element = self._reader.type_of(node.child_by_field_name("element"))
        return with_dimensions(self._reader, element, node.child_by_field_name("dimensions"))
