from typing import Any

import click

from codekb.commands._search import filter_options
from codekb.commands._shared import json_option, kb_option, open_graph
from codekb.formats import printable


@click.command("context")
@click.argument("task", nargs=-1, required=True)
@click.option("--tokens", default=4000, show_default=True, help="The most that the answer may be.")
@filter_options
@kb_option
@json_option
def command(task: tuple[str, ...], kb: str | None, as_json: bool, **options: Any) -> None:
    """Gather the code, tests and documentation to read for TASK."""
    options["format"] = "json" if as_json else "markdown"
    text = str(open_graph(kb).context(" ".join(task), **options))
    click.echo(text if as_json else printable(text))
