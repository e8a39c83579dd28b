import click

from codekb.commands._nodes import mermaid_option, show_nodes
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("callees")
@click.argument("name")
@kb_option
@json_option
@mermaid_option
def command(name: str, kb: str | None, as_json: bool, mermaid: bool) -> None:
    """List what NAME calls."""
    show_nodes(open_graph(kb).callees(name), as_json, "It calls nothing in the graph.", mermaid)
