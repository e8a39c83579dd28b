import click

import codekb
from codekb import formats
from codekb.commands._nodes import mermaid_option, node_table, report_option, show_users
from codekb.commands._shared import json_option, kb_option, open_graph
from codekb.query.impact import MOST_FOLDERS, Impact

MOST_ROWS = 30
"""A longer answer is cut down to its nearest rows and folders."""
NEAREST_ROWS = 15


@click.command("impact")
@click.argument("name", required=False)
@click.option("--since", metavar="REF", help="Start from the working tree's changes since REF.")
@click.option("--depth", type=int, help="How many steps to follow. By default all.")
@click.option("--body", is_flag=True, help="Only NAME's body changes, and not its signature.")
@click.option("--editable", is_flag=True, help="List only code that may be edited.")
@click.option("--tests/--no-tests", default=None, help="List only tests, or none.")
@click.option("--all", "every_row", is_flag=True, help="List every row of a long answer.")
@kb_option
@json_option
@report_option
@mermaid_option
def command(
    name: str | None,
    since: str | None,
    depth: int | None,
    body: bool,
    editable: bool,
    tests: bool | None,
    every_row: bool,
    kb: str | None,
    as_json: bool,
    as_report: bool,
    mermaid: bool,
) -> None:
    """List what a change to NAME can reach, the nearest first."""
    if name is not None and since is None:
        answer = open_graph(kb).impact(name, depth, body_only=body, editable=editable, tests=tests)
    elif name is None and since is not None and not body:
        answer = open_graph(kb).impact_since(since, depth, editable=editable, tests=tests)
    else:
        raise codekb.InputError("give either NAME or --since REF, and --body only with NAME")
    if len(answer) > MOST_ROWS and not (every_row or as_json or as_report or mermaid):
        _show_nearest(answer)
    else:
        empty = "No row passes the filters." if answer.filtered_out else "Nothing depends on it."
        show_users(answer, empty, as_json, as_report, mermaid)


def _show_nearest(answer: Impact) -> None:
    rows = sorted(answer.dicts(), key=lambda row: row["is_test"])[:NEAREST_ROWS]
    columns = ("depth", "name", "kind", "path", "line", "edit_policy", "is_test", "may_break")
    click.echo(node_table([{c: row[c] for c in columns if c in row} for row in rows]) + "\n")
    folders = answer.folders()
    headings = ["repo"] * (len({f["repo"] for f in folders}) > 1)
    headings += ["folder", "depth", "total", "tests", "editable"]
    cells = [[folder[heading] for heading in headings] for folder in folders[:MOST_FOLDERS]]
    click.echo(formats.text_table(headings, cells) + "\n")
    click.echo(
        "Affected: {total:,} in {0:,} folders. May break: {may_break:,}. Tests: {tests:,}. "
        "Editable: {editable:,}.".format(len(folders), **answer.totals())
    )
    click.echo(
        "These are the nearest. Use --all for every row, or --depth, --editable or --no-tests."
    )
    for note in answer.notes:
        click.echo(formats.printable(note))
