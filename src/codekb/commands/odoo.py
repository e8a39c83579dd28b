import click

from codekb.commands._odoo_access import access
from codekb.commands._odoo_view import view
from codekb.commands._shared import json_option, kb_option, open_graph, show

HEADINGS = {"class": "Classes", "field": "Fields", "method": "Methods", "view": "Views"}


@click.group("odoo", commands=[access])
def command() -> None:
    """Questions about Odoo code."""


command.add_command(view)


@command.command("model")
@click.argument("name")
@click.option("--own", is_flag=True, help="Leave out what comes from other models.")
@kb_option
@json_option
def model(name: str, own: bool, kb: str | None, as_json: bool) -> None:
    """Show the model NAME, such as sale.order, as Odoo merges it.

    Classes, and the declarations of one member, are in the order in which Odoo calls them.
    """
    from codekb import formats

    result = open_graph(kb).odoo_model(name, own=own)
    if as_json:
        show(result, as_json)
        return
    parts = result.dicts()
    for part in parts:
        part["place"] = f"{part['path']}:{part['line']}"
    for kind, heading in HEADINGS.items():
        if rows := [part for part in parts if part["kind"] == kind]:
            wanted = ("name", "detail", "inherited_from", "module", "edit_policy", "place")
            columns = [column for column in wanted if any(row[column] for row in rows)]
            table = formats.text_table(columns, [[row[c] for c in columns] for row in rows])
            click.echo(f"{heading} ({len(rows)})\n{table}\n")
    for note in result.notes:
        click.echo(formats.printable(note))
