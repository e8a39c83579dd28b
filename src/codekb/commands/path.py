import click

from codekb.commands._nodes import mermaid_option, show_nodes
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("path")
@click.argument("start")
@click.argument("end")
@kb_option
@json_option
@mermaid_option
def command(start: str, end: str, kb: str | None, as_json: bool, mermaid: bool) -> None:
    """Show a shortest chain of calls and other dependencies from START to END."""
    answer = open_graph(kb).path(start, end)
    show_nodes(answer, as_json, f"No path leads from {start} to {end}.", mermaid)
