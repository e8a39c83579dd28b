"""What a call or an index gives, where the callee's declared type does not tell."""

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value, place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.catalog import Catalog
from codekb_extract.subjects.code.languages.rust.fields import Fields, created
from codekb_extract.subjects.code.languages.rust.forms import Forms
from codekb_extract.subjects.code.languages.rust.library import (
    METHOD,
    PRELUDE_VARIANTS,
    SMART_POINTERS,
    prelude_variant,
)
from codekb_extract.subjects.code.languages.rust.syntax import (
    SCOPED,
    arguments_of,
    callee_of,
    qualifier,
    segments,
    type_arguments,
)

COPIES = {"clone", "to_owned"}
"""These give the receiver's type, mostly by a derived impl that nothing declares."""
BORROWS = {
    *("as_mut", "as_ref", "borrow", "borrow_mut"),
    *("deref", "deref_mut", "into_owned", "project"),
}
"""These may be a smart pointer's or a pin's, which stands for what it points at."""
SLICING = {"get", "get_mut"}


class Results:
    def __init__(self, reader: Language, catalog: Catalog, fields: Fields, forms: Forms) -> None:
        self._reader, self._build = reader, reader.build
        self._catalog, self._fields, self._forms = catalog, fields, forms

    def value_of_call_expression(self, node: Node, spaces: int) -> Value:
        reader, callee = self._reader, callee_of(node)
        site = reader.site(node)
        if site is None:
            return self._variant(callee, arguments_of(reader, node))
        if callee.type == "field_expression":
            receiver = callee.children[0]
            if site.name in COPIES:
                return reader.value_of(receiver)
            if site.name in SLICING and any(map(self._forms.is_range, arguments_of(reader, node))):
                return self._build.wrap("Option", "0", reader.value_of(receiver))
            is_pinned = site.name == "get_mut" and receiver.type == "self"
            if site.name in BORROWS or (is_pinned and not site.arguments):
                return self._build.union([reader.call_result(site), reader.value_of(receiver)])
            if site.name == "collect" and (wanted := type_arguments(reader, node.children[0])):
                return self.completed(wanted[0], node)
        elif site.name and site.name[:1].isupper():
            return site.callee  # A tuple struct.
        elif site.name in ("default", "from") and (owner := qualifier(reader, callee)):
            names = segments(reader, owner)
            if not self._catalog.is_trait(names) and SMART_POINTERS.isdisjoint(names):
                return reader.instance_of(owner)
        return reader.call_result(site)

    def value_of_index_expression(self, node: Node, spaces: int) -> Value:
        container = self._reader.value_of(node.children[0])
        if self._forms.is_range(node.children[-2]):
            return container
        return self._build.result(self._build.member(container, "index", METHOD))

    def _variant(self, callee: Node, arguments: list[Node]) -> Value:
        reader, names = self._reader, segments(self._reader, callee)
        if variant := prelude_variant(names):
            content = reader.value_of(arguments[0]) if arguments else None
            return self._build.wrap(*PRELUDE_VARIANTS[variant], content)
        if arguments and self._catalog.is_cow(names):
            return reader.value_of(arguments[0])
        return created(reader, callee) if callee.type in SCOPED else None

    def completed(self, type_: Node, value: Node | None) -> Value:
        """A value of a type that has holes, such as `Vec<_>`, which an expression may fill."""
        reader = self._reader
        if value and value.type == "call_expression":
            callee = callee_of(value)
            if callee.type == "field_expression" and reader.text(callee.children[-1]) == "collect":
                return self._collected(type_, reader.element_of(callee.children[0]))
        return self._build.union([reader.instance_of(type_), reader.value_of(value)])

    def _collected(self, type_: Node, item: Value) -> Value:
        reader = self._reader
        name, arguments = "".join(segments(reader, type_)[-1:]), type_arguments(reader, type_)
        values = [reader.instance_of(type_)]
        if arguments and name in ("Option", "Result"):
            contents = [self._collected(arguments[0], self._fields.get(item, "_value"))]
        elif len(arguments) > 1:
            contents = [self._fields.get(item, "0"), self._fields.get(item, "1")]
        else:
            contents = [item]
        for position, (argument, content) in enumerate(zip(arguments, contents, strict=False)):
            if "_" in reader.text(argument) and name not in self._catalog.type_names:
                values.append(self._build.wrap(name, place(position), content))
        return self._build.union(values)
