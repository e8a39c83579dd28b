"""The values of a record that the graph keeps, worked out without running anything."""

import ast
from collections.abc import Iterator
from typing import Any

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.api.symbols import text_hash
from codekb_extract.subjects.odoo.literals import as_switch, as_text
from codekb_extract.subjects.odoo.record_code import parse
from codekb_extract.subjects.odoo.tables import GroupCommand, Record

PERMISSIONS = ("perm_read", "perm_write", "perm_create", "perm_unlink")
GROUP_FIELDS = ("groups", "rule_groups", "implied_ids", "implied_by_ids")
SECURITY_FIELDS = ("active", "model_id", "group_id", "domain_force", *PERMISSIONS, *GROUP_FIELDS)
SECURITY_MODELS = ("ir.model.access", "ir.rule", "res.groups")
SUBJECT_FIELDS = {
    "ir.actions.act_window": "res_model",
    "ir.actions.client": "res_model",
    "ir.actions.report": "model",
    "ir.embedded.actions": "parent_res_model",
    "ir.exports": "resource",
    "ir.filters": "model_id",
    "mail.activity.plan": "res_model",
    "mail.activity.type": "res_model",
    "mail.message.subtype": "res_model",
}
"""The field that names a record's subject, where that is not a reference in `model_id`."""
KEPT_FIELDS = {"name", *SECURITY_FIELDS, *SUBJECT_FIELDS.values()}
DELETE, UNLINK, LINK, CLEAR, SET = 2, 3, 4, 5, 6
COMMANDS = {"delete": DELETE, "unlink": UNLINK, "link": LINK, "clear": CLEAR, "set": SET}
LONGEST_TITLE = 200
UNKNOWN = ...
"""A value that only a database can tell."""
UNKNOWN_GROUP = "?"


class Ref(str):
    """An XML id that stands for its record."""

    __slots__ = ()


def evaluate(expression: str) -> object:
    match parse(expression).body:
        case [ast.Expr(value)]:
            return _value(value)
    return UNKNOWN


def _value(node: ast.expr | None) -> object:
    match node:
        case ast.Constant(value):
            return as_text(value) or value
        case ast.List(items) | ast.Tuple(items):
            return [_value(item) for item in items]
        case ast.Dict(keys, values):
            pairs = zip(map(_value, keys), values, strict=True)
            return {key: _field_value(key, value) for key, value in pairs if isinstance(key, str)}
        case ast.Call(ast.Name("ref"), [ast.Constant(str(xml_id)), *_]):
            return Ref(as_text(xml_id))
        case ast.Call(ast.Attribute(ast.Name("Command"), name), arguments) if name in COMMANDS:
            return [COMMANDS[name], *([0] if name == "set" else []), *map(_value, arguments)]
    return UNKNOWN


def _field_value(field: str, node: ast.expr) -> object:
    is_domain = field == "domain_force" and isinstance(node, ast.List)
    return ast.unparse(node) if is_domain else _value(node)


def add_record(
    source: Source, facts: Facts, record: Record, stretch: tuple[int, int], values: dict[str, Any]
) -> None:
    """Add a record with its place in the file, and with those of its values that are kept."""
    start, end = stretch
    line = source.line_of(start)
    columns = _columns(record.model, values)
    # A CSV file does not state its model.
    if record.model in SECURITY_MODELS or record.tag == "row":
        unknown = [field for field in SECURITY_FIELDS if values.get(field) is UNKNOWN]
        commands = [(f, *c) for f in GROUP_FIELDS if f in values for c in _commands(values[f])]
        for position, (field, command, xml_id) in enumerate(commands):
            facts.add(GroupCommand(record.position, position, field, command, xml_id))
            unknown += [field] if xml_id == UNKNOWN_GROUP else []
        if record.model or "perm_read" in values:
            for field in dict.fromkeys(unknown):
                facts.problem(f"only a database can tell this record's {field}", line)
    facts.add(
        record._replace(
            hash=text_hash(source.data[start:end]),
            line_start=line,
            line_end=source.line_of(end - 1),
            byte_start=source.disk_offset(start),
            byte_end=source.disk_offset(end),
            text_start=start,
            text_end=end,
            **columns,
        )
    )


def _columns(model: str | None, values: dict[str, Any]) -> dict[str, Any]:
    columns: dict[str, Any] = {name: _flag(values[name]) for name in PERMISSIONS if name in values}
    if title := as_text(values.get("name")):
        columns["title"] = " ".join(title.split())[:LONGEST_TITLE]
    if "active" in values:
        columns["is_active"] = _flag(values["active"])
    if subject := as_text(given := values.get(SUBJECT_FIELDS.get(model or "", "model_id"))):
        columns["subject_xml_id" if isinstance(given, Ref) else "subject"] = subject.strip()
    if "group_id" in values and model in (None, "ir.model.access"):
        columns["group_xml_id"] = _group(values["group_id"]) if values["group_id"] else ""
    if "domain_force" in values:
        columns["domain"] = " ".join((as_text(values["domain_force"]) or "").split())
    return columns


def _flag(value: object) -> bool | None:
    if isinstance(value, str):
        return as_switch(value.strip())
    return None if value is UNKNOWN else bool(value)


def _group(value: object) -> str:
    return str(value) if isinstance(value, Ref) else UNKNOWN_GROUP


def _commands(value: object) -> Iterator[tuple[str, str | None]]:
    """What a value does to a many2many field. A plain list of records replaces those it has."""
    if value is None or value is False or value == "":
        value = [[CLEAR]]
    elif not isinstance(value, list):
        value = [[LINK, value]]
    elif value and not isinstance(value[0], list):
        value = [[SET, 0, value]]
    for command in value:
        match command:
            case [code, target, *_] if code in (LINK, UNLINK, DELETE):
                yield "link" if code == LINK else "unlink", _group(target)
            case [code, *_] if code == CLEAR:
                yield "clear", None
            case [code, _, list(targets)] if code == SET:
                yield "clear", None
                yield from (("link", _group(target)) for target in targets)
            case _:
                yield "link", UNKNOWN_GROUP
