from typing import Any

import click

from codekb.commands._search import filter_options, limit_option, show_hits
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("similar")
@click.argument("subject", metavar="NAME")
@limit_option
@filter_options
@kb_option
@json_option
def command(subject: str, kb: str | None, as_json: bool, **options: Any) -> None:
    """Find the symbols and sections that are most like NAME."""
    show_hits(open_graph(kb).similar(subject, **options), as_json)
