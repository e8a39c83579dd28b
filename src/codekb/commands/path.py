import click

import codekb
from codekb.commands._nodes import mermaid_option, show_nodes
from codekb.commands._shared import json_option, kb_option


@click.command("path")
@click.argument("start")
@click.argument("end")
@kb_option
@json_option
@mermaid_option
def command(start: str, end: str, kb: str | None, as_json: bool, mermaid: bool) -> None:
    """Show a shortest chain of calls and other dependencies from START to END."""
    answer = codekb.open(kb).path(start, end)
    show_nodes(answer, as_json, f"No path leads from {start} to {end}.", mermaid)
