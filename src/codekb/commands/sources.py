import click

from codekb.commands._shared import json_option, kb_option, show
from codekb.folder import GraphFolder


@click.command("sources")
@kb_option
@json_option
def command(kb: str | None, as_json: bool) -> None:
    """List the URLs and papers that were added."""
    from codekb.query.web import WebQueries

    folder = GraphFolder.find(kb)
    show(WebQueries(folder).sources(), as_json, empty=f"Nothing has been added to {folder.path}.")
