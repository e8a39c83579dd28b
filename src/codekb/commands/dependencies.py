import click

from codekb.commands._nodes import mermaid_option, show_nodes
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("dependencies")
@click.argument("name")
@click.option("--depth", type=int, default=3, show_default=True, help="How many steps to follow.")
@kb_option
@json_option
@mermaid_option
def command(name: str, depth: int, kb: str | None, as_json: bool, mermaid: bool) -> None:
    """List what NAME uses, calls and extends."""
    answer = open_graph(kb).dependencies(name, depth)
    show_nodes(answer, as_json, "It depends on nothing in the graph.", mermaid)
