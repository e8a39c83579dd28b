import click

from codekb.commands._nodes import show_nodes
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("contents")
@click.argument("name")
@kb_option
@json_option
def command(name: str, kb: str | None, as_json: bool) -> None:
    """List all that the repository, folder, file or symbol NAME contains."""
    show_nodes(open_graph(kb).contents(name), as_json, "It contains nothing.")
