import click

from codekb.commands._nodes import mermaid_option, show_nodes
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("implementations")
@click.argument("name")
@kb_option
@json_option
@mermaid_option
def command(name: str, kb: str | None, as_json: bool, mermaid: bool) -> None:
    """List the subtypes or overrides of NAME, which may be from a library."""
    show_nodes(open_graph(kb).implementations(name), as_json, "No implementations.", mermaid)
