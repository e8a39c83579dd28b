"""Lambdas, and the places that give their parameters a type."""

from tree_sitter import Node

from codekb_extract.subjects.code.calls import CallPass, Site
from codekb_extract.subjects.code.expressions import FUNCTION, RESULT, Type, Value
from codekb_extract.subjects.code.languages.java.imports import Imports
from codekb_extract.subjects.code.languages.java.types import function_type
from codekb_extract.subjects.code.tables import CALL

STATEMENTS = frozenset({
    "method_invocation", "object_creation_expression", "assignment_expression", "update_expression",
})  # fmt: skip
"""The expressions whose value a lambda may discard."""


class Lambdas:
    def __init__(self, reader: CallPass, imports: Imports) -> None:
        self._reader, self._build, self._imports = reader, reader.build, imports
        self._collectors: dict[int, Site | None] = {}

    def value_of_lambda_expression(self, node: Node, spaces: int) -> Value:
        reader = self._reader
        closure = reader.functions.get(node.id)
        if closure is None:  # It lies beyond the depth that is read.
            return None
        parameters = [reader.type_of(parameter.type) for parameter in closure.parameters]
        shape = function_type(self._build, parameters, self._outcome(node))
        result = self._build.wrap(FUNCTION, RESULT, reader.returned(closure))
        return self._build.union([self._build.typed(shape), result])

    def _outcome(self, node: Node) -> Type:
        """What a lambda's syntax alone says of its result: that there is one, or none."""
        body = node.children[-1]
        if body.type in STATEMENTS:
            return ()
        if body.type != "block" or len(self._reader.functions[node.id].returns) > 1:
            return self._build.library_type("Unknown")
        throws = any(last.type == "throw_statement" for last in self._reader.children(body)[-1:])
        return () if throws else self._build.library_type("Void")

    def _method_name(self, node: Node | None) -> str:
        is_call = node and node.type == "method_invocation"
        name = node.child_by_field_name("name") if node and is_call else None
        return self._reader.text(name) if name else ""

    def _is_member_of(self, call: Node, type_name: str) -> bool:
        """Whether a call is of a static method of the type that is named so."""
        if receiver := call.child_by_field_name("object"):
            return self._reader.text(receiver).rpartition(".")[2] == type_name
        return self._imports.has_static(type_name, self._method_name(call))

    def collector(self, collect: Node | None) -> Site | None:
        """`stream.collect(Collectors.toMap(a, b))`, read as the stub's `stream.$toMap(a, b)`."""
        reader = self._reader
        if collect is None or self._method_name(collect) != "collect":
            return None
        if collect.id not in self._collectors:
            self._collectors[collect.id] = None
            given = reader.children(collect.child_by_field_name("arguments"))
            name = self._method_name(given[0]) if len(given) == 1 else ""
            if name and self._is_member_of(given[0], "Collectors"):
                stream = reader.value_of(collect.child_by_field_name("object"))
                arguments = reader.children(given[0].child_by_field_name("arguments"))
                self._collectors[collect.id] = reader.add_call(
                    self._build.member(stream, f"${name}", CALL),
                    None,
                    collect,
                    [(None, argument) for argument in arguments],
                )
        return self._collectors[collect.id]

    def expected(self, node: Node) -> Value:
        """A value of the type that the code around a lambda wants there."""
        reader = self._reader
        parent = node.parent
        if parent is None:
            return None
        if parent.type == "argument_list" and parent.parent:
            return self._expected_of(parent.parent, reader.children(parent).index(node), node)
        if parent.type == "variable_declarator" and parent.parent:
            return reader.instance_of(parent.parent.child_by_field_name("type"))
        if parent.type in ("cast_expression", "assignment_expression"):
            return reader.value_of(parent)
        if parent.type in ("parenthesized_expression", "ternary_expression"):
            return self.expected(parent)
        function = reader.scope_at(parent.start_byte).function()
        if function is None or parent.type not in ("return_statement", "lambda_expression"):
            return None
        if function.owner.scope is function:
            return reader.instance_of(function.owner.type)
        return self._build.result(self.expected(function.node))

    def _expected_of(self, call: Node, position: int, argument: Node) -> Value:
        """A collector's and a comparator's lambdas take their types from where those go."""
        holder = call.parent
        site = self.collector(holder.parent) if holder and holder.type == "argument_list" else None
        if site and site.callee is not None:
            return self._build.step("expected", site.callee, str(position), site.number)
        if position == 0 and (comparator := self._comparator(call)) is not None:
            return comparator
        return self._reader.expected_argument(argument)

    def _comparator(self, call: Node) -> Value:
        """The type of the comparator that `Comparator.comparing(key)` makes."""
        name = self._method_name(call)
        if not (name.startswith("comparing") and self._is_member_of(call, "Comparator")):
            return None
        if written := self._reader.children(call.child_by_field_name("type_arguments")):
            return self._build.typed(
                self._build.library_type("Comparator", self._reader.type_of(written[0]))
            )
        return self.expected(call)
