import click

from codekb.commands._shared import json_option, kb_option, open_graph, show
from codekb.formats import outline_lines, printable


@click.command("outline")
@click.argument("path")
@click.option("--depth", type=int, help="How many levels to show. By default all.")
@kb_option
@json_option
def command(path: str, depth: int | None, kb: str | None, as_json: bool) -> None:
    """Show the symbols and sections of the file or folder at PATH, as a tree."""
    result = open_graph(kb).outline(path, depth)
    if as_json or not result:
        show(result, as_json, "It has no symbols or sections.")
        return
    for line in outline_lines(result.dicts()):
        click.echo(printable(line))
