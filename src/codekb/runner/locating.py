"""Find where some rows of a table lie, so that DuckDB need not read the rest of it."""

from itertools import groupby

from duckdb import DuckDBPyConnection

STRETCH_BITS = 11
MOST_RANGES = 24
"""Rows that are more scattered than this lie in most row groups anyway."""


def located(database: DuckDBPyConnection, table: str, condition: str) -> str | None:
    """The same condition, narrowed to the places of its rows. None where there are none.

    A scan reads all columns of each row group that its statistics cannot rule out, and they
    rule out none for a key that is a hash. So the key's column is first read alone.
    """
    query = f"select list_distinct(list(rowid >> {STRETCH_BITS})) from {table} where {condition}"
    ((stretches,),) = database.execute(query).fetchall()
    if not stretches:
        return None
    ranges = []
    for _, neighbours in groupby(enumerate(sorted(stretches)), lambda pair: pair[1] - pair[0]):
        run = [stretch for _, stretch in neighbours]
        ranges.append(f"rowid between {run[0] << STRETCH_BITS} and {run[-1] + 1 << STRETCH_BITS}")
    return f"({' or '.join(ranges)}) and {condition}" if len(ranges) <= MOST_RANGES else condition
