"""SQL in files, dbt projects and strings: tables, routines and columns, and the names they use."""

from typing import TYPE_CHECKING

from codekb_extract.api.reader import Reader
from codekb_extract.subjects.sql import tables as tables

if TYPE_CHECKING:
    from codekb_extract.subjects.code.language import Language

READERS = (
    Reader(
        "sql", ("*.sql", "*.ddl", "*.pgsql", "*.psql"), f"{__name__}.reader:read", language="sql"
    ),
    Reader("dbt_sources", ("*.yml", "*.yaml"), f"{__name__}.dbt_sources:read"),
    Reader("prisma", ("*.prisma",), f"{__name__}.prisma:read", language="prisma"),
)


def read_code(reader: "Language") -> None:
    from codekb_extract.subjects.sql import migrations
    from codekb_extract.subjects.sql.literals import sql_strings

    if (tool := migrations.TOOLS.get(reader.family)) and tool.library in reader.data:
        migrations.read(reader.source, reader.facts, reader.file.node, tool)
    if strings := [*sql_strings(reader.file.node, reader.data)]:
        from codekb_extract.subjects.sql.embedded import Embedded  # It loads sqlglot.

        Embedded(reader.source, reader.facts, strings).read_within(reader.symbol_ranges)
