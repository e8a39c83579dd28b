"""Options and output that the commands share."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

import codekb

if TYPE_CHECKING:
    from codekb.graph import Graph
    from codekb.query.result import Result

kb_option = click.option(
    "--kb", metavar="DIR", help="The graph's folder. By default the nearest .codekb."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
path_option = click.option(
    "--path", multiple=True, metavar="PATH", help="Look only at this file or folder."
)


def open_graph(kb: str | None, endings: tuple[str, ...] = ("",)) -> "Graph":
    """The graph. The command ends by saying if it is older than a file with such an ending."""
    from concurrent.futures import ThreadPoolExecutor

    graph = codekb.open(kb)
    # Git lists the files while DuckDB answers the question.
    staleness = ThreadPoolExecutor(1).submit(graph.staleness, endings)

    def tell() -> None:
        from codekb.formats import printable

        if note := staleness.result():
            click.echo(printable(note), err=True)

    click.get_current_context().call_on_close(tell)
    return graph


def show(result: "Result", as_json: bool = False, empty: str | None = None) -> None:
    """Print the rows, or `empty` where there are none. Notes never get among JSON."""
    from codekb import formats

    if as_json:
        click.echo(formats.json_text(result.dicts(), indent=2))
    else:
        click.echo(empty if empty and not result else formats.as_table(result))
    for note in result.notes:
        click.echo(formats.printable(note), err=as_json)


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """A function that keeps one line of progress up to date, on a terminal only."""

    def update(text: str) -> None:
        if sys.stderr.isatty():
            width = shutil.get_terminal_size().columns - 1
            click.echo(f"\r\x1b[K{text[:width]}", nl=False, err=True)

    try:
        yield update
    finally:
        update("")
