"""Lambdas, and the places that give their parameters a type."""

from tree_sitter import Node

from codekb_extract.subjects.code.calls import Site
from codekb_extract.subjects.code.expressions import FUNCTION, RESULT, Type, Value
from codekb_extract.subjects.code.languages.java.types import JavaTypes
from codekb_extract.subjects.code.tables import CALL

STATEMENTS = frozenset({
    "method_invocation", "object_creation_expression", "assignment_expression", "update_expression",
})  # fmt: skip
"""The expressions whose value a lambda may discard."""


class JavaLambdas(JavaTypes):
    collectors: dict[int, Site | None]
    static_imports: set[tuple[str, str]]
    """The type and the member, or `*`, of each."""

    def value_of_lambda_expression(self, node: Node, spaces: int) -> Value:
        closure = self.functions.get(node.id)
        if closure is None:  # It lies beyond the depth that is read.
            return None
        parameters = [self.type_of(parameter.type) for parameter in closure.parameters]
        shape = self.function_type(parameters, self._outcome(node))
        result = self.build.wrap(FUNCTION, RESULT, self.returned(closure))
        return self.build.union([self.build.typed(shape), result])

    def _outcome(self, node: Node) -> Type:
        """What a lambda's syntax alone says of its result: that there is one, or none."""
        body = node.children[-1]
        if body.type in STATEMENTS:
            return ()
        if body.type != "block" or len(self.functions[node.id].returns) > 1:
            return self.build.library_type("Unknown")
        throws = any(last.type == "throw_statement" for last in self.children(body)[-1:])
        return () if throws else self.build.library_type("Void")

    def _method_name(self, node: Node | None) -> str:
        is_call = node and node.type == "method_invocation"
        name = node.child_by_field_name("name") if node and is_call else None
        return self.text(name) if name else ""

    def _is_member_of(self, call: Node, type_name: str) -> bool:
        """Whether a call is of a static method of the type that is named so."""
        if receiver := call.child_by_field_name("object"):
            return self.text(receiver).rpartition(".")[2] == type_name
        imports = (type_name, self._method_name(call)), (type_name, "*")
        return not self.static_imports.isdisjoint(imports)

    def collector(self, collect: Node | None) -> Site | None:
        """`stream.collect(Collectors.toMap(a, b))`, read as the stub's `stream.$toMap(a, b)`."""
        if collect is None or self._method_name(collect) != "collect":
            return None
        if collect.id not in self.collectors:
            self.collectors[collect.id] = None
            given = self.children(collect.child_by_field_name("arguments"))
            name = self._method_name(given[0]) if len(given) == 1 else ""
            if name and self._is_member_of(given[0], "Collectors"):
                stream = self.value_of(collect.child_by_field_name("object"))
                arguments = self.children(given[0].child_by_field_name("arguments"))
                self.collectors[collect.id] = self.add_call(
                    self.build.member(stream, f"${name}", CALL),
                    None,
                    collect,
                    [(None, argument) for argument in arguments],
                )
        return self.collectors[collect.id]

    def expected(self, node: Node) -> Value:
        parent = node.parent
        if parent is None:
            return None
        if parent.type == "argument_list" and parent.parent:
            return self._expected_of(parent.parent, self.children(parent).index(node), node)
        if parent.type == "variable_declarator" and parent.parent:
            return self.build.typed(self.type_of(parent.parent.child_by_field_name("type")))
        if parent.type in ("cast_expression", "assignment_expression"):
            return self.value_of(parent)
        if parent.type in ("parenthesized_expression", "ternary_expression"):
            return self.expected(parent)
        function = self.scope_at(parent.start_byte).function()
        if function is None or parent.type not in ("return_statement", "lambda_expression"):
            return None
        if function.owner.scope is function:
            return self.build.typed(self.type_of(function.owner.type))
        return self.build.result(self.expected(function.node))

    def _expected_of(self, call: Node, position: int, argument: Node) -> Value:
        """A collector's and a comparator's lambdas take their types from where those go."""
        holder = call.parent
        site = self.collector(holder.parent) if holder and holder.type == "argument_list" else None
        if site and site.callee is not None:
            return self.build.step("expected", site.callee, str(position), site.number)
        if position == 0 and (comparator := self._comparator(call)) is not None:
            return comparator
        return super().expected(argument)

    def _comparator(self, call: Node) -> Value:
        """The type of the comparator that `Comparator.comparing(key)` makes."""
        name = self._method_name(call)
        if not (name.startswith("comparing") and self._is_member_of(call, "Comparator")):
            return None
        if written := self.children(call.child_by_field_name("type_arguments")):
            return self.build.typed(self.build.library_type("Comparator", self.type_of(written[0])))
        return self.expected(call)
