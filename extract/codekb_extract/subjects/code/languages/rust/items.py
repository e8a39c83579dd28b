"""The items that need more than `@definition`: functions, statics, variants and fields."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.declarations import first
from codekb_extract.subjects.code.descriptions import one_line
from codekb_extract.subjects.code.expressions import Type
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.rust import attributes
from codekb_extract.subjects.code.languages.rust.library import associated_place, placed
from codekb_extract.subjects.code.languages.rust.macros import Macros
from codekb_extract.subjects.code.languages.rust.syntax import field, name_of
from codekb_extract.subjects.code.languages.rust.types import own_type
from codekb_extract.subjects.code.languages.rust.unfolding import DEFINITION, is_thread_local
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, TYPE, VALUE


class Items:
    def __init__(self, reader: Language, macros: Macros) -> None:
        self._reader, self._macros = reader, macros

    def declare_attribute(self, node: Node, parts: Parts, variant: str) -> None:
        """Note the item or statement that a `cfg` keeps for other platforms."""
        if not self._reader.data.startswith(b"#[cfg(", node.start_byte):
            return
        guarded = node.next_named_sibling
        while guarded and (guarded.is_extra or guarded.type == node.type):
            guarded = guarded.next_named_sibling
        if guarded and attributes.preference(attributes.written([node], self._reader.data)):
            self._reader.add_inactive(node.start_byte, guarded.end_byte)

    def declare_function(self, node: Node, parts: Parts, variant: str) -> None:
        """An unfolded `macro_rules!` parses as a function too."""
        reader, name = self._reader, parts["name"][0]
        if reader.data.startswith(DEFINITION, node.start_byte):
            self._macros.define(node, parts["body"][0])
        elif name.type == "metavariable":
            reader.open_scope(node, is_function=True)
        else:
            function = reader.define("function", reader.text(name), node, parts)
            if "async" in function.modifiers:
                type_ = first(parts, "type")
                function.return_type = one_line(reader.text(type_)) if type_ else None
                function.type = partial(self._future, type_)

    def _future(self, output: Node | None) -> Type:
        future = self._reader.build.library_type("Future")
        return future + placed(associated_place("Output"), self._reader.type_of(output))

    def declare_static(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        is_mutable = any(child.type == "mutable_specifier" for child in node.children)
        kind = "variable" if is_mutable else "constant"
        static = reader.define(kind, reader.text(parts["name"][0]), node, parts)
        if is_thread_local(reader.data, node.start_byte):
            type_ = parts["type"][0]
            static.return_type = one_line(reader.text(type_))
            static.type = lambda: reader.build.library_type("LocalKey", reader.type_of(type_))

    def declare_variant(self, node: Node, parts: Parts, variant: str) -> None:
        constant = self._reader.define("constant", self._reader.text(parts["name"][0]), node, {})
        constant.spaces, constant.type = TYPE | VALUE | CALL, partial(own_type, self._reader, node)

    def declare_field(self, node: Node, parts: Parts, variant: str) -> None:
        symbol = self._reader.define("field", self._reader.text(parts["name"][0]), node, parts)
        if node.parent and (prefix := self._variant_prefix(node.parent)):
            symbol.placement = "none"
            self._reader.declare(prefix + symbol.name, "value", node).type = symbol.type

    def declare_positional_fields(self, node: Node, parts: Parts, variant: str) -> None:
        prefix = self._variant_prefix(node)
        for position, type_ in enumerate(node.children_by_field_name("type")):
            self._reader.declare(f"{prefix}{position}", "value", type_).type = type_

    def _variant_prefix(self, fields: Node) -> str:
        """A variant's field is a member of the enum, named like `Circle.radius`."""
        holder = fields.parent
        name = field(holder, "name") if holder and holder.type == "enum_variant" else None
        return f"{name_of(self._reader, name)}." if name else ""
