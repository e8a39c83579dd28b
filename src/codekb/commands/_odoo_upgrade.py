import sys
from itertools import groupby

import click

from codekb.commands._shared import json_option, kb_option, progress_line


@click.command("upgrade")
@click.option(
    "--to",
    "folders",
    metavar="PATH",
    multiple=True,
    required=True,
    help="The new version's source. Repeat it for other addons of that series.",
)
@kb_option
@json_option
def upgrade(folders: tuple[str, ...], kb: str | None, as_json: bool) -> None:
    """List what another version of Odoo would break in the editable addons.

    It exits with 1 if there is an error.
    """
    from codekb import formats
    from codekb.request import make_request
    from codekb.upgrade.checker import check_upgrade

    with progress_line() as on_progress:
        found = check_upgrade(make_request({"dir": kb}), folders, on_progress)
    errors = sum(breakage.severity == "error" for breakage in found.breakages)
    if as_json:
        rows = [breakage._asdict() for breakage in found.breakages]
        click.echo(formats.json_text(found._asdict() | {"breakages": rows}, indent=2))
    else:
        lines = []
        for addon, breakages in groupby(found.breakages, lambda breakage: breakage.addon):
            lines.append(addon)
            lines += [f"  {b.path}:{b.line or 1}: {b.severity}: {b.message}" for b in breakages]
        warnings = len(found.breakages) - errors
        lines.append(
            f"Addons checked: {len(found.addons)}. Errors: {errors}. Warnings: {warnings}."
        )
        for line in [*lines, *found.notes]:
            click.echo(formats.printable(line))
    sys.exit(1 if errors else 0)
