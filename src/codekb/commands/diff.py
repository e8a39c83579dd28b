from collections import Counter

import click

from codekb.commands._shared import json_option, kb_option, open_graph, show

COLUMNS = ("change", "kind", "name", "place")


@click.command("diff")
@click.argument("old")
@click.argument("new", required=False)
@click.option("--repo", help="Keep to one repository.")
@click.option("--moved", is_flag=True, help="Also list symbols that only moved.")
@kb_option
@json_option
def command(
    old: str, new: str | None, repo: str | None, moved: bool, kb: str | None, as_json: bool
) -> None:
    """List the symbols that were added, removed and changed between two versions.

    Without NEW, compare OLD with the working tree as it was last built.
    """
    from codekb import formats

    result = open_graph(kb).diff(old, new, repo=repo, moved=moved)
    if as_json or not result:
        show(result, as_json, empty="No symbol differs.")
        return
    changes = result.dicts()
    several = len({row["repo"] for row in changes}) > 1
    rows = [
        (
            row["change"],
            row["kind"],
            row["name"],
            f"{row['repo'] + ':' if several else ''}{row['path']}:{row['line']}",
        )
        for row in changes
    ]
    lines = [formats.text_table(COLUMNS, rows)]
    for row in changes:
        if row["change"] == "signature changed":
            lines += ["", row["name"], f"  - {row['old_signature']}", f"  + {row['signature']}"]
    counts = sorted(Counter(row["change"] for row in changes).items())
    lines += ["", ", ".join(f"{count} {change}" for change, count in counts), *result.notes]
    click.echo(formats.printable("\n".join(lines)))
