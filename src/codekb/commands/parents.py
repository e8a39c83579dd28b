import click

import codekb
from codekb.commands._nodes import show_nodes
from codekb.commands._shared import json_option, kb_option


@click.command("parents")
@click.argument("name")
@kb_option
@json_option
def command(name: str, kb: str | None, as_json: bool) -> None:
    """List what NAME lies in, up to its repository."""
    show_nodes(codekb.open(kb).parents(name), as_json, "It has no parents.")
