"""The variables and parameters that may hold a recordset."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Binding, LazyValue, Scope
from codekb_extract.subjects.code.tables import Expression
from codekb_extract.subjects.odoo.scope import arguments
from codekb_extract.subjects.odoo.use_tables import Variable
from codekb_extract.subjects.odoo.uses.fields import calls_of

SAME_RECORDS = frozenset(
    {
        *("__iter__", "__next__", "browse", "exists", "filtered", "sorted", "sudo"),
        *("with_company", "with_context", "with_user"),
    }
)
FIELD_CALLBACK = re.compile(rb"(?:compute|default|domain|inverse|search|selection)\s*=\s*$")
KEYED_ITEM = re.compile(rb"""\[["'](\w+)["']\](?=\.[a-z_])""")
ANY_MODEL = re.compile(rb"""env\[(?!["'])""")
GROUPING = re.compile(rb"\.(_read_group)\(")
ANY_MODEL_NAME = "[]"
"""Stands for the name of what `env[variable]` gives."""


class Variables:
    """Gives each local name an expression, so that SQL can still type what the file cannot."""

    def __init__(self, reader: Language) -> None:
        self._reader = reader
        self.values: dict[Binding, LazyValue] = {}
        """What each local name was given."""
        self._names: dict[int, str] = {}
        for function in reader.functions.values():
            if function.owner.scope is not function:
                self._type_callback(function)
                reader.infer_parameters(function)
        for scope in reader.scopes:
            for bindings in () if scope.holds_members else scope.bindings.values():
                for binding in bindings:
                    if not binding.declaration and not binding.type and binding.name != "self":
                        self.values[binding] = binding.value
                        binding.value = partial(self._value, binding, scope)

    def _type_callback(self, closure: Scope) -> None:
        """A field's lambda is given a recordset, whatever it calls its parameter."""
        reader, owner = self._reader, closure.owner
        is_callback = owner.kind == "class" and FIELD_CALLBACK.search(
            reader.data, max(closure.start - 20, 0), closure.start
        )
        if is_callback and closure.parameters and "self" not in closure.bindings:
            closure.parameters[0].value = partial(reader.self_value, owner)

    def _value(self, binding: Binding, scope: Scope) -> Value:
        reader, function = self._reader, scope.owner
        value = reader.value_of(self.values[binding])
        if value is None:
            value = reader.build.step("given", None, f"({binding.name})", function.number)
        self._names.setdefault(value, binding.name)
        return value

    def write(self) -> None:
        self._add_groups()
        # A dictionary's key names its value as a variable would.
        names = self._names | {value: m[1].decode() for m, value in self._subscripts(KEYED_ITEM)}
        names |= {value: ANY_MODEL_NAME for _, value in self._subscripts(ANY_MODEL)}
        for value, members in self._members(names).items():
            self._reader.facts.rows[Variable].append((value, names[value], sorted(members)))

    def _subscripts(self, pattern: re.Pattern[bytes]) -> Iterator[tuple[re.Match[bytes], int]]:
        reader = self._reader
        for match in pattern.finditer(reader.data):
            node = reader.file.node.descendant_for_byte_range(*match.span())
            if node and node.type == "subscript" and (value := reader.value_of(node)) is not None:
                yield match, value

    def _members(self, names: dict[int, str]) -> dict[int, set[str]]:
        """What is taken from each named value. A receiver's row comes before those of its steps."""
        reader = self._reader
        members: dict[int, set[str]] = defaultdict(set)
        holders: dict[int, int] = {}
        for value, step, receiver, name, *_ in reader.facts.rows[Expression]:
            if step == "member" and reader.build.names[receiver] == "request" and name != "env":
                names[value] = f"request.{name}"
            holder = receiver if receiver in names else holders.get(receiver)
            if holder is None:
                continue
            if step == "call" or name in SAME_RECORDS:
                holders[value] = holder
            elif step == "member" and name.isidentifier() and not name.startswith(("__", "_item")):
                members[holder].add(name)
            else:
                members.setdefault(holder, set())
        return members

    def _add_groups(self) -> None:
        """Each row of `_read_group` starts with the values of the fields that it groups by."""
        reader, build = self._reader, self._reader.build
        for _, call, records in calls_of(reader, GROUPING):
            keys = arguments(call).get("groupby", 1)
            row = build.invoke(reader.value_of(call), "__iter__", "__next__")
            for position, key in enumerate(reader.children(keys)):
                if keys and keys.type in reader.sequences and (name := reader.string_key(key)):
                    item = build.member(row, f"_item{position}")
                    build.add_alternative(item, build.member(records, name))
