import time
from typing import Any

import click

from codekb.build.driver import build
from codekb.build.request import make_request
from codekb.commands._shared import json_option, kb_option, progress_line


@click.command("build")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@kb_option
@click.option("--history", metavar="tags|RANGE", help="Also index past versions.")
@click.option(
    "--addons-path", metavar="PATH", help="The folder that the manifest's checksums cover."
)
@click.option("--manifest-out", metavar="FILE", help="Where the repository's manifest goes.")
@click.option("--embed/--no-embed", default=None, help="Compute vectors for search, or skip that.")
@click.option("--memory-limit", metavar="SIZE", help="DuckDB spills to disk above this, as in 2GB.")
@click.option("--force", is_flag=True, help="Build even though nothing changed.")
@json_option
def command(
    paths: tuple[str, ...], kb: str | None, force: bool, as_json: bool, **options: Any
) -> None:
    """Build the graph of the repositories at each PATH.

    With no PATH, refresh the graph from its sources, or index the working directory.
    """
    from codekb.build.report import report

    started = time.monotonic()
    request = make_request({"repo": paths, "dir": kb, **options})
    with progress_line() as on_progress:
        outcome = build(request, on_progress, force=force)
    click.echo(report(request.folder, outcome, time.monotonic() - started, as_json))
