"""Parameters. To callers, one may have another type than it has within its function."""

from dataclasses import replace
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.library import NULLABLE, REFERENCE
from codekb_extract.subjects.code.languages.csharp.syntax import (
    child_of_type,
    name_of,
    parameters_in,
)
from codekb_extract.subjects.code.scopes import Binding


def add_parameters(reader: Language, parameters: Node) -> list[Binding]:
    """Give the current scope its parameters, and return them as its body sees them."""
    bindings = []
    for name, type_, holder in parameters_in(parameters):
        binding = reader.add_parameter(name_of(reader, name), type_)
        binding.is_optional = child_of_type(holder, "=") is not None
        bindings.append(binding)
        if type_ is None:
            continue
        words = [reader.text(c) for c in holder.children if c.type in ("modifier", "params")]
        passing = [word for word in words if word not in ("this", "scoped")]
        binding.label = " ".join([*passing, one_line(reader.text(type_))])
        is_reference = "ref" in words or "out" in words
        if "params" in words:
            binding.is_variadic, binding.type = True, partial(_item_type, reader, type_)
        elif is_reference and "this" not in words and "readonly" not in words:
            reader.scope.parameters[-1] = replace(binding, type=partial(_reference, reader, type_))
        elif type_.type == "nullable_type":
            reader.scope.parameters[-1] = replace(binding, type=partial(_or_null, reader, type_))
    return bindings


def _reference(reader: Language, type_: Node) -> Type:
    return reader.build.library_type(REFERENCE, reader.type_of(type_))


def _or_null(reader: Language, type_: Node) -> Type:
    """Within its function `T?` is a T, but its callers may pass `null` even for a struct."""
    inner = reader.type_of(type_.children[0])
    return reader.type_of(type_) + reader.build.library_type(NULLABLE, inner)


def _item_type(reader: Language, collection: Node) -> Type:
    parts = reader.type_of(collection)
    return tuple((at[1:], path, slot) for at, path, slot in parts if at[:1] == "0")
