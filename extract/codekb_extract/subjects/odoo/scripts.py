"""The names that a JavaScript file gives itself for Odoo's module loader."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.tables import ScriptName

OWN_NAME = re.compile(
    rb"""@odoo-module[^\n]*?\balias=([^\s*]+)"""
    rb"""|^odoo\.define\(\s*["']([^"'\n]+)(["']\s*,\s*(?:function\b|async\b|\())?""",
    re.MULTILINE,
)


def read_script(source: Source, facts: Facts) -> None:
    if b"alias=" in source.data or b"odoo.define(" in source.data:
        for match in OWN_NAME.finditer(source.data):
            name = (match[1] or match[2]).decode()
            facts.add(ScriptName(name, source.line_of(match.start()), bool(match[3])))
