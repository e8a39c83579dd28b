import click

from codekb.commands._nodes import show_nodes
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("find")
@click.argument("name")
@kb_option
@json_option
def command(name: str, kb: str | None, as_json: bool) -> None:
    """List every node that bears NAME."""
    show_nodes(open_graph(kb).find(name), as_json, "Nothing found.")
