"""`codekb odoo access`, which is part of the `odoo` group."""

from typing import Any

import click

from codekb.commands._shared import json_option, kb_option, open_graph, show

OPERATIONS = {"read": "read", "write": "write", "create": "create", "unlink": "delete"}
SECTIONS = {
    "group": ("Who may", {"group": "name", "may": "operations", "through": "groups"}),
    "right": ("Access rights", {"right": "name", "group": "groups", "allows": "operations"}),
    "rule": ("Record rules", {"rule": "name", "groups": "groups", "limits": "operations"}),
    "field": ("Restricted fields", {"field": "name", "groups": "groups"}),
}
"""By kind of row: the heading, and what each of the first columns shows."""
DETAILS = ("inherited_from", "updated_by", "place", "domain")
WITHOUT_GROUPS = {"right": "everyone", "rule": "global"}


@click.command("access")
@click.argument("model")
@kb_option
@json_option
def access(model: str, kb: str | None, as_json: bool) -> None:
    """Show who may read, write, create and delete the records of MODEL.

    A group has its own rights and those of the groups that it implies. A record must match
    every global rule, and one of the rules of the user's groups if there are any.
    """
    from codekb import formats

    result = open_graph(kb).odoo_access(model)
    if as_json:
        show(result, as_json)
        return
    parts = [_as_text(part) for part in result.dicts()]
    for kind, (heading, first_columns) in SECTIONS.items():
        if rows := [part for part in parts if part["kind"] == kind]:
            columns = first_columns | {detail: detail for detail in DETAILS}
            shown = {title: key for title, key in columns.items() if any(r[key] for r in rows)}
            table = formats.text_table(list(shown), [[r[k] for k in shown.values()] for r in rows])
            click.echo(f"{heading} ({len(rows)})\n{table}\n")
    for note in result.notes:
        click.echo(formats.printable(note))


def _as_text(part: dict[str, Any]) -> dict[str, Any]:
    texts = {key: ", ".join(v) if isinstance(v, list) else v for key, v in part.items()}
    return texts | {
        "operations": " ".join(word for key, word in OPERATIONS.items() if part[f"perm_{key}"]),
        "groups": texts["group_xml_ids"] or WITHOUT_GROUPS.get(part["kind"]),
        "place": part["path"] and f"{part['path']}:{part['line']}",
    }
