"""The names that SQL defines and uses. They are in lower case, since SQL compares them so."""

from typing import NamedTuple

from codekb_extract.api.facts import table


@table("sql_definitions")
class Definition(NamedTuple):
    """The name by which other SQL reaches a symbol."""

    symbol: int
    kind: str
    """`table`, `temporary_table`, `function`, or dbt's `model`, `source` and `macro`."""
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
    """False where only the keyword before it suggests what it is: it may be a variable."""
