"""Raw tables, each declared once as a named tuple, and the rows that one file adds to them."""

from collections import defaultdict
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple, TypeVar

Long = Annotated[int, "int64"]
"""A 64-bit column. A plain `int` has 32 bits."""

Row = tuple[Any, ...]
RowType = TypeVar("RowType", bound=type[Row])

make_row: Callable[[type[Any], Row], Any] = tuple.__new__
"""A named tuple from all its values, at a third of the cost, for the tables with many rows."""


class Table(NamedTuple):
    name: str
    row_type: type[Row]
    cached: bool


TABLES: dict[type[Row], Table] = {}


def table(name: str, *, cached: bool = True) -> Callable[[RowType], RowType]:
    """Declare a raw table whose columns are the fields of a named tuple.

    A cached table holds what a file's bytes say, and gains a leading `blob_key` column.
    The others describe one build, and collectors write them anew each time.
    """

    def declare(row_type: RowType) -> RowType:
        TABLES[row_type] = Table(name, row_type, cached)
        return row_type

    return declare


MASKED = "secret masked: "
"""Starts the reason of a problem that cost nothing but a secret."""


@table("problems")
class Problem(NamedTuple):
    """Why a file was skipped or only partly read."""

    line: int | None
    reason: str


class Span(NamedTuple):
    """The stretch of a file's text that one node covers. Chunks are cut at its ends."""

    start: int
    end: int
    node_type: str
    node_name: str


class Facts:
    """All that the readers of one file found."""

    def __init__(self) -> None:
        self.rows: dict[type[Row], list[Any]] = defaultdict(list)
        """The largest tables of code hold plain tuples, which are quicker to make and to free."""
        self.spans: list[Span] = []
        self.text: bytes | None = None
        """The UTF-8 text to store and chunk. A reader of HTML or PDF puts its own here."""
        self._names: set[tuple[str, str]] = set()
        self._repeats: dict[tuple[str, str], int] = defaultdict(lambda: 1)

    def add(self, row: Row) -> None:
        self.rows[type(row)].append(row)

    def problem(self, reason: str, line: int | None = None) -> None:
        self.add(Problem(line, reason))

    def unique_name(self, node_type: str, name: str) -> str:
        """`name`, or `name#2`, `name#3`... where the file already has such a node."""
        unique = name
        while (node_type, unique) in self._names:
            self._repeats[node_type, name] += 1
            unique = f"{name}#{self._repeats[node_type, name]}"
        self._names.add((node_type, unique))
        return unique
