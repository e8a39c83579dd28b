"""Go's variables, constants, parameters and named results."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import place
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import LazyValue, Parts


class Variables:
    def __init__(self, reader: Language) -> None:
        self._reader = reader

    def declare_variables(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        kind = "constant" if node.type == "const_spec" else "variable"
        typed: Node | None = node
        # A constant with no value repeats the one above, type and all.
        while typed and kind == "constant" and not typed.child_by_field_name("value"):
            typed = typed.prev_named_sibling
        type_ = typed.child_by_field_name("type") if typed else None
        names = [name for name in node.children_by_field_name("name") if name.is_named]
        for name, value in reader.targets.paired(names, node.child_by_field_name("value")):
            reader.ignored.add(name.id)
            if not reader.scope.holds_members:
                reader.bind(reader.text(name), node.end_byte, value, type_)
            elif reader.text(name) != "_":
                declared = reader.define(kind, reader.text(name), node, {})
                declared.type, declared.values = type_, [value]

    def declare_own(self, node: Node, parts: Parts, variant: str) -> None:
        """The receiver. Its brackets declare the type's parameters anew, by position."""
        names = re.findall(r"\w+", self._reader.text(parts["type"][0]).partition("[")[2])
        for position, name in enumerate(names):
            self._reader.add_type_parameter(name, node, place(position))
        self.declare_results(node.parent or node, parts, variant)

    def declare_parameters(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        for parameter in reader.children(node):
            type_ = parameter.child_by_field_name("type")
            for name in [*map(reader.text, parameter.children_by_field_name("name"))] or [""]:
                binding = reader.add_parameter(name, type_)
                binding.is_variadic = parameter.type.startswith("variadic")

    def declare_results(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        for result in reader.children(node):
            type_ = result.child_by_field_name("type")
            for name in result.children_by_field_name("name"):
                reader.bind(reader.text(name), reader.scope.start, None, type_)

    def declare_switched(self, node: Node, parts: Parts, variant: str) -> None:
        """In a case of one type, the switch's variable has that type."""
        types = [type_ for type_ in node.children_by_field_name("type") if type_.is_named]
        value: LazyValue = parts["value"][0]
        if len(types) == 1:
            value = partial(self._reader.instance_of, types[0])
        self._reader.targets.assign(parts["target"][0], value, node.start_byte)
