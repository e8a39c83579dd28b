"""Lambdas and anonymous methods."""

from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import FUNCTION, RESULT, Type, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.csharp.library import function_type
from codekb_extract.subjects.code.languages.csharp.parameters import add_parameters
from codekb_extract.subjects.code.languages.csharp.syntax import field, has_modifier, name_of
from codekb_extract.subjects.code.scopes import LazyValue, Parts, Scope

STATEMENTS = {
    "assignment_expression", "await_expression", "conditional_access_expression",
    "invocation_expression", "object_creation_expression", "postfix_unary_expression",
    "prefix_unary_expression", "throw_expression",
}  # fmt: skip
"""The bodies with which a lambda may or may not return something."""


class Closures:
    def __init__(self, reader: Language) -> None:
        self._reader, self._build = reader, reader.build

    def declare_closure(self, node: Node, parts: Parts, variant: str) -> None:
        reader = self._reader
        closure = reader.open_scope(node, is_function=True)
        body, parameters = node.children[-1], field(node, "parameters")
        if body.type != "block":
            closure.returns.append(body)
        if parameters and parameters.type == "implicit_parameter":
            reader.add_parameter(name_of(reader, parameters), None)
        elif parameters:
            add_parameters(reader, parameters)

    def infer_from_delegate(self, closure: Scope) -> None:
        """In `new Handler(x => ...)`, the delegate that is created says what the closure takes."""
        argument = closure.node.parent
        call = argument and argument.parent and argument.parent.parent
        if call and call.type == "object_creation_expression":
            for position, binding in enumerate(closure.parameters):
                binding.value = partial(self._delegate_parameter, call, position, binding.value)

    def _delegate_parameter(self, creation: Node, position: int, otherwise: LazyValue) -> Value:
        taken = self._build.parameter(self._reader.value_of(creation), position)
        return self._build.union([taken, self._reader.value_of(otherwise)])

    def value_of_lambda_expression(self, node: Node, spaces: int) -> Value:
        """Its written shape chooses among overloads, and its result fills type parameters."""
        reader, build, closure = self._reader, self._build, self._reader.functions[node.id]
        result, outcome = reader.returned(closure), self._outcome(closure)
        if declared := reader.type_of(field(node, "type")):
            result, outcome = None, declared
        elif has_modifier(reader, node, "async"):
            result = build.wrap("Task`1", "0", result)
        if field(node, "parameters"):
            parameters = [reader.type_of(parameter.type) for parameter in closure.parameters]
            shape = function_type(build, parameters, outcome)
        else:
            shape = build.function_type((), outcome)  # `delegate { }` fits any parameters.
        return build.union([build.typed(shape), build.wrap(FUNCTION, RESULT, result)])

    value_of_anonymous_method_expression = value_of_lambda_expression

    def _outcome(self, closure: Scope) -> Type:
        """What a closure's syntax alone says of its result: that there is one, or none."""
        body = closure.node.children[-1]
        has_result = any(isinstance(n, Node) and self._reader.inner(n) for n in closure.returns)
        is_void = body.type == "block" and not has_result
        if has_modifier(self._reader, closure.node, "async"):
            return self._build.library_type("Task") if is_void else ()
        if body.type in STATEMENTS:
            return ()
        return self._build.library_type("Void" if is_void else "Unknown")
