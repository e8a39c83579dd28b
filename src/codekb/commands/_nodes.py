"""Print rows that are nodes: with their places, and without the columns that say nothing."""

from typing import Any

import click

from codekb import formats
from codekb.commands._shared import show
from codekb.errors import InputError
from codekb.query.answer import Answer
from codekb.query.result import Result

mermaid_option = click.option("--mermaid", is_flag=True, help="Print a Mermaid flowchart.")
report_option = click.option(
    "--json-report",
    "as_report",
    is_flag=True,
    help="Print one JSON object with the rows, the blind spots and the notes.",
)

FOR_PROGRAMS = ("id", "through_id", "type", "short_name", "line_end", "line", "lines", "handle")


def show_nodes(result: Result, as_json: bool, empty: str, mermaid: bool = False) -> None:
    if as_json and mermaid:
        raise InputError("choose one of --json and --mermaid")
    if as_json:
        show(result, as_json)
        return
    if mermaid and isinstance(result, Answer):
        click.echo(result.mermaid())
    else:
        click.echo(node_table(result.dicts()) if result else empty)
    for note in result.notes:
        click.echo(formats.printable(note), err=mermaid)


def show_users(answer: Answer, empty: str, as_json: bool, as_report: bool, mermaid: bool) -> None:
    """What uses something. `empty` is an all-clear, so it is only said where there is no doubt."""
    if as_report and (as_json or mermaid):
        raise InputError("choose one of --json, --json-report and --mermaid")
    if as_report:
        click.echo(formats.as_json({"rows": answer.dicts(), **answer.remarks()}))
        return
    doubt = "No edge leads to it, but see the blind spots."
    is_doubtful = answer.blind_spots and not answer.filtered_out
    show_nodes(answer, as_json, doubt if is_doubtful else empty, mermaid)


def place(row: dict[str, Any]) -> str:
    if not row["path"]:
        return ""
    line = row.get("line") or row.get("line_start")
    return f"{row['path']}:{line}" if line else row["path"]


def node_table(rows: list[dict[str, Any]]) -> str:
    usual = {"edit_policy": "editable", "via": "direct", "is_test": False, "signature": None}
    usual |= {name: rows[0].get(name) for name in ("repo", "through")}
    for row in rows:
        row["path"] = place(row)
        row["pass as"] = None if row.get("handle") == row["path"] else row.get("handle")
        row["at"] = ",".join(map(str, row.get("lines") or ())) or None
    usual |= {"at": None, "pass as": None, "may_break": False}
    columns = [
        column
        for column in rows[0]
        if column not in FOR_PROGRAMS
        and not (column in usual and all(row[column] == usual[column] for row in rows))
    ]
    headings = [{"path": "place", "at": "on lines"}.get(column, column) for column in columns]
    return formats.text_table(headings, [[row[column] for column in columns] for row in rows])
