"""The names that SQL defines and uses. They are in lower case, since SQL compares them so."""

from collections.abc import Sequence
from typing import NamedTuple

from codekb_extract.api.facts import table

DEFAULT_SCHEMAS = frozenset({"public", "dbo", "main"})
PRIMARY_KEY = "(primary key)"
"""The column that a foreign key refers to if it names none."""


@table("sql_definitions")
class Definition(NamedTuple):
    """The name by which other SQL reaches a symbol."""

    symbol: int
    kind: str
    """`table`, `temporary_table`, `column`, `function`, `prisma_model`, or dbt's `model`,
    `source` and `macro`."""
    qualifier: str | None
    """The schema, unless it is the default one. For a dbt source, the source's name."""
    name: str | None
    """Null for a model that takes its file's name."""


@table("sql_references")
class Reference(NamedTuple):
    symbol: int | None
    """Where the name is used. Null for a statement that declares nothing."""
    line: int
    kind: str
    """The kind of definition that it looks for."""
    qualifier: str | None
    name: str
    is_certain: bool
    """False where only the keyword before it suggests what it is: it may be a variable.
    Of a column, whether it is surely one of the tables' that this line gives it for."""
    rule: str | None = None
    column_name: str | None = None
    """The column of that table that is used, or `*` for all. Null for the table itself."""
    excluded: Sequence[str] = ()
    """The columns that a `*` leaves out."""
    into_qualifier: str | None = None
    into_name: str | None = None
    """The table that is the user in place of `symbol`: it is filled, or has the foreign key."""
    into_column: str | None = None
    """That table's column, by its name or by its position from 1."""


@table("sql_complete_tables")
class CompleteTable(NamedTuple):
    """A table, a view or a model whose statement shows all its columns."""

    symbol: int
