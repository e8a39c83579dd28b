import click

from codekb.commands._shared import json_option, kb_option, open_graph, show

COLUMNS = ("version", "date", "change", "place", "signature")


@click.command("history")
@click.argument("name")
@kb_option
@json_option
def command(name: str, kb: str | None, as_json: bool) -> None:
    """List the versions in which a symbol, section or file changed, oldest first.

    NAME may be one that has since been deleted or renamed.
    """
    from codekb import formats

    result = open_graph(kb).history(name)
    if as_json:
        show(result, as_json)
        return
    rows = [
        (
            row["version"],
            (row["released_at"] or "")[:10],
            row["change"],
            row["path"] and f"{row['path']}:{row['line'] or 1}",
            row["signature"],
        )
        for row in result.dicts()
    ]
    click.echo("\n".join([formats.text_table(COLUMNS, rows), *result.notes]))
