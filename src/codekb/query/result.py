"""The rows that a query gives, in whichever form the caller wants them."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import duckdb

from codekb.errors import InputError
from codekb.formats import as_table, plain_rows

if TYPE_CHECKING:
    import pyarrow as pa


class Result:
    """Iterating gives tuples. `notes` says what a reader should know beside the rows."""

    def __init__(self, relation: duckdb.DuckDBPyRelation, notes: Sequence[str] = ()) -> None:
        self.relation = relation
        self.columns: list[str] = relation.columns
        self.notes = list(notes)
        self._rows: list[tuple[Any, ...]] | None = None

    @property  # In Python 3.11 a cached_property would let only one query run at a time.
    def rows(self) -> list[tuple[Any, ...]]:
        if self._rows is None:
            try:
                self._rows = self.relation.fetchall()
            except duckdb.Error as error:
                raise InputError(str(error)) from None
        return self._rows

    def fetchall(self) -> list[tuple[Any, ...]]:
        return self.rows

    def fetchone(self) -> tuple[Any, ...] | None:
        """The first row, if there is one."""
        return self.rows[0] if self.rows else None

    def dicts(self) -> list[dict[str, Any]]:
        """One dict per row, with JSON columns parsed and ids as strings."""
        return plain_rows(self)

    def json_columns(self) -> list[bool]:
        """Whether each column holds JSON."""
        return [str(column_type) == "JSON" for column_type in self.relation.types]

    def remarks(self) -> dict[str, Any]:
        """What goes beside the rows in JSON."""
        return {"notes": self.notes}

    def arrow(self) -> "pa.Table":
        return self.relation.to_arrow_table()

    def df(self) -> Any:
        """A pandas DataFrame."""
        return self.relation.df()

    def pl(self) -> Any:
        """A Polars DataFrame."""
        return self.relation.pl()

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return as_table(self, most_rows=40)

    def _repr_html_(self) -> str:
        from codekb.query.html import as_html

        return as_html(self, self.notes)


def has_rows(result: Result) -> bool:
    """False too where a table function refuses its name, so that the caller can suggest one."""
    try:
        return bool(result)
    except InputError as error:
        if not str(error).startswith("Invalid Input Error"):
            raise
        return False
