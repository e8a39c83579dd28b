"""A getter or a setter, as the property that Kotlin takes it for."""

import re

from codekb_extract.subjects.code.declarations import DeclarationPass
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import MACRO, WRITE

PROPERTY = MACRO
"""The space of such a property. The family has no macros, and only Kotlin looks there."""
ACCESSOR = re.compile(r"(get|set|(?=is[A-Z]))(is[A-Z]|[A-Z]+(?![a-z])|[A-Z])(.*)")
"""Its prefix, the part of its property's name that starts a word, and the rest."""


def add_properties(reader: DeclarationPass) -> list[tuple[Declaration, Declaration]]:
    """Gives each property, which is no symbol, with its method."""
    found = []
    for method in [d for d in reader.declarations if d.kind == "method" and d.is_virtual]:
        match = ACCESSOR.fullmatch(method.name)
        if match and method.scope and len(method.scope.parameters) == (match[1] == "set"):
            name = match[2].lower() + match[3] if match[1] else method.name
            property_ = reader.declare(name, "value", method.node, parent=method.parent)
            property_.spaces = WRITE if match[1] == "set" else PROPERTY
            property_.type = None if match[1] == "set" else method.type
            found.append((property_, method))
    return found
