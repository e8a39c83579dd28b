"""Patterns, and the places where they bind names apart from `let`."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust.catalog import Catalog
from codekb_extract.subjects.code.languages.rust.fields import Fields, created
from codekb_extract.subjects.code.languages.rust.library import prelude_variant
from codekb_extract.subjects.code.languages.rust.syntax import (
    arguments_of,
    field,
    is_variant,
    name_of,
    segments,
)
from codekb_extract.subjects.code.scopes import Binding, LazyValue, Parts, Scope

# The second of each kind is what a pattern parses as in the arguments of `matches!`.
POSITIONAL = {"tuple_struct_pattern", "call_expression"}
TUPLES = {"tuple_pattern", "tuple_expression"}
SAME_VALUE = {
    *("or_pattern", "binary_expression", "reference_pattern", "reference_expression"),
    *("captured_pattern", "mut_pattern", "ref_pattern"),
}
Matched = list[tuple[Node, LazyValue]]
"""Some patterns, each with the value that it matches."""


def bind_variable(
    reader: Language, name: str, value: LazyValue, start: int, end: int, scope: Scope | None = None
) -> Binding:
    """A variable that only the code from `start` to `end` can see, closures included."""
    binding = reader.bind(name, start, value, end=end, scope=scope)
    binding.is_narrowing = True
    return binding


class Patterns:
    def __init__(self, reader: Language, catalog: Catalog, fields: Fields) -> None:
        self._reader, self._catalog, self._fields = reader, catalog, fields

    def declare_parameters(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        for parameter in node.children[1:-1]:
            if parameter.type in (",", "self_parameter", "attribute_item") or parameter.is_extra:
                continue
            pattern = field(parameter, "pattern") or parameter
            type_ = parameter.children[-1] if parameter.type == "parameter" else None
            if pattern.type == "identifier":
                reader.add_parameter(name_of(reader, pattern), type_)
            elif pattern.type != "self":
                value = partial(reader.bound_value, reader.add_parameter("", type_))
                self.bind(pattern, value, node.end_byte, reader.scope.end)

    def declare_condition(self, node: Node, parts: Parts, variant: str) -> None:
        """The names of `if let`, `while let` or an arm's guard last for the branch that follows."""
        holder = node.parent
        for wrapper in ("let_chain", "match_pattern"):
            holder = holder.parent if holder and holder.type == wrapper else holder
        branch = (field(holder, "consequence") or holder) if holder else node
        self.bind(parts["pattern"][0], parts["value"][0], node.end_byte, branch.end_byte)

    def declare_match(self, node: Node, parts: Parts, variant: str) -> None:
        for arm in self._reader.children(parts["body"][0]):
            if guarded := field(arm, "pattern"):
                pattern = guarded.children[0]
                self.bind(pattern, parts["value"][0], pattern.end_byte, arm.end_byte)

    def bind(self, pattern: Node, value: LazyValue, start: int, end: int) -> None:
        """A name in upper case is a constant or a variant, which the pattern only mentions."""
        reader, kind = self._reader, pattern.type
        is_name = kind in ("identifier", "shorthand_field_identifier")
        if is_name and not reader.text(pattern)[:1].isupper():
            reader.ignored.add(pattern.id)
            bind_variable(reader, name_of(reader, pattern), value, start, end)
        elif kind in ("identifier", "scoped_identifier"):
            name = reader.text(pattern).rpartition(":")[2]
            reader.deferred.append(lambda: reader.mention(reader.value_of(pattern), name, pattern))
        else:
            for inner, part in self._within(pattern, value):
                self.bind(inner, part, start, end)

    def _within(self, pattern: Node, value: LazyValue) -> Matched:
        reader, kind, inner = self._reader, pattern.type, self._reader.children(pattern)
        if kind in SAME_VALUE:
            return [(child, value) for child in inner]
        if kind == "slice_pattern":
            element = partial(reader.element_of, value)
            return [(c, value if reader.text(c).endswith("..") else element) for c in inner]
        if kind in TUPLES:
            return self._positional(inner, None, value)
        if kind not in POSITIONAL and kind != "struct_pattern":
            return []
        name, items = inner[0], inner[1:]
        if kind == "call_expression":
            items, reader.sites[pattern.id] = arguments_of(reader, pattern), None
        if not prelude_variant(segments(reader, name)):
            reader.deferred.append(partial(created, reader, name))
        if kind in POSITIONAL:
            return self._positional(items, name, value)
        return [
            (item.children[-1], partial(self._field, name, value, name_of(reader, key)))
            for item in items
            if (key := field(item, "name"))
        ]

    def _positional(self, patterns: list[Node], name: Node | None, value: LazyValue) -> Matched:
        matched: Matched = []
        # The wildcard is no named node, so the commas are counted. After `..` nothing is known.
        position: int | None = 0
        for child in patterns[0].parent.children if patterns and patterns[0].parent else ():
            if child.type == "remaining_field_pattern":
                position = None
            elif child.type == "," and position is not None:
                position += 1
            elif child in patterns:
                matched.append((child, partial(self._field, name, value, str(position))))
        return matched

    def _field(self, name: Node | None, value: LazyValue, key: str) -> Value:
        """One field of a value that matches the struct or the variant `name`, or else a tuple."""
        reader, get = self._reader, self._fields.get
        whole, names = reader.value_of(value), segments(reader, name)
        if name is None or not names:
            return get(whole, key)
        if variant := prelude_variant(names):
            return get(whole, f"{variant}.{key}")
        if self._catalog.is_cow(names):
            return whole
        # The pattern names the type, and the matched value may know its arguments.
        whole = reader.build.union([whole, created(reader, name)])
        of_variant = get(whole, f"{names[-1]}.{key}")
        return (
            of_variant if is_variant(names) else reader.build.union([of_variant, get(whole, key)])
        )
