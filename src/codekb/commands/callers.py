import click

import codekb
from codekb.commands._nodes import mermaid_option, show_nodes
from codekb.commands._shared import json_option, kb_option


@click.command("callers")
@click.argument("name")
@kb_option
@json_option
@mermaid_option
def command(name: str, kb: str | None, as_json: bool, mermaid: bool) -> None:
    """List what calls NAME, also through bases and interfaces."""
    show_nodes(codekb.open(kb).callers(name), as_json, "No callers.", mermaid)
