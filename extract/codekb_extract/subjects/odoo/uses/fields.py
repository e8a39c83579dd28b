"""The fields that Python code names in strings: in ORM calls, settings and returned values."""

import re
from collections.abc import Iterator, Mapping

from tree_sitter import Node

from codekb_extract.subjects.code.expressions import Value
from codekb_extract.subjects.code.language import Language
from codekb_extract.subjects.code.scopes import Binding, Declaration, LazyValue
from codekb_extract.subjects.code.tables import CALL, Expression
from codekb_extract.subjects.odoo.lines import line_of_name
from codekb_extract.subjects.odoo.scope import arguments
from codekb_extract.subjects.odoo.use_tables import FieldUse
from codekb_extract.subjects.odoo.uses.carriers import (
    ANYTHING,
    DOMAIN,
    NAMES,
    OPERATOR,
    VALUES,
    Carried,
    Carriers,
)

Slot = tuple[str, int | None, str]
"""An argument's keyword, its position, and what it holds."""
FILTER: Slot = ("domain", 0, DOMAIN)
ORDER: Slot = ("order", None, NAMES)
ORM_ARGUMENTS: dict[str, tuple[Slot, ...]] = {
    **dict.fromkeys(("create", "new", "update", "write"), (("vals", 0, VALUES),)),
    **dict.fromkeys(("copy", "copy_data"), (("default", 0, VALUES),)),
    **dict.fromkeys(("filtered", "grouped", "mapped", "sorted"), (("key", 0, NAMES),)),
    **dict.fromkeys(("fetch", "modified", "read"), (("fields", 0, NAMES),)),
    **dict.fromkeys(("flush_model", "flush_recordset"), (("fnames", 0, NAMES),)),
    **dict.fromkeys(("invalidate_model", "invalidate_recordset"), (("fnames", 0, NAMES),)),
    **dict.fromkeys(("filtered_domain", "search", "search_count", "_search"), (FILTER, ORDER)),
    "search_fetch": (FILTER, ("field_names", 1, NAMES), ORDER),
    "search_read": (FILTER, ("fields", 1, NAMES), ORDER),
    "read_group": (FILTER, ("fields", 1, NAMES), ("groupby", 2, NAMES)),
    **dict.fromkeys(
        ("_read_group", "formatted_read_group"),
        (FILTER, ("groupby", 1, NAMES), ("aggregates", 2, NAMES)),
    ),
}
COMMON_METHODS = ("copy", "fetch", "update")
NO_RECORDS = (b"env", b"vals", b"values", b"context", b"data", b"kwargs", b"]")
CONTAINER_METHODS = frozenset({"__getitem__", "get", "items", "pop", "setdefault", "values"})
SETTINGS = ("_order", "_parent_name", "_rec_name", "_rec_names_search")
# Looking at the tree only where the text matches is far quicker than a query over all of it.
ORM_CALL = re.compile(rb"\.(%b)\(" % "|".join(ORM_ARGUMENTS).encode())
ITEM = re.compile(rb"""\[["'][a-z]\w*["']\]""")
ACTION_MODEL = re.compile(rb"""["']res_model["']: *["']([\w.]+)["']""")
TERM_IN_STRING = re.compile(rf"""\(\s*["']([a-z][\w.]*)["']\s*,\s*{OPERATOR.pattern}""")
KEY_OF_VALUES = (
    rb"""(?<![\w.])(?:%b)(?:\[|\.get\(|\.pop\(|\.setdefault\()["'](\w+)["']"""
    rb"""|["'](\w+)["'] (?:not )?in (?:%b)\b"""
)


def calls_of(reader: Language, pattern: re.Pattern[bytes]) -> Iterator[tuple[str, Node, Value]]:
    """Each call of a method that the pattern finds: its name, its node and its receiver."""
    for match in pattern.finditer(reader.data):
        call = reader.file.node.descendant_for_byte_range(*match.span())
        if call and call.type == "call" and call.children[0].type == "attribute":
            yield match[1].decode(), call, reader.value_of(call.children[0].children[0])


