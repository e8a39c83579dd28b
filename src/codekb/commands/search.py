from typing import Any

import click

from codekb.commands._search import filter_options, limit_option, show_hits
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("search")
@click.argument("text", nargs=-1, required=True)
@limit_option
@click.option("--mode", default="hybrid", help="hybrid, keyword, dense, sparse or colbert.")
@filter_options
@kb_option
@json_option
def command(text: tuple[str, ...], kb: str | None, as_json: bool, **options: Any) -> None:
    """Find symbols, sections and files by name, by words, by meaning or from a bug report."""
    show_hits(open_graph(kb).search(" ".join(text), **options), as_json)
