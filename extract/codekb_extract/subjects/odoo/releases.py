"""The series that Odoo's own source says it is."""

import re

from codekb_extract.api.facts import Facts
from codekb_extract.api.source import Source
from codekb_extract.subjects.odoo.tables import Release

# Where the addons come without the framework, the header of base's translations still says it.
SERIES = re.compile(
    rb"""^version_info = \((?:["']saas~)?(\d\d?)\b|^"Project-Id-Version: Odoo Server (\d\d?)\.0""",
    re.MULTILINE,
)


def read_release(source: Source, facts: Facts) -> None:
    if match := SERIES.search(source.raw):
        facts.add(Release(int(match[1] or match[2])))
