import click

import codekb
from codekb.commands._nodes import mermaid_option, show_nodes
from codekb.commands._shared import json_option, kb_option


@click.command("impact")
@click.argument("name")
@click.option("--depth", type=int, help="How many steps to follow. By default all.")
@kb_option
@json_option
@mermaid_option
def command(name: str, depth: int | None, kb: str | None, as_json: bool, mermaid: bool) -> None:
    """List all that a change to NAME can reach, with tests marked."""
    show_nodes(codekb.open(kb).impact(name, depth), as_json, "Nothing depends on it.", mermaid)
