import click

import codekb
from codekb.commands._shared import json_option, kb_option, open_graph, show

COLUMNS = ("repo", "registry", "name", "version", "use", "provided by", "declared in")
MANIFESTS_SHOWN = 2


@click.command("deps")
@click.argument("repo", required=False)
@click.option("--users", metavar="PACKAGE", help="List the repositories that use PACKAGE.")
@kb_option
@json_option
def command(repo: str | None, users: str | None, kb: str | None, as_json: bool) -> None:
    """List the packages that REPO requires, or that every repository does."""
    from codekb import formats

    if repo is not None and users is not None:
        raise codekb.InputError("give either a repository or --users, not both")
    graph = open_graph(kb)
    result = graph.deps(repo) if users is None else graph.package_users(users)
    if as_json or not result:
        show(result, as_json, empty=_nothing_found(users))
        return
    rows = [
        (
            row["repo"],
            row["registry"],
            row["name"],
            " | ".join(sorted(row["versions"], key=lambda version: version != row["version"])),
            ", ".join(use for use in ("dev", "optional") if row[use]),
            ", ".join(row["provided_by"]),
            _first_few(row["manifests"]),
        )
        for row in result.dicts()
    ]
    click.echo(formats.text_table(COLUMNS, rows))
    for note in result.notes:
        click.echo(formats.printable(note))


def _nothing_found(package: str | None) -> str:
    if package is None:
        return "No requirement was found."
    return f"No direct requirement of {package} was found. Another package may still bring it in."


def _first_few(paths: list[str]) -> str:
    more = len(paths) - MANIFESTS_SHOWN
    return ", ".join(paths[:MANIFESTS_SHOWN]) + (f" and {more} more" if more > 0 else "")
