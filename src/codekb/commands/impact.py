import click

import codekb
from codekb.commands._nodes import mermaid_option, show_nodes
from codekb.commands._shared import json_option, kb_option


@click.command("impact")
@click.argument("name", required=False)
@click.option("--since", metavar="REF", help="Start from the working tree's changes since REF.")
@click.option("--depth", type=int, help="How many steps to follow. By default all.")
@kb_option
@json_option
@mermaid_option
def command(
    name: str | None,
    since: str | None,
    depth: int | None,
    kb: str | None,
    as_json: bool,
    mermaid: bool,
) -> None:
    """List all that a change to NAME can reach, with tests marked."""
    if name is not None and since is None:
        answer = codekb.open(kb).impact(name, depth)
    elif name is None and since is not None:
        answer = codekb.open(kb).impact_since(since, depth)
    else:
        raise codekb.InputError("give either NAME or --since REF")
    show_nodes(answer, as_json, "Nothing depends on it.", mermaid)
