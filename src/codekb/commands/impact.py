import click

import codekb
from codekb.commands._nodes import mermaid_option, report_option, show_users
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("impact")
@click.argument("name", required=False)
@click.option("--since", metavar="REF", help="Start from the working tree's changes since REF.")
@click.option("--depth", type=int, help="How many steps to follow. By default all.")
@kb_option
@json_option
@report_option
@mermaid_option
def command(
    name: str | None,
    since: str | None,
    depth: int | None,
    kb: str | None,
    as_json: bool,
    as_report: bool,
    mermaid: bool,
) -> None:
    """List all that a change to NAME can reach, with tests marked."""
    if name is not None and since is None:
        answer = open_graph(kb).impact(name, depth)
    elif name is None and since is not None:
        answer = open_graph(kb).impact_since(since, depth)
    else:
        raise codekb.InputError("give either NAME or --since REF")
    show_users(answer, "Nothing depends on it.", as_json, as_report, mermaid)
