from typing import TYPE_CHECKING

import click

from codekb.commands._odoo_access import access
from codekb.commands._odoo_upgrade import upgrade
from codekb.commands._odoo_view import view
from codekb.commands._shared import json_option, kb_option, open_graph, show

if TYPE_CHECKING:
    from codekb.query.odoo import PartKind

HEADINGS = {"class": "Classes", "field": "Fields", "method": "Methods", "view": "Views"}


@click.group("odoo")
def command() -> None:
    """Questions about Odoo code."""


command.add_command(upgrade)
command.add_command(access)
command.add_command(view)


@command.command("overrides")
@click.argument("name")
@kb_option
@json_option
def overrides(name: str, kb: str | None, as_json: bool) -> None:
    """List the overrides of NAME, such as sale.order.action_confirm, in call order."""
    from codekb.commands._nodes import show_nodes

    show_nodes(open_graph(kb).odoo_overrides(name), as_json, "")


@command.command("model")
@click.argument("name")
@click.option("--own", is_flag=True, help="Leave out what comes from other models.")
@click.option("--kind", type=click.Choice([*HEADINGS]), help="Show only this kind of part.")
@click.option("--member", metavar="NAME", help="Show only the parts of this name, or this glob.")
@kb_option
@json_option
def model(
    name: str, own: bool, kind: "PartKind | None", member: str | None, kb: str | None, as_json: bool
) -> None:
    """Show the model NAME, such as sale.order, as Odoo merges it.

    Classes, and the declarations of one member, are in the order in which Odoo calls them.
    """
    from codekb import formats

    result = open_graph(kb).odoo_model(name, own=own, kind=kind, member=member)
    if as_json:
        show(result, as_json)
        return
    parts = result.dicts()
    for part in parts:
        part["place"] = f"{part['path']}:{part['line']}"
    if not parts:
        click.echo(formats.printable(f"{name} has no such {kind or 'part'}."))
    for part_kind, heading in HEADINGS.items():
        if rows := [part for part in parts if part["kind"] == part_kind]:
            wanted = ("name", "detail", "inherited_from", "module", "edit_policy", "place")
            columns = [column for column in wanted if any(row[column] for row in rows)]
            table = formats.text_table(columns, [[row[c] for c in columns] for row in rows])
            click.echo(f"{heading} ({len(rows)})\n{table}\n")
    for note in result.notes:
        click.echo(formats.printable(note))
