"""Lambdas: their parameters and receivers, and the scope functions such as `let` and `apply`."""

import re
from functools import partial

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import FUNCTION, RECEIVER, RESULT, Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.languages.java.types import arity, function_type
from codekb_extract.subjects.code.languages.kotlin.calls import Calls
from codekb_extract.subjects.code.languages.kotlin.names import Names
from codekb_extract.subjects.code.languages.kotlin.receivers import Receivers
from codekb_extract.subjects.code.languages.kotlin.syntax import (
    TYPES,
    after,
    child,
    child_among,
    is_capitalized,
)
from codekb_extract.subjects.code.scopes import LazyValue, Parts, Scope

# These are read here and not from the stub, where each call would cost a round of inference.
SUBJECT_AS_THIS = {"apply", "run", "with"}
SUBJECT_AS_IT = {"also", "let", "takeIf", "takeUnless", "use"}
PLAIN = {"lazy", "synchronized"}
RETURN_SUBJECT = {"also", "apply", "takeIf", "takeUnless"}
LABELLED_RETURN = re.compile(rb"return@(\w+)")
TAKES_LAMBDA = re.compile(r"fun [^(\n]*?\b(also|apply|let|run|use|with)\(\s*[^)\s]")
"""A file's own function of such a name is no scope function."""


class Lambdas:
    def __init__(self, reader: Language, calls: Calls, names: Names, receivers: Receivers) -> None:
        self._reader, self._build = reader, reader.build
        self._calls, self._names, self._receivers = calls, names, receivers
        self._labels: dict[Scope, str] = {}
        self._redefined = set(TAKES_LAMBDA.findall(reader.source.text))

    def _scope_function(self, call: Node | None) -> tuple[str, Node | None, Node] | None:
        """The name, any written subject and the lambda, if a call is of a scope function."""
        shape = self._calls.shapes.get(call.id) if call else None
        if not (shape and shape.name and shape.arguments):
            return None
        name, closure = self._reader.text(shape.name), shape.arguments[-1][1]
        subject = shape.arguments[0][1] if name == "with" else shape.receiver
        is_known = (
            name in SUBJECT_AS_THIS or name in SUBJECT_AS_IT or (name in PLAIN and not subject)
        )
        if not is_known or (closure.type != "lambda_literal" and name not in RETURN_SUBJECT):
            return None
        return None if name in self._redefined else (name, subject, closure)

    def declare_lambda(self, node: Node, parts: Parts, variant: str) -> None:
        reader, call = self._reader, self._calls.given_to.get(node.id)
        scope = reader.open_scope(node, is_function=True)
        written = child(node, "lambda_parameters")
        scope.returns += [last for last in reader.children(node)[-1:] if last != written]
        shape = self._calls.shapes[call.id] if call else None
        label = (shape and (shape.label or (shape.name and reader.text(shape.name)))) or ""
        self._labels[scope] = label
        name, subject, _ = self._scope_function(call) or ("", None, node)
        given: list[LazyValue] = []
        if name in SUBJECT_AS_IT:
            given = [subject or partial(self._names.this_at, node.start_byte - 1)]
        elif subject:
            self._receivers.add_to_lambda(subject, label, is_certain=True)
        elif not name:
            receiver = partial(self._parameter, node, RECEIVER)
            self._receivers.add_to_lambda(receiver, label, is_certain=False)
            count = len(reader.children(written)) or 1
            given = [partial(self._parameter, node, position) for position in range(count)]
        if written is None and given:
            reader.bind("it", node.start_byte, given[0])
        for target, value in zip(reader.children(written), given, strict=False):
            reader.targets.assign(target, value, target.end_byte)

    def declare_return(self, node: Node, parts: Parts, variant: str) -> None:
        """Only `return@label` leaves a lambda."""
        label = LABELLED_RETURN.match(self._reader.data, node.start_byte)
        scope: Scope | None = self._reader.scope
        while label and scope:
            if self._labels.get(scope) == label[1].decode():
                scope.returns.append(parts["value"][0])
                return
            scope = scope.outer

    def _parameter(self, closure: Node, position: int | str) -> Value:
        return self._build.parameter(self.expected(closure), position)

    def expected(self, node: Node) -> Value:
        """A value of the type that the code around a lambda wants there."""
        reader = self._reader
        if call := self._calls.given_to.get(node.id):
            site = reader.site(call)
            if site is None or site.callee is None:
                return None
            position = next(n for n, (_, value) in enumerate(site.arguments) if value == node)
            place = site.arguments[position][0] or str(position)
            wanted = self._build.step("expected", site.callee, place, site.number)
            # In `Listener { ... }`, the callee is the interface that the lambda implements.
            may_be_interface = is_capitalized(site.name or "") and len(site.arguments) == 1
            return self._build.union([wanted, site.callee]) if may_be_interface else wanted
        parent = node.parent
        if parent is None:
            return None
        if parent.type == "property_declaration":
            return reader.instance_of(child_among(child(parent, "variable_declaration"), TYPES))
        if parent.type in ("class_parameter", "function_value_parameters"):  # A default value.
            holder = parent if parent.type == "class_parameter" else node.prev_named_sibling
            return reader.instance_of(child_among(holder, TYPES))
        if parent.type == "assignment":
            return reader.value_of(parent.child_by_field_name("left"))
        if parent.type == "function_body" and parent.parent:
            return reader.instance_of(after(parent.parent, ":"))
        return reader.expected_argument(node)

    def value_of_lambda_literal(self, node: Node, spaces: int) -> Value:
        reader, build = self._reader, self._build
        if (closure := reader.functions.get(node.id)) is None:
            return None  # It lies beyond the depth that is read.
        written = reader.children(child(node, "lambda_parameters"))
        types = [reader.type_of(child_among(parameter, TYPES)) for parameter in written]
        shape = function_type(build, types, ())
        if not written:  # It may take `it`.
            shape += arity(build, 1)
        result = build.wrap(FUNCTION, RESULT, reader.returned(closure))
        return build.union([build.typed(shape), result])

    def value_of_call_expression(self, node: Node, spaces: int) -> Value:
        if (known := self._scope_function(node)) is None:
            return self._calls.result(node)
        reader, (name, subject, closure) = self._reader, known
        if name in RETURN_SUBJECT:
            return reader.value_of(subject) if subject else self._names.this_at(node.start_byte)
        result = reader.returned(reader.functions[closure.id])
        return self._build.wrap("Lazy", "0", result) if name == "lazy" else result

    def value_of_infix_expression(self, node: Node, spaces: int) -> Value:
        return self._calls.result(node)
