import os
import time
from typing import Any

import click

from codekb.build import child
from codekb.commands._building import build_options
from codekb.commands._shared import progress_line


@click.command("build")
@build_options
@click.option("--force", is_flag=True, help="Build every table afresh, even if nothing changed.")
def command(
    paths: tuple[str, ...], kb: str | None, force: bool, as_json: bool, **options: Any
) -> None:
    """Build the graph of the repositories at each PATH.

    With no PATH, refresh the graph from its sources, or index the working directory.
    """
    started = time.monotonic()
    if (os.cpu_count() or 1) > 1:
        child.start_ahead()  # It loads while this process finds out whether anything has changed.
    try:
        from codekb.build.driver import build
        from codekb.build.report import report
        from codekb.commands._embedding import embed_and_tell
        from codekb.request import make_request

        request = make_request({"repo": paths, "dir": kb, **options})
        with progress_line() as on_progress:
            outcome = build(request, on_progress, force=force)
    finally:
        child.stop_waiting()
    click.echo(report(request.folder, outcome, time.monotonic() - started, as_json))
    embed_and_tell(request, as_json)
