import click

from codekb.commands._nodes import place
from codekb.commands._shared import json_option, kb_option, open_graph, show
from codekb.formats import printable
from codekb.query.base import Queries
from codekb.query.lines import Row, lines_of_files


@click.command("show")
@click.argument("name")
@click.option("--at", "version", metavar="TAG", help="Show it as it was in this version.")
@kb_option
@json_option
def command(name: str, version: str | None, kb: str | None, as_json: bool) -> None:
    """Print the source of NAME."""
    graph = open_graph(kb)
    result = graph.show_at(name, version) if version else graph.show(name)
    if as_json:
        show(result, as_json)
        return
    rows = result.dicts()
    if not version:
        _restore_margins(graph, rows)
    parts = [
        f"{row['kind'] or row['type']} {row['name']}  {place(row)}  "
        f"({row['version' if version else 'edit_policy']})\n"
        f"{row['content'] or 'No text is stored for it.'}"
        for row in rows
    ]
    click.echo(printable("\n\n".join(parts)))


def _restore_margins(graph: Queries, rows: list[Row]) -> None:
    """A node's text starts at its first word, and its later lines keep their indentation."""
    files = lines_of_files(graph, {row["path"] for row in rows if row["path"]})
    for row in rows:
        lines = files.get((row["repo"], row["path"]), [])
        if row["content"] and 0 < (row["line"] or 0) <= len(lines):
            line = lines[row["line"] - 1]
            margin = line.removesuffix(line.lstrip())
            row["content"] = margin + row["content"].removeprefix(margin)
