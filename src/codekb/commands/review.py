import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

import codekb
from codekb.build import child
from codekb.commands._shared import json_option, kb_option, progress_line

if TYPE_CHECKING:
    from codekb.request import Request
    from codekb.review.report import Review

FORMATS = ("text", "json", "markdown", "sarif", "github")


@click.command("review")
@click.option("--since", metavar="REF", help="What to compare with. By default the main branch.")
@click.option("--format", "form", type=click.Choice(FORMATS), help="By default text.")
@click.option("--rules/--no-rules", default=None, help="Run your own dbt project, or not.")
@kb_option
@json_option
def command(
    since: str | None, form: str | None, rules: bool | None, kb: str | None, as_json: bool
) -> None:
    """Say what the changes since REF break and affect, and which tests to run.

    It builds or refreshes the graph, and exits with 1 if the changes bring in an error.
    """
    if as_json and form not in (None, "json"):
        raise codekb.InputError("choose one of --json and --format")
    if (os.cpu_count() or 1) > 1:
        child.start_ahead()
    try:
        from codekb.review.reviewer import review

        with progress_line() as on_progress:
            found = review(_request(kb, rules), since, on_progress)
    finally:
        child.stop_waiting()
    click.echo(_printed(found, "json" if as_json else form or "text"))
    sys.exit(1 if found.errors else 0)


def _request(kb: str | None, rules: bool | None) -> "Request":
    """A first graph covers the whole working tree, since a change can break any part of it."""
    from codekb.request import SOURCES, make_request
    from codekb_extract.files import git

    request = make_request({"dir": kb, "rules": rules})
    is_first = not (request.folder.path / SOURCES).exists() and "repo" not in request.options
    if is_first and (top := git.worktree_root(Path(request.paths[0] if request.paths else "."))):
        return make_request({"repo": [top], "dir": kb, "rules": rules})
    return request


def _printed(review: "Review", form: str) -> str:
    from codekb.formats import as_json
    from codekb.review import for_ci, for_people

    if form in ("json", "sarif"):
        return as_json(review.dict() if form == "json" else for_ci.as_sarif(review))
    printers = {"text": for_people.as_text, "markdown": for_people.as_markdown}
    return printers.get(form, for_ci.as_annotations)(review)
