import click

from codekb.commands._nodes import mermaid_option, report_option, show_users
from codekb.commands._shared import json_option, kb_option, open_graph


@click.command("callers")
@click.argument("name")
@kb_option
@json_option
@report_option
@mermaid_option
def command(name: str, kb: str | None, as_json: bool, as_report: bool, mermaid: bool) -> None:
    """List what calls NAME, also through bases and interfaces."""
    show_users(open_graph(kb).callers(name), "No callers.", as_json, as_report, mermaid)
