from collections import Counter

import click

import codekb
from codekb import formats
from codekb.commands._shared import json_option, kb_option, open_graph, show

MOST_REASONS = 5


@click.command("tests")
@click.argument("name", required=False)
@click.option("--since", metavar="REF", help="Start from the working tree's changes since REF.")
@click.option("--wide", is_flag=True, help="Add the tests that may run it only from far away.")
@click.option("--why", is_flag=True, help="Print a table with each test's runner and reason.")
@click.option("--commands", is_flag=True, help="Print the shell commands that run the tests.")
@kb_option
@json_option
def command(
    name: str | None,
    since: str | None,
    wide: bool,
    why: bool,
    commands: bool,
    kb: str | None,
    as_json: bool,
) -> None:
    """List the tests that a change to NAME needs, as their runners take them."""
    if (name is None) == (since is None):
        raise codekb.InputError("give either NAME or --since REF")
    if why + commands + as_json > 1:
        raise codekb.InputError("choose one of --why, --commands and --json")
    graph = open_graph(kb)
    tests = (
        graph.tests(name or "", wide=wide) if since is None else graph.tests_since(since, wide=wide)
    )
    if as_json:
        show(tests, as_json)
        return
    rows = tests.dicts()
    if why and rows:
        columns = ("selector", "runner", "depth", "reason")
        click.echo(formats.text_table(columns, [[row[c] for c in columns] for row in rows]))
    elif commands:
        for line in graph.test_script(tests):
            click.echo(formats.printable(line))
    else:
        for selector in dict.fromkeys(row["selector"] for row in rows if row["selector"]):
            click.echo(formats.printable(selector))
    # Standard output holds only what a runner or a shell takes.
    reasons = Counter(row["reason"] for row in rows).most_common()
    notes = [f"Tests to run: {len(rows):,}" if rows else "No test is known to reach it."]
    notes += [f"  {count:>5,}  {reason}" for reason, count in reasons[: MOST_REASONS * (not why)]]
    if not (why or commands) and len(places := {(r["runner"], r["folder"]) for r in rows}) > 1:
        notes.append(f"They need {len(places)} commands, which --commands prints.")
    elif not (why or commands) and not all(row["selector"] for row in rows):
        notes.append("Their runner cannot pick them all, so use --commands.")
    elif not (why or commands) and rows and rows[0]["folder"]:
        notes.append(f"Run {rows[0]['runner']} in {rows[0]['folder']}.")
    for note in [*notes, *tests.notes]:
        click.echo(formats.printable(note), err=True)
