"""What a field means in an `Enum`, a `NamedTuple` or a `TypedDict`."""

import re
from collections import Counter
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.evaluation import EvaluationPass
from codekb_extract.subjects.code.languages.python.syntax import WORD
from codekb_extract.subjects.code.scopes import Declaration

# A base from another file shows what it is only by the convention for its name.
FLAVOURS = {
    "enum": re.compile(r"\w*Enum|(Int)?Flag|(Text|Integer)?Choices"),
    "tuple": re.compile("NamedTuple"),
    "dictionary": re.compile(r"\w+Dict"),
}


def item_name(key: str) -> str:
    """The hidden member that `value["key"]` reads."""
    return f"[{key}]"


class Fields:
    def __init__(self, reader: EvaluationPass) -> None:
        self._reader = reader
        self._flavours: dict[Declaration, str | None] = {}
        self._tuple_sizes: Counter[Declaration] = Counter()

    def note(self, field: Declaration, owner: Declaration, type_: Node | None) -> None:
        reader, flavour = self._reader, self._flavour(owner)
        if flavour == "enum" and not type_ and not field.name.startswith("_"):
            field.type = partial(reader.exact_type, owner)
        elif flavour == "tuple" and type_:
            reader.declare(f"_item{self._tuple_sizes[owner]}", "value", field.node).type = type_
            self._tuple_sizes[owner] += 1
        elif flavour == "dictionary" and type_:
            reader.declare(item_name(field.name), "value", field.node).type = type_

    def _flavour(self, class_: Declaration) -> str | None:
        if class_ not in self._flavours:
            self._flavours[class_] = None  # A class may be named like its base.
            bases = class_.node.child_by_field_name("superclasses")
            names = WORD.findall(self._reader.text(bases)) if bases else []
            # A class that adds only fields to its base may be a dictionary like it.
            is_plain = names and self._reader.data.find(b"def ", class_.start, class_.end) < 0
            flavours = filter(None, map(self._flavour_named, names))
            self._flavours[class_] = next(flavours, "dictionary" if is_plain else None)
        return self._flavours[class_]

    def _flavour_named(self, base: str) -> str | None:
        for binding in self._reader.scopes[0].bindings.get(base, ()):
            own = binding.declaration
            if own and own.kind == "class" and own.scope is not self._reader.scope:
                return self._flavour(own)
        return next((name for name, pattern in FLAVOURS.items() if pattern.fullmatch(base)), None)
