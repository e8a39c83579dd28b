"""The names that a JavaScript file gives itself for Odoo's module loader."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.tables import ScriptName

OWN_NAME = re.compile(
    r"""@odoo-module[^\n]*?\balias=([^\s*]+)|^odoo\.define\(\s*["']([^"'\n]+)""", re.MULTILINE
)


def read_script(source: Source, facts: Facts) -> None:
    if b"alias=" in source.data or b"odoo.define(" in source.data:
        for alias, defined in OWN_NAME.findall(source.text):
            facts.add(ScriptName(alias or defined))
