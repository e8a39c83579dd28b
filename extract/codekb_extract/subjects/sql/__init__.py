"""SQL files and dbt projects: tables, views, routines and columns, and the names they use."""

from codekb_extract.api.reader import Reader
from codekb_extract.subjects.sql import tables as tables

READERS = (
    Reader(
        "sql", ("*.sql", "*.ddl", "*.pgsql", "*.psql"), f"{__name__}.reader:read", language="sql"
    ),
    Reader("dbt_sources", ("*.yml", "*.yaml"), f"{__name__}.dbt_sources:read"),
)
