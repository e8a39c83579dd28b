"""The parameters that declare no type, and what calls pass, so that SQL can match the two."""

from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.scopes import Binding, Declaration
from codekb_extract.subjects.code.tables import OpenParameter, Passed

if TYPE_CHECKING:
    from codekb_extract.subjects.code.language import Language

ANY_SLOT = "*"
"""A spread argument may fill any parameter."""
ON_CLASS = "."
"""Starts the position of an argument to a method that is reached through its class."""
CHECKS = ("assert", "expect")
"""Tests pass most of their values to functions of such names, which are a library's."""


class Passing:
    def __init__(self, reader: "Language") -> None:
        self._reader = reader

    def open_parameters(self) -> None:
        """Give each of them an expression, whose row is written once something asks for it."""
        for scope in self._reader.functions.values():
            if scope.owner.scope is scope:
                position: int | None = 0
                for binding in scope.parameters:
                    if binding.is_variadic:
                        position = None
                    elif binding.type is None and binding.value is None:
                        binding.value = partial(self._open, scope.owner, binding, position)
                    position = None if position is None else position + 1

    def _open(self, function: Declaration, parameter: Binding, position: int | None) -> Value:
        reader, slots = self._reader, [ANY_SLOT, parameter.name]
        if position is not None:
            slots += [str(position), f"{ON_CLASS}{position + reader.takes_receiver(function)}"]
        # In brackets, its name cannot be taken for that of something which the code mentions.
        name = f"({parameter.name or position})"
        value = reader.build.step("given", None, name, function.number)
        reader.facts.rows[OpenParameter].append((value, function.number, slots))
        return value

    def write_arguments(self) -> None:
        reader, rows = self._reader, dict[tuple[int, str, Value], None]()
        passed_values, spreads, nulls = reader.passed_values, reader.spreads, reader.nulls
        for site in [*reader.sites.values()]:
            if not (site and site.arguments and site.name) or site.name.startswith(CHECKS):
                continue
            if (callee := site.callee) is None:
                continue
            mark = ON_CLASS if reader.is_on_class(callee) else ""
            for position, (keyword, node) in enumerate(site.arguments):
                kind = node.type if isinstance(node, Node) else ""
                if kind in passed_values:
                    rows[callee, keyword or f"{mark}{position}", reader.value_of(node)] = None
                elif kind not in nulls:
                    slot = ANY_SLOT if kind in spreads else keyword or f"{mark}{position}"
                    rows[callee, slot, None] = None
        reader.facts.rows[Passed] += rows
