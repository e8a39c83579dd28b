import click

from codekb.commands._nodes import place
from codekb.commands._shared import json_option, kb_option, open_graph, show
from codekb.formats import printable


@click.command("show")
@click.argument("name")
@click.option("--at", "version", metavar="TAG", help="Show it as it was in this version.")
@kb_option
@json_option
def command(name: str, version: str | None, kb: str | None, as_json: bool) -> None:
    """Print the source of NAME."""
    graph = open_graph(kb)
    result = graph.show_at(name, version) if version else graph.show(name)
    if as_json:
        show(result, as_json)
        return
    parts = [
        f"{row['kind'] or row['type']} {row['name']}  {place(row)}  "
        f"({row['version' if version else 'edit_policy']})\n"
        f"{row['content'] or 'No text is stored for it.'}"
        for row in result.dicts()
    ]
    click.echo(printable("\n\n".join(parts)))
