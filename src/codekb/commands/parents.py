import click

from codekb.commands._nodes import show_nodes
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("parents")
@click.argument("name")
@kb_option
@json_option
def command(name: str, kb: str | None, as_json: bool) -> None:
    """List what NAME lies in, up to its repository."""
    show_nodes(open_graph(kb).parents(name), as_json, "It has no parents.")
