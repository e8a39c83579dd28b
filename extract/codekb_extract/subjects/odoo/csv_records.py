"""The records of a CSV data file. Their model is the file's name, which a reader does not see."""

import csv
import io
import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.record_code import in_domain
from codekb_extract.subjects.odoo.record_values import (
    GROUP_FIELDS,
    KEPT_FIELDS,
    UNKNOWN,
    Ref,
    add_record,
)
from codekb_extract.subjects.odoo.tables import DataMention, Gap, Record

MODEL_NAME = re.compile(r"[a-z0-9_.]+")
Column = tuple[str, str]
"""A field, and what follows it in the header: `id` where the cells hold XML ids."""


def read_csv(source: Source, facts: Facts) -> None:
    rows = csv.reader(io.StringIO(source.text))
    try:
        header = next(rows, [])
        if "id" not in header:
            return
        columns = [_column(title) for title in header]
        facts.add(DataMention(0, "model", None, 1))
        for field in dict.fromkeys(field for field, _ in columns):
            if field.isidentifier() and field != "id":
                facts.add(DataMention(0, "writes", field, 1))
        line = rows.line_num + 1
        for row in rows:
            if any(row):
                cells = dict(zip(columns, row, strict=False))
                _read_row(source, facts, cells, line, rows.line_num)
            line = rows.line_num + 1
    except csv.Error as error:
        facts.add(Gap(None, f"malformed CSV: {error}", only_if_listed=True))


def _column(title: str) -> Column:
    field, _, rest = title.replace(":id", "/id").replace(".id", "/.id").partition("/")
    return field, rest


def _read_row(source: Source, facts: Facts, cells: dict[Column, str], line: int, last: int) -> None:
    # A one2many field's columns describe records of their own, which their `id` column names.
    nested = {field for field, rest in cells if rest not in ("", "id", ".id")}
    values: dict[str, object] = {}
    for (field, rest), cell in cells.items():
        if rest == "id" or rest.endswith("/id"):
            refs = [Ref(xml_id) for xml_id in map(str.strip, cell.split(",")) if xml_id]
            for xml_id in map(str, refs):
                if rest == "id" and field in nested:
                    facts.add(Record(line, xml_id, None, "code", is_forced=True))
                else:
                    facts.add(DataMention(line, "ref", xml_id, line, field=field))
            if field in KEPT_FIELDS and field not in nested:
                values[field] = (refs if field in GROUP_FIELDS else refs and refs[0]) or False
        elif field in KEPT_FIELDS and field not in nested:
            values[field] = _plain_value(field, cell)
    domain = cells.get(("domain_force", ""))
    for role, name, model, is_optional in in_domain(domain) if domain else ():
        facts.add(DataMention(line, role, name, line, is_optional, "domain_force", model))
    starts = source.line_starts
    end = starts[last] - 1 if last < len(starts) else len(source.data)
    record = Record(line, cells.get(("id", "")) or None, None, "row", is_forced=True)
    add_record(source, facts, record, (starts[line - 1], end), values)


def _plain_value(field: str, cell: str) -> object:
    """Without `:id`, a cell gives a record by its label, which for a model may be its name."""
    if cell and field in ("model_id", "group_id", *GROUP_FIELDS):
        return cell if field == "model_id" and MODEL_NAME.fullmatch(cell) else UNKNOWN
    return False if cell.lower() == "no" and field != "name" else cell
