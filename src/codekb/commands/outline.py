import click

from codekb.commands._shared import json_option, kb_option, open_graph, show
from codekb.formats import printable


@click.command("outline")
@click.argument("path")
@kb_option
@json_option
def command(path: str, kb: str | None, as_json: bool) -> None:
    """Show the symbols and sections of the file or folder at PATH, as a tree."""
    result = open_graph(kb).outline(path)
    if as_json or not result:
        show(result, as_json, "It has no symbols or sections.")
        return
    rows = result.dicts()
    top = min(row["depth"] for row in rows)
    for row in rows:
        is_entry = row["type"] in ("Directory", "File")
        lines = "" if is_entry else f"{row['line']}-{row['line_end']}"
        label = " ".join((row["signature"] or row["short_name"]).split())
        label += "/" if row["type"] == "Directory" else ""
        click.echo(printable(f"{lines:>11}  {'  ' * (row['depth'] - top)}{label}"))
