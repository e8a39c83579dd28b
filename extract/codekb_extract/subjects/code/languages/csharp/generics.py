"""Type parameters, and the type that an extension is for."""

from dataclasses import replace
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import SELF, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.syntax import dotted, field, type_parameters_of
from codekb_extract.subjects.code.scopes import Scope
from codekb_extract.subjects.code.tables import TYPE


def add_type_parameters(reader: Language, node: Node, extended: Node | None) -> None:
    """Those that occur in an extended type are filled from the receiver."""
    slots, declared = _places(reader, extended) if extended else {}, {}
    for written in type_parameters_of(reader, node):
        name = reader.text(written)
        declared[name] = reader.add_type_parameter(name, written, slots.get(name))
    for clause in node.children if declared else ():
        if clause.type == "type_parameter_constraints_clause":
            subject, *constraints = reader.children(clause)
            reader.ignored.add(subject.id)
            parameter = declared.get(reader.text(subject))
            for constraint in constraints:
                if parameter and (bound := field(constraint, "type")):
                    reader.add_base(parameter, bound, "delegates", bound)
                elif parameter and reader.text(constraint) == "struct":
                    value_type = partial(reader.build.library_type, "Primitive")
                    reader.add_base(parameter, value_type, "delegates", clause)


def _places(reader: Language, type_: Node, at: str = "") -> dict[str, str]:
    """The place at which a type first spells each bare name."""
    if type_.type == "identifier":
        return {reader.text(type_): at or SELF}
    if type_.type == "nullable_type":
        return _places(reader, type_.children[0], at)
    arguments = type_.children[:1] if type_.type == "array_type" else dotted(reader, type_)[1]
    found = [_places(reader, argument, at + place(n)) for n, argument in enumerate(arguments)]
    return {name: slot for places in reversed(found) for name, slot in places.items()}


def capture_type_parameters(scope: Scope) -> None:
    """A nested type also takes the type parameters of the one around it, after its own."""
    for captured in scope.outer.type_parameters if scope.outer else ():
        binding = replace(captured, end=scope.end, slot=place(len(scope.type_parameters)))
        scope.bindings.setdefault(binding.name, [binding])
        scope.type_parameters.append(binding)


def extended_type(reader: Language, type_: Node) -> int | None:
    """The path of the type that an extension is for. A type parameter stands for its bound."""
    found = reader.find(reader.text(type_).rstrip("?"), type_.start_byte, TYPE)
    head = reader.type_of(type_)
    if isinstance(found, list) and found[0].slot:
        bounds = (base for of, base, _, _ in reader.bases if of is found[0].declaration)
        head = reader.type_of(next(bounds, None)) or reader.build.library_type("Object")
    return head[0][1] if head else None
