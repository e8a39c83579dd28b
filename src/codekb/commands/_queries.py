"""What `sql` and `cypher` share."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from codekb.commands._shared import json_option, kb_option, show
from codekb.errors import InputError

if TYPE_CHECKING:
    from codekb.query.result import Result

csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")


def query_options(command: Callable[..., Any]) -> Callable[..., Any]:
    return click.argument("query")(kb_option(json_option(csv_option(command))))


def read_query(given: str, as_json: bool, as_csv: bool) -> str:
    if as_json and as_csv:
        raise InputError("choose one of --json and --csv")
    query = sys.stdin.read() if given == "-" else given
    if not query.strip():
        raise InputError("the query is empty")
    return query


def show_rows(result: "Result", as_json: bool, as_csv: bool) -> None:
    from codekb import formats

    if as_csv:
        click.echo(formats.as_csv(result))
    else:
        show(result, as_json)
