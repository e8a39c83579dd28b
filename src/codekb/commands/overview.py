import click

from codekb import formats
from codekb.commands._shared import json_option, kb_option, open_graph
from codekb.errors import InputError


@click.command("overview")
@click.option("--mermaid", is_flag=True, help="Draw the components as a Mermaid flowchart.")
@kb_option
@json_option
def command(mermaid: bool, kb: str | None, as_json: bool) -> None:
    """Say what the repository is, what it is made of, where it starts, and how to test it."""
    if as_json and mermaid:
        raise InputError("choose one of --json and --mermaid")
    overview = open_graph(kb).overview()
    if as_json:
        click.echo(formats.as_json(overview.dict()))
    else:
        click.echo(formats.printable(overview.mermaid() if mermaid else str(overview)))
