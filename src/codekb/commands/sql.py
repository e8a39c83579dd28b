import sys

import click

import codekb
from codekb.commands._shared import json_option, kb_option, open_graph, show


@click.command("sql")
@click.argument("query")
@kb_option
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
def command(query: str, kb: str | None, as_json: bool, as_csv: bool) -> None:
    """Run QUERY on the graph. A QUERY of - is read from standard input."""
    from codekb import formats

    if as_json and as_csv:
        raise codekb.InputError("choose one of --json and --csv")
    query = sys.stdin.read() if query == "-" else query
    if not query.strip():
        raise codekb.InputError("the query is empty")
    result = open_graph(kb).sql(query)
    if as_csv:
        click.echo(formats.as_csv(result))
    else:
        show(result, as_json)
