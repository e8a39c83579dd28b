"""`f[x](a)`, which calls an element of `f`, or `f` itself where `x` is a type.

The grammar cannot tell the two apart. It reads an index, or else a conversion to a generic type.
"""

from tree_sitter import Node

from codekb_extract.subjects.code.calls import CallPass, Site
from codekb_extract.subjects.code.expressions import Type, Value, generic
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL, TYPE


class IndexedCalls:
    def __init__(self, reader: CallPass) -> None:
        self._reader = reader

    def site(self, parts: Parts, variant: str) -> Site | None:
        """Record a call if it has brackets."""
        reader, written = self._reader, parts["callee"][0]
        head: Node | None = written
        if variant == "indexed" and written.parent:
            brackets = reader.children(written.parent.child_by_field_name("type_arguments"))
            arguments = parts["operand"]
        elif written.type == "index_expression":
            brackets = written.children_by_field_name("index")
            arguments = reader.children(parts["arguments"][0])
            head = written.child_by_field_name("operand")
        else:
            return None
        callee = self._callee(head)
        name_node = reader.callee_name(head) if head else None
        name = reader.text(name_node) if name_node else None
        is_named = callee is not None and reader.build.names[callee] == name
        types = [*map(reader.type_of, brackets)] if is_named else []
        return reader.add_call(
            callee,
            name if is_named else None,
            name_node or written,
            [(None, argument) for argument in arguments],
            types if any(types) else (),
            is_indirect=not is_named,
        )

    def _callee(self, node: Node | None) -> Value:
        """The value of an expression that the grammar may have taken for a type."""
        reader = self._reader
        if node is None or node.type != "qualified_type":
            return reader.value_of(node, CALL)
        holder, name = node.children[0], node.children[-1]
        return reader.build.member(reader.value_of(holder), reader.text(name), CALL)

    def value_of_call_expression(self, node: Node, spaces: int) -> Value:
        """Also the built-ins that take a type, or give back their first argument's."""
        function = node.child_by_field_name("function")
        if function and function.type == "index_expression":
            return self._result(node)
        name = self._reader.text(function) if function and function.type == "identifier" else ""
        if name in ("new", "make", "append"):
            arguments = node.child_by_field_name("arguments")
            if given := arguments and self._reader.inner(arguments):
                is_type = name != "append"
                return self._reader.instance_of(given) if is_type else self._reader.value_of(given)
        return self._reader.default_value(node, spaces)

    def value_of_type_conversion_expression(self, node: Node, spaces: int) -> Value:
        if node.id in self._reader.calls:
            return self._result(node)
        return self._reader.instance_of(node.child_by_field_name("type"))

    def _result(self, call: Node) -> Value:
        reader, build = self._reader, self._reader.build
        site = reader.site(call) if call.id in reader.calls else None
        if site is None:
            return None
        element = build.result(build.invoke(site.callee, "_value"))
        if not site.type_arguments:
            return element
        # A conversion to a generic type takes its arguments from the brackets.
        spelled = reader.text(call).partition("[")[0].strip().split(".")
        path = reader.path(spelled, call, TYPE) if call.type != "call_expression" else None
        head: Type = () if path is None else (("", path, None),)
        converted = build.typed(generic(head, site.type_arguments))
        return build.union([element, reader.call_result(site), converted])
