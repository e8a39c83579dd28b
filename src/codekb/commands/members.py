import click

from codekb.commands._nodes import show_nodes
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("members")
@click.argument("name")
@kb_option
@json_option
def command(name: str, kb: str | None, as_json: bool) -> None:
    """List the members of NAME."""
    show_nodes(open_graph(kb).members(name), as_json, "It has no members.")
