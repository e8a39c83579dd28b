"""The Java expressions that `rules.scm` cannot read."""

from tree_sitter import Node

from codekb_extract.subjects.code.calls import CallPass
from codekb_extract.subjects.code.expressions import FUNCTION, RESULT, Value
from codekb_extract.subjects.code.languages.java.lambdas import Lambdas
from codekb_extract.subjects.code.languages.java.types import array_of, with_dimensions
from codekb_extract.subjects.code.scopes import Parts
from codekb_extract.subjects.code.tables import CALL

COMPARISONS = frozenset({"==", "!=", "<", ">", "<=", ">=", "&&", "||", "!"})
VOID_CLASSES = ("void.class", "Void.class")
OBJECT_METHODS = {b"toString()": "String", b"hashCode()": "$int", b"getClass()": "Class"}


class Values:
    def __init__(self, reader: CallPass, lambdas: Lambdas) -> None:
        self._reader, self._build, self._lambdas = reader, reader.build, lambdas

    def value_of_class_literal(self, node: Node, spaces: int) -> Value:
        reader = self._reader
        named = () if reader.text(node) in VOID_CLASSES else reader.type_of(reader.inner(node))
        return self._build.typed(self._build.library_type("Class", named))

    def value_of_method_invocation(self, node: Node, spaces: int) -> Value:
        """Object's methods have the same result on any receiver, even an unknown one."""
        reader = self._reader
        start = node.child_by_field_name("name") or node
        result = OBJECT_METHODS.get(reader.data[start.start_byte : node.end_byte])
        if result:
            return self._build.literal(result)
        is_collect = reader.data.startswith(b"collect(", start.start_byte)
        if is_collect and (site := self._lambdas.collector(node)):
            return reader.call_result(site)
        return reader.default_value(node, spaces)

    def value_of_object_creation_expression(self, node: Node, spaces: int) -> Value:
        """A collection made with `<>` from another has that one's type arguments."""
        reader = self._reader
        created = reader.default_value(node, spaces)
        site = reader.site(node) if node.id in reader.calls else None
        type_ = node.child_by_field_name("type")
        if not (site and len(site.arguments) == 1 and type_ and reader.text(type_).endswith("<>")):
            return created
        copy = reader.add_call(
            self._build.member(created, "$copy", CALL), None, node, site.arguments
        )
        return self._build.union([created, reader.call_result(copy)])

    def value_of_array_creation_expression(self, node: Node, spaces: int) -> Value:
        type_ = self._reader.type_of(node.child_by_field_name("type"))
        for size in node.children_by_field_name("dimensions"):
            if size.type == "dimensions_expr":
                type_ = array_of(self._build, type_)
            else:
                type_ = with_dimensions(self._reader, type_, size)
        return self._build.typed(type_)

    def value_of_switch_expression(self, node: Node, spaces: int) -> Value:
        rules = self._reader.children(node.child_by_field_name("body"))
        results = filter(None, map(self._yielded, rules))
        return self._reader.any_of([result for result in results if result.type != "null_literal"])

    def _yielded(self, rule: Node) -> Node | None:
        """The expression that a case of a switch ends with."""
        last = next(reversed(self._reader.children(rule)), None)
        if last and last.type == "expression_statement" and rule.type == "switch_rule":
            return last
        if last and last.type == "block":
            return self._yielded(last)
        return self._reader.inner(last) if last and last.type == "yield_statement" else None

    def value_of_binary_expression(self, node: Node, spaces: int) -> Value:
        """An operator's result is the wider of its operands, which the stub's `$with` picks."""
        reader = self._reader
        operator = node.child_by_field_name("operator")
        if operator and operator.type in COMPARISONS:
            return self._build.literal("$boolean")
        operands, string = reader.children(node), self._build.literal("String")
        values = [reader.value_of(operand) for operand in operands]
        if string in values:
            return string
        site = reader.add_call(
            self._build.member(values[0], "$with", CALL), None, node, [(None, operands[-1])]
        )
        return reader.call_result(site)

    value_of_unary_expression = value_of_binary_expression

    def value_of_method_reference(self, node: Node, spaces: int) -> Value:
        return self._build.wrap(FUNCTION, RESULT, self._referenced(node)[1])

    def _referenced(self, node: Node) -> tuple[Value, Value]:
        """What `a::b` names, and what calling that gives."""
        reader = self._reader
        holder, name = node.children[0], node.children[-1]
        receiver = reader.instance_of(holder) if "type" in holder.type else reader.value_of(holder)
        if name.type == "new":
            return None, receiver
        method = self._build.member(receiver, reader.text(name), CALL)
        return method, self._build.result(method)

    def read_method_reference(self, node: Node, parts: Parts, variant: str) -> None:
        if (name := node.children[-1]).type == "identifier":
            reader = self._reader
            reader.mention(
                self._referenced(node)[0], reader.text(name), name, reader.expected(node)
            )