class FieldUses:
    def __init__(self, reader: Language, values: Mapping[Binding, LazyValue]) -> None:
        self._reader, self._carriers = reader, Carriers(reader, values)
        self._rows: dict[FieldUse, None] = {}

    def write(self) -> None:
        reader = self._reader
        self._read_calls()
        self._read_items()
        self._read_actions()
        for member in [*reader.declarations]:
            if member.parent and member.parent.kind == "class":
                if member.kind == "field":
                    self._read_assignment(member)
                elif member.kind == "method":
                    self._read_method(member)
        doubtful = self._from_containers()
        reader.facts.rows[FieldUse] += [
            row._replace(is_optional=True) if row.receiver in doubtful else row
            for row in self._rows
        ]

    def _from_containers(self) -> set[int]:
        """The values that come out of a dictionary or a list, which may hold things of any type."""
        found: set[int] = set()
        for value, step, receiver, name, *_ in self._reader.facts.rows[Expression]:
            is_model = step == "call" and name and "env[" in name
            if not is_model and (receiver in found or step == "wrap" or name in CONTAINER_METHODS):
                found.add(value)
        return found

    def _read_calls(self) -> None:
        for method, call, records in calls_of(self._reader, ORM_CALL):
            is_common = method in COMMON_METHODS
            if records is None and is_common:
                continue
            given = arguments(call)
            for keyword, position, role in ORM_ARGUMENTS[method]:
                for carried in self._carriers.names_in(given.get(keyword, position), role):
                    # The old way to group passes over the fields that it does not know.
                    is_optional = method == "read_group" and role == NAMES
                    self._add(carried, records, is_optional=is_optional, needs_model=is_common)

    def _read_items(self) -> None:
        """`record["name"]` and `record._fields["name"]`."""
        reader = self._reader
        for match in ITEM.finditer(reader.data):
            if reader.data.endswith(NO_RECORDS, 0, match.start()):
                continue
            item = reader.file.node.descendant_for_byte_range(*match.span())
            if item and item.type == "subscript":
                holder, *_, key, _ = item.children
                is_table = reader.data.endswith(b"._fields", 0, match.start())
                if (
                    records := reader.value_of(holder.child(0) if is_table else holder)
                ) is not None:
                    carried = Carried(NAMES, (), key, reader.text(key)[1:-1])
                    self._add(carried, records, needs_model=True)

    def _read_actions(self) -> None:
        """The dictionary of a window action has a domain beside its model."""
        reader = self._reader
        for match in ACTION_MODEL.finditer(reader.data):
            pair = reader.file.node.descendant_for_byte_range(*match.span())
            for item in reader.children(pair.parent if pair and pair.type == "pair" else None):
                if item.type == "pair" and reader.string_key(item.children[0]) == "domain":
                    for carried in self._carriers.names_in(item.children[-1], DOMAIN):
                        self._add(carried, None, model=match[1].decode())

    def _read_assignment(self, member: Declaration) -> None:
        reader, names_in = self._reader, self._carriers.names_in
        for value in member.values:
            found: list[Carried] = []
            if isinstance(value, Node) and member.name in SETTINGS:
                found = names_in(value, NAMES)
            elif isinstance(value, Node) and value.type == "call":
                given = arguments(value)
                found = names_in(given.get("currency_field"), NAMES)
                for term in self._terms(given.get("domain")):
                    found.append(term._replace(via=(member.name, *term.via)))
            for carried in found:
                self._add(carried, reader.self_value(member.parent), needs_model=True)

    def _terms(self, domain: Node | None) -> list[Carried]:
        """A field's domain may be a lambda, or a string that the web client evaluates."""
        if domain and domain.type == "lambda":
            domain = domain.children[-1]
        if not domain or domain.type not in self._reader.literals:
            return self._carriers.names_in(domain, DOMAIN)
        outermost = re.split(r"""\bany\\?["']""", self._reader.text(domain))[0]
        return [Carried(DOMAIN, (), domain, name) for name in TERM_IN_STRING.findall(outermost)]

    def _read_method(self, method: Declaration) -> None:
        scope = method.scope
        for value in scope.returns if scope else ():
            for carried in self._carriers.names_in(value, ANYTHING) if type(value) is Node else ():
                self._add(carried, None, returned_by=method.number, needs_model=True)
        if scope and scope.parameters and method.name in ("create", "write"):
            self._read_given_values(method, scope.parameters[0].name.encode())

    def _read_given_values(self, method: Declaration, parameter: bytes) -> None:
        """An override of `create` or `write` looks for fields in the values that it is given."""
        reader, span = self._reader, (method.start, method.end)
        items = re.compile(rb"for (\w+) in %b\b" % parameter).findall(reader.data, *span)
        names = b"|".join([parameter, *items])
        for match in re.compile(KEY_OF_VALUES % (names, names)).finditer(reader.data, *span):
            key = reader.file.node.descendant_for_byte_range(*match.span(match.lastindex or 0))
            if key and key.type == "string_content":
                carried = Carried("watches", (), key, reader.text(key))
                records = reader.self_value(method.parent)
                self._add(carried, records, is_optional=True, needs_model=True)

    def _add(
        self,
        carried: Carried,
        receiver: Value,
        *,
        model: str | None = None,
        returned_by: int | None = None,
        is_optional: bool = False,
        needs_model: bool = False,
    ) -> None:
        reader, (role, via, node, name) = self._reader, carried
        callee = None if name else reader.value_of(node, CALL)
        if name is None and (callee is None or reader.build.names[callee] in ORM_ARGUMENTS):
            return
        symbol = reader.symbol_ranges.at(node.start_byte)
        line = line_of_name(reader.source, name or "", node.start_byte, node.end_byte)
        row = FieldUse(
            *(receiver, model, returned_by, role, via, name, callee),
            *(symbol if symbol >= 0 else None, line, is_optional, needs_model),
        )
        self._rows[row] = None
