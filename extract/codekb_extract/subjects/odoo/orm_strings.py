"""The models that Python code looks up by name, as in `env["sale.order"]`."""

import re

from tree_sitter import Node

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.guards import is_conditional, read_guards, tested_names
from codekb_extract.subjects.odoo.tables import OrmString

MODEL_LOOKUP = re.compile(rb"""env(\[)\s*["']([\w.]+)["']\s*\]""")


def read_orm_strings(source: Source, root: Node, facts: Facts) -> None:
    tested = tested_names(source.data)
    read_guards(source, root, facts, tested)
    asks_for_modules = b"ir.module.module" in source.data
    for match in MODEL_LOOKUP.finditer(source.data):
        subscript = root.descendant_for_byte_range(match.start(1), match.end())
        if subscript and subscript.type == "subscript":
            line = source.line_of(match.start(2))
            model = match[2].decode()
            # Another dictionary may be called `env` too.
            is_doubtful = "." not in model and source.data[match.start() - 1] != ord(".")
            is_optional = is_doubtful or asks_for_modules or model in tested
            site = match.start(), "env", model, line
            facts.add(
                OrmString(*site, is_optional, is_conditional(source.data, root, match.start()))
            )
