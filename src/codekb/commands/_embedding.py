"""What a user sees of the part of a build that embeds."""

import sys
import time

import click

from codekb.commands._shared import progress_line
from codekb.request import Request
from codekb.search.progress import now_and_then


def embed_and_tell(request: Request, as_json: bool) -> None:
    if not request.embeds:
        return
    from codekb.build.vectors import embed_graph

    started = time.monotonic()
    with progress_line() as on_line:
        on_progress = on_line if sys.stderr.isatty() else now_and_then()
        embedded = embed_graph(request, on_progress)
    if embedded.texts:
        texts = f"{embedded.texts:,} text{'s' * (embedded.texts > 1)}"
        click.echo(f"Embedded {texts} in {time.monotonic() - started:.1f} s", err=as_json)
    for failure in embedded.failures:
        click.echo(f"The graph is built, but not embedded: {failure}", err=True)
