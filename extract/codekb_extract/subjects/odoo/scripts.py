"""The names that a JavaScript file gives itself for Odoo's module loader, and its XML ids."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.tables import OrmString, ScriptName

OWN_NAME = re.compile(
    rb"""@odoo-module[^\n]*?\balias=([^\s*]+)"""
    rb"""|^odoo\.define\(\s*["']([^"'\n]+)(["']\s*,\s*(?:function\b|async\b|\())?""",
    re.MULTILINE,
)
XML_ID_CALL = re.compile(rb"""\.(doAction|loadAction|hasGroup)\(\s*["'](\w+\.[\w-]+)["']""")


def read_script(source: Source, facts: Facts) -> None:
    if b"alias=" in source.data or b"odoo.define(" in source.data:
        for match in OWN_NAME.finditer(source.data):
            name = (match[1] or match[2]).decode()
            facts.add(ScriptName(name, source.line_of(match.start()), bool(match[3])))
    for match in XML_ID_CALL.finditer(source.data):
        role = "group" if match[1] == b"hasGroup" else "looks_up"
        line = source.line_of(match.start(2))
        # An action's name may also be the tag of a client action.
        facts.add(OrmString(match.start(1), role, match[2].decode(), line, is_optional=True))
