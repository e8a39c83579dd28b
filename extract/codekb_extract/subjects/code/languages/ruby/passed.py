"""What a parameter holds: its default, and what the calls in its own file pass to it."""

from collections import defaultdict
from functools import cached_property

from tree_sitter import Node

from codekb_extract.subjects.code.calls import CallPass
from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.languages.ruby.selves import Selves
from codekb_extract.subjects.code.languages.ruby.syntax import arguments
from codekb_extract.subjects.code.scopes import Declaration
from codekb_extract.subjects.code.tables import STATIC

MAX_CALLS = 8
NOT_OBJECTS = ("nil", "hash", "array", "string", "simple_symbol", "integer")
"""To know of such a value would make a call on any other seem to be a library's."""


class Passed:
    def __init__(self, reader: CallPass, selves: Selves) -> None:
        self._reader, self._selves = reader, selves

    @cached_property
    def _calls(self) -> dict[tuple[str, str], list[Node]]:
        """By the method's name and its receiver, which for `self` is the name of its class."""
        reader, calls = self._reader, defaultdict(list)
        for parts, _ in reader.calls.values():
            call, receiver = parts["call"][0], parts["call"][0].child_by_field_name("receiver")
            if receiver is None or receiver.type == "self":
                class_ = self._selves.at(call.start_byte).class_
                calls[reader.text(parts["callee"][0]), class_.name if class_ else ""].append(call)
            elif receiver.type == "constant":
                calls[reader.text(parts["callee"][0]), reader.text(receiver)].append(call)
        return calls

    def to(self, method: Declaration, parameters: list[Node], parameter: Node) -> Value:
        reader, position = self._reader, parameters.index(parameter)
        name = "new" if method.kind == "constructor" else method.name
        calls = self._calls.get((name, method.parent.name if method.parent else ""), [])
        given = [parameter.child_by_field_name("value")]
        for call in (call for call in calls[:MAX_CALLS] if self._reaches(call, method)):
            positional, options = arguments(reader, call)
            if parameter.type == "keyword_parameter":
                given.append(options.get(reader.text(parameter.children[0])))
            elif _are_in_step(parameters[: position + 1], positional[: position + 1]):
                given.append(positional[position])
        return reader.any_of([node for node in given if node and node.type not in NOT_OBJECTS])

    def _reaches(self, call: Node, method: Declaration) -> bool:
        """Whether a call is on the method's own class, by what this file shows."""
        class_, receiver = method.parent, call.child_by_field_name("receiver")
        if receiver and receiver.type == "constant":
            return method.kind == "constructor" or bool(method.spaces & STATIC)
        self_ = self._selves.at(call.start_byte)
        is_on_side = method.kind == "constructor" or bool(method.spaces & self_.side)
        return (self_.class_ is class_ and is_on_side) or method.kind == "function"


def _are_in_step(parameters: list[Node], given: list[Node]) -> bool:
    """Whether the last argument goes to the last parameter, as it does with no splat before it."""
    kinds = [parameter.type for parameter in parameters]
    return (
        len(parameters) == len(given)
        and kinds == sorted(kinds)
        and set(kinds) <= {"identifier", "optional_parameter"}
        and not any(node.type.endswith("argument") for node in given)
    )
