import click

import codekb
from codekb.commands._shared import json_option, kb_option, open_graph, show


@click.command("tests")
@click.argument("name", required=False)
@click.option("--since", metavar="REF", help="Start from the working tree's changes since REF.")
@kb_option
@json_option
def command(name: str | None, since: str | None, kb: str | None, as_json: bool) -> None:
    """List the tests that a change to NAME needs, as their runners take them."""
    if name is not None and since is None:
        tests = open_graph(kb).tests(name)
    elif name is None and since is not None:
        tests = open_graph(kb).tests_since(since)
    else:
        raise codekb.InputError("give either NAME or --since REF")
    show(tests, as_json, "No test is known to reach it.")
