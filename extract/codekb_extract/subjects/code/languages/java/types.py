"""What Java's type syntax spells."""

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import ARITY, FUNCTION, Type, generic
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Declaration, Parts
from codekb_extract.subjects.code.tables import TYPE

QUALIFIED = ("scoped_type_identifier", "scoped_identifier")


class JavaTypes(Language):
    def primitive(self, name: str) -> Type:
        """A keyword cannot name a type of the stub, so there it starts with a dollar sign."""
        return self.build.library_type(f"${name}")

    def function_type(self, parameters: list[Type], result: Type) -> Type:
        arity = self.build.path("library", None, str(len(parameters)), (), TYPE)
        return (*self.build.function_type(parameters, result), (ARITY, arity, None))

    def exact_type(self, declaration: Declaration | None) -> Type:
        return (("", self.path_to(declaration), None),) if declaration else ()

    def dotted(self, node: Node) -> list[str]:
        """The names in `a.b.C<T>.D`."""
        if node.type in ("identifier", "type_identifier"):
            return [self.text(node)]
        parts = (*QUALIFIED, "generic_type", "identifier", "type_identifier")
        return [name for c in node.named_children if c.type in parts for name in self.dotted(c)]

    def with_dimensions(self, element: Type, dimensions: Node | None) -> Type:
        for _ in range(self.text(dimensions).count("[") if dimensions else 0):
            element = self.array_of(element)
        return element

    def array_of(self, element: Type) -> Type:
        """Overloads compare one level of arguments, so a matrix also has its cell as the second."""
        is_array = element[:1] == self.build.library_type("Array")
        cell = tuple(("", path, slot) for at, path, slot in element if is_array and at == "0")
        return self.build.library_type("Array", element, cell)

    def type_of_type_identifier(self, node: Node) -> Type:
        name = self.text(node)
        return () if name == "var" else self.named_type([name], node)

    def type_of_scoped_type_identifier(self, node: Node) -> Type:
        return self.named_type(self.dotted(node), node)

    type_of_scoped_identifier = type_of_scoped_type_identifier

    def type_of_generic_type(self, node: Node) -> Type:
        head, *_, holder = self.children(node)
        # To the resolver Void is the lack of a result, which java.lang.Void is not.
        arguments = [
            () if self.text(argument) == "Void" else self.type_of(argument)
            for argument in self.children(holder)
        ]
        # java.util.function.Function is also the type of all that can be called.
        is_function = self.dotted(head)[-1:] == [FUNCTION] and len(arguments) == 2
        return generic(self.type_of(head), arguments, arguments[1] if is_function else ())

    def type_of_array_type(self, node: Node) -> Type:
        element = self.type_of(node.child_by_field_name("element"))
        return self.with_dimensions(element, node.child_by_field_name("dimensions"))

    def type_of_integral_type(self, node: Node) -> Type:
        return self.primitive(self.text(node))

    type_of_floating_point_type = type_of_boolean_type = type_of_integral_type

    def type_of_void_type(self, node: Node) -> Type:
        return self.build.library_type("Void")

    def type_of_wildcard(self, node: Node) -> Type:
        return self.type_of(next(reversed(self.children(node)), None))

    type_of_annotated_type = type_of_wildcard

    def type_of_catch_type(self, node: Node) -> Type:
        return tuple(part for child in self.children(node) for part in self.type_of(child))

    def read_type_name(self, node: Node, parts: Parts, variant: str) -> None:
        if node.parent and node.parent.type not in (*QUALIFIED, "type_parameter"):
            self.type_of(node)
