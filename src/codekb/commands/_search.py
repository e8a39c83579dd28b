"""The filters and the output that the search commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from codekb.commands._shared import show
from codekb.formats import printable, text_table
from codekb.query.search import Hit, Hits

Command = TypeVar("Command", bound=Callable[..., Any])

FILTERS = (
    ("--language", "NAME", "Only this language. Any filter can be repeated."),
    ("--kind", "KIND", "Only this kind, such as function, class or section."),
    ("--visibility", "LEVEL", "Only this visibility, such as public."),
    ("--path", "PREFIX", "Only paths that start with this."),
    ("--path-contains", "TEXT", "Only paths that hold this."),
    ("--name", "PREFIX", "Only names that start with this."),
    ("--name-contains", "TEXT", "Only names that hold this."),
    ("--repo", "NAME", "Only this repository."),
    ("--module", "NAME", "Only this Odoo module."),
    ("--edit-policy", "POLICY", "Only editable, overlay_only or no_touch."),
    ("--within", "NAME", "Only what this class, file, folder or other node contains."),
    ("--only", "WHAT", "Only symbols, sections of documents, or files."),
)

limit_option = click.option("-n", "--limit", default=10, show_default=True, help="How many hits.")


def filter_options(command: Command) -> Command:
    for name, metavar, text in reversed(FILTERS):
        command = click.option(name, metavar=metavar, multiple=True, help=text)(command)
    return command


def show_hits(hits: Hits, as_json: bool) -> None:
    if as_json or not hits:
        show(hits, as_json, empty="No hits.")
        return
    with_repo = len({hit.repo for hit in hits}) > 1
    rows = [
        (
            f"{hit.score:.2f}",
            hit.kind,
            hit.name,
            _place(hit, with_repo),
            hit.edit_policy,
            hit.signature,
        )
        for hit in hits
    ]
    click.echo(text_table(("score", "kind", "name", "place", "edit_policy", "signature"), rows))
    for note in hits.notes:
        click.echo(printable(note))


def _place(hit: Hit, with_repo: bool) -> str:
    if not hit.path:
        return ""
    place = f"{hit.path}:{hit.line_start}" if hit.line_start else hit.path
    return f"{hit.repo}/{place}" if with_repo else place
