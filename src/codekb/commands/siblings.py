import click

from codekb.commands._nodes import show_nodes
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("siblings")
@click.argument("name")
@kb_option
@json_option
def command(name: str, kb: str | None, as_json: bool) -> None:
    """Show the symbol or section before NAME, and the one after."""
    show_nodes(open_graph(kb).siblings(name), as_json, "It has no siblings.")
