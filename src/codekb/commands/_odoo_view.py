from typing import TYPE_CHECKING

import click

from codekb.commands._shared import json_option, kb_option, open_graph

if TYPE_CHECKING:
    from codekb.views.blame import Change, MergedView

SOURCES_OF_VIEWS = (".xml", ".csv", "__manifest__.py", "__openerp__.py", "codekb.toml")


@click.command("view")
@click.argument("xml_id")
@click.option("--blame", is_flag=True, help="Say who added, moved or changed each element.")
@kb_option
@json_option
def view(xml_id: str, blame: bool, kb: str | None, as_json: bool) -> None:
    """Print the view or template XML_ID with all its extensions applied."""
    from codekb import formats

    merged = open_graph(kb, SOURCES_OF_VIEWS).odoo_view(xml_id)
    if as_json:
        answer = {"xml_id": xml_id, "xml": merged.xml, "notes": merged.notes}
        answer["views"] = [layer.xml_id for layer in merged.layers]
        elements = {"blame": merged.blame_dicts()} if blame else {}
        click.echo(formats.json_text(answer | elements, indent=2))
        return
    for line in _blame_lines(merged) if blame else merged.xml.splitlines():
        click.echo(formats.printable(line))
    for note in merged.notes:
        click.echo(formats.printable(note), err=True)


def _blame_lines(merged: "MergedView") -> list[str]:
    """A line for each element, and under it one for each later change."""
    rows = []
    for element in merged.blame:
        added, *later = element.changes
        indent = "  " * element.depth
        rows.append((_place(added), indent + element.element))
        rows += [(_place(change), f"{indent}  ^ {change.action}") for change in later]
    width = max(len(place) for place, _ in rows)
    return [f"{place:{width}}  {text}" for place, text in rows]


def _place(change: "Change") -> str:
    """The file as Odoo spells it, from the name of its module."""
    _, found, inner = f"/{change.path}".rpartition(f"/{change.module}/")
    return f"{change.module}/{inner if found else change.path}:{change.line}"
