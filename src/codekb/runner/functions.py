"""The Python functions that a model can call, if its `meta` lists them under `functions`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection


def _check_odoo_views(tree: str) -> str:
    from codekb.views.checking import check_tree

    return check_tree(tree)


FUNCTIONS: dict[str, Callable[[str], str]] = {"check_odoo_views": _check_odoo_views}
"""Each takes JSON and gives JSON, which depends on nothing else."""


def declare_functions(database: DuckDBPyConnection, names: Iterable[str] = FUNCTIONS) -> None:
    for name in names:
        database.create_function(name, FUNCTIONS[name], ["text"], "text")


@contextmanager
def functions_declared(database: DuckDBPyConnection, names: Iterable[str]) -> Iterator[None]:
    """Declaring one imports NumPy, which a build that calls none should not wait for."""
    declare_functions(database, names)
    try:
        yield
    finally:
        for name in names:
            database.remove_function(name)
