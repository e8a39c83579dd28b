import click

import codekb
from codekb.commands._nodes import place
from codekb.commands._shared import json_option, kb_option, show
from codekb.query.formats import printable


@click.command("show")
@click.argument("name")
@kb_option
@json_option
def command(name: str, kb: str | None, as_json: bool) -> None:
    """Print the source of NAME."""
    result = codekb.open(kb).show(name)
    if as_json:
        show(result, as_json)
        return
    parts = [
        f"{row['kind']} {row['name']}  {place(row)}  ({row['edit_policy']})\n"
        f"{row['content'] or 'No text is stored for it.'}"
        for row in result.dicts()
    ]
    click.echo(printable("\n\n".join(parts)))
